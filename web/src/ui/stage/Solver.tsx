import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Snapshot, SolverScene } from "../../engine/types";
import type { Session } from "../../state/session";
import { Html } from "../Html";
import { Board } from "./Board";
import { Picture } from "./Picture";

interface Props {
  session: Session;
  board: Snapshot["board"];
  solver: SolverScene;
}

/** One moment of the solver. A quiz is given no code and no tree, which would show what comes next. */
export function Solver({ session, board, solver }: Props): JSX.Element {
  const fullWidth = /width="([\d.]+)"/.exec(solver.tree ?? "")?.[1];
  const stack = useCentredOn(".current", solver.stack);
  const tree = useCentredOn(".marked", solver.tree);
  return (
    <div class="solver">
      <Board session={session} board={board} />
      {solver.code && <Html html={solver.code} class="solver-code" />}
      <div class="solver-stack" ref={stack} tabIndex={0} role="group" aria-label="The call stack">
        <Html html={solver.stack} />
      </div>
      {solver.tree && (
        <div
          class="call-tree"
          ref={tree}
          tabIndex={0}
          role="group"
          aria-label="The tree of calls"
          style={{ "--full-width": `${fullWidth}px` }}
        >
          <Picture svg={solver.tree} onEvent={(event) => void session.send(`step to ${event}`)} />
        </div>
      )}
    </div>
  );
}

/** Keeps one part of a scrolling frame in its middle, as the contents change. */
function useCentredOn(selector: string, contents: string | null): RefObject<HTMLDivElement | null> {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const outer = frame.current?.getBoundingClientRect();
    const inner = frame.current?.querySelector(selector)?.getBoundingClientRect();
    if (!outer || !inner) return;
    const left = inner.x - outer.x - (outer.width - inner.width) / 2;
    frame.current?.scrollBy(left, inner.y - outer.y - (outer.height - inner.height) / 2);
  }, [contents]);
  return frame;
}
