import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Session } from "../../state/session";
import { InlineHtml } from "../Html";
import { useUnsent } from "../useUnsent";
import { letterOf } from "./LineBuilder";

interface Props {
  session: Session;
  options: string[];
}

/** In characters. Two of these fit side by side on a phone. */
const LONGEST_SHORT_OPTION = 24;

function layoutOf(options: string[]): string {
  const isShort = (html: string): boolean => html.replace(/<[^>]*>/g, "").length <= LONGEST_SHORT_OPTION;
  return options.every(isShort) ? "in-pairs" : "";
}

function isWon({ view, feedback }: Session): boolean {
  return view.value?.is_judged === true && feedback.remark.value?.verdict?.tone === "right";
}

/** Pressing one gives it as the answer. */
export function OneOption({ session, options }: Props): JSX.Element {
  const [tried, setTried] = useState<number[]>([]);
  const choose = async (index: number): Promise<void> => {
    if (await session.answer(`answer ${letterOf(index)}`)) setTried((earlier) => [...earlier, index]);
  };
  // A right answer ends the task, so any that was pressed before it was wrong.
  const lookOf = (index: number): string =>
    isWon(session) && index === tried.at(-1) ? "right" : tried.includes(index) ? "tried" : "";
  const group = useRef<HTMLDivElement>(null);
  // The verdict takes room from under it.
  useLayoutEffect(
    () => group.current?.children[tried.at(-1) ?? -1]?.scrollIntoView({ block: "nearest" }),
    [tried],
  );
  return (
    <div class={`answer options ${layoutOf(options)}`} role="group" aria-label="Options" ref={group}>
      {options.map((html, index) => (
        <button type="button" key={index} class={lookOf(index)} onClick={() => void choose(index)}>
          <span class="letter">{letterOf(index)}</span>
          <InlineHtml html={html} />
        </button>
      ))}
    </div>
  );
}

/** Any number are ticked, and then given together. */
export function SeveralOptions({ session, options }: Props): JSX.Element {
  const [ticked, setTicked] = useUnsent<number[]>(session, "ticked", []);
  const toggle = (index: number): void =>
    setTicked(ticked.includes(index) ? ticked.filter((other) => other !== index) : [...ticked, index]);
  const letters = ticked.map(letterOf).sort().join(" ");
  return (
    <div
      class={`answer options several ${layoutOf(options)} ${isWon(session) ? "is-won" : ""}`}
      role="group"
      aria-label="Options"
    >
      {options.map((html, index) => (
        <button type="button" key={index} aria-pressed={ticked.includes(index)} onClick={() => toggle(index)}>
          <span class="letter">{letterOf(index)}</span>
          <InlineHtml html={html} />
        </button>
      ))}
      <button
        type="button"
        class={`check ${letters ? "primary" : ""}`}
        onClick={() => void session.answer(`answer ${letters || "-"}`)}
      >
        {letters ? "Check" : "None of these"}
      </button>
    </div>
  );
}
