import type { JSX } from "preact";

import type { Figure } from "../../engine/types";
import type { Session } from "../../state/session";
import { FittedPicture } from "./Picture";

/** With a session, pressing a call steps to it. */
export function CallTree({ figure, session }: { figure: Figure; session: Session | undefined }): JSX.Element {
  return (
    <FittedPicture
      class="call-tree"
      figure={figure}
      largestScale={1.2}
      onEvent={session && ((event) => void session.send(`step to ${event}`))}
    />
  );
}
