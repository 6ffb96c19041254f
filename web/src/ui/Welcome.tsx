import type { JSX } from "preact";

import type { Session } from "../state/session";

const THINGS_TO_TRY = [
  ["solve", "Recursion finishes the job, and says why it works"],
  ["graph example; trace bfs A", "Breadth-first search spreads through a graph"],
  ["path Jewish Jamaican", "A shortest chain of related words"],
  ["help", "Everything that you can type"],
] as const;

/** What stands above the first command. */
export function Welcome({ session }: { session: Session }): JSX.Element {
  const next = session.view.value?.snapshot.lessons.find((lesson) => lesson.done < lesson.tasks);
  const hasBegun = session.view.value?.snapshot.lessons.some((lesson) => lesson.done > 0);
  return (
    <div class="entry welcome">
      <h2>The Towers of Hanoi</h2>
      <p>Get every disk to peg 2. Move one at a time, and never put a larger disk on a smaller one.</p>
      <p class="faint">
        Drag a disk, or press two pegs. Each press shows here as a command that you could have typed.
      </p>
      {next && (
        <button type="button" class="primary" onClick={() => void session.send(`learn ${next.id}`)}>
          {hasBegun ? "Go on with the course" : "Start the course"}
        </button>
      )}
      <ul aria-label="Things to try">
        {THINGS_TO_TRY.map(([command, purpose]) => (
          <li key={command}>
            <button type="button" onClick={() => session.enter(command)}>
              <span class="typed">{command}</span>
              <span class="faint">{purpose}</span>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
