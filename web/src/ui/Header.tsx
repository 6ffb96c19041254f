import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { goTo, screen, trial, type Screen } from "../state/app";
import { session } from "../state/students";
import { Icon } from "./Icon";
import { Settings } from "./Settings";

const SCREENS: [Screen, string][] = [
  ["play", "Play"],
  ["course", "Course"],
  ["teach", "Teach"],
];

export function Header(): JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  const student = session.value?.student || "Guest";
  const isInLesson = (trial.value ?? session.value)?.view.value?.snapshot.lesson;
  return (
    <header class="top">
      <h1>
        <svg viewBox="0 0 44 36" aria-hidden="true">
          <rect class="disk-0" x="12" width="20" height="10" rx="5" />
          <rect class="disk-1" x="6" y="13" width="32" height="10" rx="5" />
          <rect class="disk-2" y="26" width="44" height="10" rx="5" />
        </svg>
        <span>hanoi</span>
      </h1>
      <nav aria-label="Screens">
        {SCREENS.map(([name, label]) => (
          <button
            type="button"
            key={name}
            aria-current={screen.value === name && "page"}
            onClick={() => goTo(name)}
          >
            {name === "play" && isInLesson ? "Lesson" : label}
          </button>
        ))}
      </nav>
      <button
        type="button"
        class="who"
        aria-label={`${student}: student and settings`}
        onClick={() => setIsOpen(true)}
      >
        <Icon name="person" />
        <span>{student}</span>
      </button>
      {isOpen && <Settings onClose={() => setIsOpen(false)} />}
    </header>
  );
}
