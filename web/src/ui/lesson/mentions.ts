import type { Session } from "../../state/session";

/** For an element around the engine's words, in which a command that a sentence names is a button. */
export function pressMentions(session: Session): (event: MouseEvent) => void {
  return ({ target }) => {
    const command = target instanceof Element && target.closest<HTMLElement>(".mention")?.dataset["command"];
    if (command) void session.send(command);
  };
}
