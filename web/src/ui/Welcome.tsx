import type { JSX } from "preact";

import { playerOf } from "../state/player";
import type { Session } from "../state/session";

/** Each sets up all that it needs, so that they work in any order. One that opens a trace plays it. */
const THINGS_TO_TRY = [
  ["new 3; trace solve", "Recursion solves it, call by call"],
  ["graph example; trace bfs A", "Breadth-first search spreads through a graph"],
  ["graph words; path Jewish Jamaican", "A shortest chain of related words"],
  ["help", "Everything that you can type"],
] as const;

/** What stands above the first command. */
export function Welcome({ session }: { session: Session }): JSX.Element {
  const next = session.view.value?.snapshot.lessons.find((lesson) => lesson.is_next);
  const hasBegun = session.view.value?.snapshot.lessons.some((lesson) => lesson.done > 0);
  const tryOut = (command: string): void => {
    session.remember(command);
    const reply = session.send(command);
    if (command.includes("trace")) void playerOf(session).watch(reply);
  };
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
            <button type="button" onClick={() => tryOut(command)}>
              <span class="typed">{command}</span>
              <span class="faint">{purpose}</span>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
