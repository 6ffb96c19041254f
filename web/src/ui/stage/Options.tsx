import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Session } from "../../state/session";
import { InlineHtml } from "../Html";
import { useUnsent } from "../useUnsent";
import { letterOf } from "./LineBuilder";

interface Props {
  session: Session;
  options: string[];
}

/** Pressing one gives it as the answer. */
export function OneOption({ session, options }: Props): JSX.Element {
  // A right answer ends the task, so any that was pressed and is still here was wrong.
  const [tried, setTried] = useState<number[]>([]);
  const choose = async (index: number): Promise<void> => {
    if (await session.answer(`answer ${letterOf(index)}`)) setTried((earlier) => [...earlier, index]);
  };
  return (
    <div class="answer options" role="group" aria-label="Options">
      {options.map((html, index) => (
        <button
          type="button"
          key={index}
          class={tried.includes(index) ? "tried" : ""}
          onClick={() => void choose(index)}
        >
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
    <div class="answer options several" role="group" aria-label="Options">
      {options.map((html, index) => (
        <button type="button" key={index} aria-pressed={ticked.includes(index)} onClick={() => toggle(index)}>
          <span class="letter">{letterOf(index)}</span>
          <InlineHtml html={html} />
        </button>
      ))}
      <button type="button" class="primary" onClick={() => void session.answer(`answer ${letters || "-"}`)}>
        {letters ? "Check" : "None of these"}
      </button>
    </div>
  );
}
