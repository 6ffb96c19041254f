import type { JSX } from "preact";

import type { Snapshot, SolverScene } from "../../engine/types";
import type { Session } from "../../state/session";
import { Html } from "../Html";
import { Board } from "./Board";
import { CallTree, Following } from "./Following";

interface Props {
  session: Session;
  board: Snapshot["board"];
  solver: SolverScene;
}

/** One moment of the solver. A quiz is given no code and no tree, which would show what comes next. */
export function Solver({ session, board, solver }: Props): JSX.Element {
  return (
    <div class="solver">
      <Board session={session} board={board} />
      {solver.code && <Html html={solver.code} class="solver-code" />}
      <Following class="solver-stack" label="The call stack" selector=".current" contents={solver.stack}>
        <Html html={solver.stack} />
      </Following>
      {solver.tree && <CallTree svg={solver.tree} session={session} />}
    </div>
  );
}
