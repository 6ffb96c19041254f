import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Session } from "../../state/session";
import { InlineHtml } from "../Html";
import { letterOf, ProofBuilder } from "./ProofBuilder";
import type { StageProps } from "./Stage";

/** The controls for an answer that is not given on the board or the graph. */
export function Answer({ session, view: { snapshot, scene } }: StageProps): JSX.Element | null {
  const { activity, task } = snapshot;
  const options = scene.task?.options ?? [];
  if (activity?.asks) {
    const isTyped = activity.asks === "call" || (scene.search !== null && !scene.graph?.picture);
    return (
      <div class="answer">
        {activity.asks === "move" && (
          <p class="advice strong">Which move comes next? Make it on the board.</p>
        )}
        {isTyped && (
          <p class="advice strong">
            <InlineHtml html={scene.question ?? ""} />
          </p>
        )}
        {isTyped && (
          <TypedAnswer session={session} command="answer" key={`${activity.event} ${activity.asks}`} />
        )}
        {task?.form !== "quiz" && (
          <div class="buttons">
            <button type="button" onClick={() => void session.send("hint")}>
              Hint
            </button>
            <button type="button" onClick={() => void session.send("stop")}>
              End the quiz
            </button>
          </div>
        )}
      </div>
    );
  }
  if (task?.form === "letter") return <Options session={session} options={options} />;
  if (task?.form === "letters_in_order") return <ProofBuilder session={session} lines={options} />;
  if (task?.form === "text") return <TypedAnswer session={session} command={task.command} />;
  if (activity?.kind !== "quiz" || task) return null;
  return (
    <div class="buttons">
      <button type="button" onClick={() => void session.send("stop")}>
        Close the quiz
      </button>
    </div>
  );
}

function Options({ session, options }: { session: Session; options: string[] }): JSX.Element {
  // A right answer ends the task, so any that was pressed and is still here was wrong.
  const [tried, setTried] = useState<number[]>([]);
  const choose = async (index: number): Promise<void> => {
    if (await session.send(`answer ${letterOf(index)}`)) setTried((earlier) => [...earlier, index]);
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

function TypedAnswer({ session, command }: { session: Session; command: string }): JSX.Element {
  const [text, setText] = useState("");
  const submit = (event: Event): void => {
    event.preventDefault();
    // A task's own words may have told the student to type the command too.
    const hasCommand = text.trim().toLowerCase().startsWith(`${command} `);
    void session.send(hasCommand ? text : `${command} ${text}`);
  };
  return (
    <form class="answer field" onSubmit={submit}>
      <label>
        Your answer
        <input
          required
          value={text}
          autocapitalize="off"
          autocomplete="off"
          spellcheck={false}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <button class="primary">Check</button>
    </form>
  );
}
