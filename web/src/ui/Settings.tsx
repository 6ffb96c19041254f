import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { wordsArrived } from "../engine/assets";
import { chooseTheme, session, students, switchStudent, theme } from "../state/app";
import { isKeptOffline } from "../state/offline";
import { Dialog } from "./Dialog";

const THEMES = [
  ["auto", "As the device"],
  ["light", "Light"],
  ["dark", "Dark"],
] as const;

export function Settings({ onClose }: { onClose: () => void }): JSX.Element {
  const [name, setName] = useState("");
  const current = session.value;
  const isInWords = current?.view.value?.snapshot.style === "words";
  const choose = (student: string): void => {
    onClose();
    void switchStudent(student);
  };
  const add = (event: Event): void => {
    event.preventDefault();
    if (name.trim()) choose(name);
  };
  return (
    <Dialog title="Who is working?" onClose={onClose}>
      <p class="faint">Each name has its own progress on this device. There is no password.</p>
      <div class="buttons">
        {["", ...students.value].map((student) => (
          <button
            type="button"
            key={student}
            aria-pressed={student === current?.student}
            onClick={() => choose(student)}
          >
            {student || "Guest"}
          </button>
        ))}
      </div>
      <form class="field" onSubmit={add}>
        <label>
          New student
          <input
            value={name}
            maxLength={100}
            autocomplete="off"
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <button>Start</button>
      </form>

      <h3>Colours</h3>
      <div class="buttons">
        {THEMES.map(([value, label]) => (
          <button
            type="button"
            key={value}
            aria-pressed={theme.value === value}
            onClick={() => chooseTheme(value)}
          >
            {label}
          </button>
        ))}
      </div>
      <h3>Screen readers</h3>
      <label class="check">
        <input
          type="checkbox"
          checked={isInWords}
          onChange={() => void current?.send(`style ${isInWords ? "color" : "words"}`)}
        />
        Put pictures into words in the transcript
      </label>
      <h3>Offline</h3>
      <p class="faint">{offlineState()}</p>
    </Dialog>
  );
}

function offlineState(): string {
  if (!isKeptOffline.value) return "This browser has not kept the site, so it needs a connection to open.";
  if (wordsArrived.value === 1) return "Everything is on this device, and works with no connection.";
  return `All but the word graph works with no connection. That is ${Math.floor(wordsArrived.value * 100)}% here.`;
}
