import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { SolverScene } from "../../engine/types";
import type { Session } from "../../state/session";
import { Html } from "../Html";
import { IconButton } from "../Icon";
import { Board, StillBoard } from "./Board";
import { Picture } from "./Picture";
import type { StageProps } from "./Stage";

/** The buttons offer no more disks than can be told apart. `new N` takes any number. */
const MOST_DISKS_BY_BUTTON = 12;

export function BoardPane({ session, view }: StageProps): JSX.Element {
  const { snapshot, scene } = view;
  const goal = scene.task?.goal;
  return (
    <div class={`pane board-pane ${scene.solver ? "with-solver" : ""}`}>
      <div class="boards">
        <Board session={session} board={snapshot.board} />
        {goal && <StillBoard pegs={goal} label="Goal" />}
        {scene.solver && (
          <div class="solver-state" tabIndex={0} role="group" aria-label="The solver's code and calls">
            {scene.solver.code && <Html html={scene.solver.code} />}
            <Html html={scene.solver.stack} />
          </div>
        )}
      </div>
      {scene.solver ? (
        <CallTree session={session} solver={scene.solver} />
      ) : (
        <BoardButtons session={session} view={view} />
      )}
    </div>
  );
}

function CallTree({ session, solver }: { session: Session; solver: SolverScene }): JSX.Element | null {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [window, current] = [frame.current, frame.current?.querySelector(".marked")];
    if (!window || !current) return;
    const [outer, inner] = [window.getBoundingClientRect(), current.getBoundingClientRect()];
    window.scrollBy(
      inner.x - outer.x - (outer.width - inner.width) / 2,
      inner.y - outer.y - (outer.height - inner.height) / 2,
    );
  }, [solver.tree]);
  if (!solver.tree) return null;
  return (
    <div class="call-tree" ref={frame} tabIndex={0} role="group" aria-label="The tree of calls">
      <Picture svg={solver.tree} onEvent={(event) => void session.send(`step to ${event}`)} />
    </div>
  );
}

function BoardButtons({ session, view: { snapshot } }: StageProps): JSX.Element {
  const { board, task } = snapshot;
  const disks = board.pegs.flat().length;
  const button = (label: string, command: string): JSX.Element => (
    <button type="button" onClick={() => void session.send(command)}>
      {label}
    </button>
  );
  const playing = session.animation.frame.value;
  const moves = board.moves_made.length > 15 ? "Very many" : Number(board.moves_made).toLocaleString("en");
  return (
    <div class="board-buttons">
      <div class="buttons">
        <IconButton
          icon="undo"
          label="Undo"
          isUseless={!board.can_undo}
          onPress={() => void session.send("undo")}
        />
        <IconButton
          icon="redo"
          label="Redo"
          isUseless={!board.can_redo}
          onPress={() => void session.send("redo")}
        />
        <span class={`tally ${board.solved && !playing ? "good" : ""}`}>
          {playing
            ? "Playing…"
            : `${board.solved ? "Solved in " : ""}${moves} ${moves === "1" ? "move" : "moves"}`}
        </span>
      </div>
      {!task && (
        <div class="buttons">
          <IconButton
            icon="minus"
            label="One disk fewer"
            isUseless={disks <= 1}
            onPress={() => void session.send(`new ${disks - 1}`)}
          />
          <span class="tally">
            {disks} {disks === 1 ? "disk" : "disks"}
          </span>
          <IconButton
            icon="plus"
            label="One disk more"
            isUseless={disks >= MOST_DISKS_BY_BUTTON}
            onPress={() => void session.send(`new ${disks + 1}`)}
          />
        </div>
      )}
      {!task && (
        <div class="buttons actions">
          {button("Reset", "reset")}
          {button("Hint", "hint")}
          <button type="button" onClick={() => (playing ? session.stop() : void session.send("animate"))}>
            {playing ? "Stop" : "Watch"}
          </button>
          {button("Step through", "trace solve")}
        </div>
      )}
      {task && playing && (
        <button type="button" onClick={() => session.stop()}>
          Stop
        </button>
      )}
    </div>
  );
}
