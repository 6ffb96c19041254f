import type { JSX } from "preact";

import type { CallMark, CallScene, Snapshot } from "../../engine/types";
import type { Session } from "../../state/session";
import { Html } from "../Html";
import { Board } from "./Board";
import { CallTree, Following } from "./Following";
import { FittedPicture, type NodeMark } from "./Picture";

interface Props {
  session: Session;
  snapshot: Snapshot;
  call: CallScene;
}

/** One moment of a student's own function. */
export function CallPane({ session, snapshot, call }: Props): JSX.Element {
  const marks = new Map(call.marks.map((mark) => [mark.name, markOf(mark)]));
  const edges = call.marks.flatMap(({ name, found_from }): [string, string][] =>
    found_from ? [[found_from, name]] : [],
  );
  const isQuiz = snapshot.activity?.kind === "quiz";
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
      {(call.moves_disks || call.graph || call.tree) && (
        <div class="own-pictures">
          {call.moves_disks && <Board session={session} board={snapshot.board} />}
          {call.graph && <FittedPicture svg={call.graph} marks={marks} edges={edges} />}
          {call.tree && <CallTree svg={call.tree} session={isQuiz ? undefined : session} />}
        </div>
      )}
    </div>
  );
}

function markOf({ turn, is_latest }: CallMark): NodeMark {
  if (turn === null) return { look: "waiting", meaning: "in a list that has been read" };
  return {
    look: is_latest ? "seen current" : "seen",
    badge: String(turn),
    meaning: `explored, number ${turn}`,
  };
}
