import type { JSX } from "preact";

import { Html } from "../Html";
import { Board } from "./Board";
import { CallTree } from "./CallTree";
import { Following } from "./Following";
import { FittedPicture } from "./Picture";
import type { PaneProps } from "./Stage";

/** One moment of a student's own function. */
export function CallPane({ session, pane: call }: PaneProps<"call">): JSX.Element {
  return (
    <div class={`own-call ${call.board ? "has-board" : ""} ${call.graph ? "has-graph" : ""}`}>
      <Following
        class="own-code stage-code"
        label="Your function"
        selector="[aria-current]"
        contents={call.code}
      >
        <Html html={call.code} />
      </Following>
      <div class="own-values">
        <Following class="own-variables" label="Its variables">
          <Html html={call.variables} />
        </Following>
        {call.stack && (
          <Following
            class="own-stack stage-stack"
            label="The call stack"
            selector=".current"
            contents={call.stack}
          >
            <Html html={call.stack} />
          </Following>
        )}
      </div>
      {call.board && <Board session={session} board={call.board} />}
      <div class="own-pictures">
        {call.graph && <FittedPicture figure={call.graph} isCaptioned />}
        {call.tree && <CallTree figure={call.tree} session={call.can_step ? session : undefined} />}
      </div>
    </div>
  );
}
