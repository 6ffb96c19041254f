import type { JSX } from "preact";

import { Html } from "../Html";
import { Board } from "./Board";
import { CallTree, Following } from "./Following";
import { FittedPicture } from "./Picture";
import type { PaneProps } from "./Stage";

/** One moment of a student's own function. */
export function CallPane({ session, pane: call }: PaneProps<"call">): JSX.Element {
  return (
    <div class="own-call">
      <div class="own-state">
        <Following class="own-code" label="Your function" selector="[aria-current]" contents={call.code}>
          <Html html={call.code} />
        </Following>
        <div class="own-values">
          <Following class="own-variables" label="Its variables" selector=".current" contents="">
            <Html html={call.variables} />
          </Following>
          {call.stack && (
            <Following class="own-stack" label="The call stack" selector=".current" contents={call.stack}>
              <Html html={call.stack} />
            </Following>
          )}
        </div>
      </div>
      {(call.board ?? call.graph ?? call.tree) && (
        <div class="own-pictures">
          {call.board && <Board session={session} board={call.board} />}
          {call.graph && <FittedPicture figure={call.graph} />}
          {call.tree && <CallTree figure={call.tree} session={call.can_step ? session : undefined} />}
        </div>
      )}
    </div>
  );
}
