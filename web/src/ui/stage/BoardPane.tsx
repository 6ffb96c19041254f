import type { JSX } from "preact";

import { playerOf } from "../../state/player";
import { Html } from "../Html";
import { IconButton } from "../Icon";
import { commas } from "../numbers";
import { Board, StillBoard } from "./Board";
import { CallTree } from "./CallTree";
import { Following } from "./Following";
import type { PaneProps } from "./Stage";
import { UndoButtons } from "./UndoButtons";

/** The buttons offer no more disks than can be told apart. `new N` takes any number. */
const MOST_DISKS_BY_BUTTON = 12;

export function BoardPane({ session, pane }: PaneProps<"board">): JSX.Element {
  const { board, goal } = pane;
  return (
    <div class="pane">
      <div class="boards">
        <Board session={session} board={board} />
        {goal && <StillBoard pegs={goal} label="Goal" />}
      </div>
      <BoardButtons session={session} pane={pane} />
    </div>
  );
}

function BoardButtons({ session, pane: { board, is_free } }: PaneProps<"board">): JSX.Element {
  const disks = board.pegs.flat().length;
  const button = (label: string, command: string): JSX.Element => (
    <button type="button" onClick={() => void session.send(command)}>
      {label}
    </button>
  );
  // A board that is solved would leave nothing to see.
  const trace = board.solved ? `new ${disks}; trace solve` : "trace solve";
  const watch = (): void => void playerOf(session).watch(session.send(trace));
  const playing = session.animation.frame.value;
  const moves = board.moves_made.length > 15 ? "Very many" : commas(board.moves_made);
  return (
    <div class="board-buttons">
      <div class="buttons">
        <UndoButtons session={session} of={board.history} />
        <span class={`tally ${board.solved && !playing ? "good" : ""}`}>
          {board.solved && !playing && <span class="solved-word">Solved in </span>}
          {playing ? "Playing…" : `${moves} ${moves === "1" ? "move" : "moves"}`}
        </span>
      </div>
      {is_free && (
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
      {is_free && (
        <div class="buttons actions">
          {button("Reset", "reset")}
          {button("Hint", "hint")}
          <button type="button" onClick={() => (playing ? session.stop() : watch())}>
            {playing ? "Stop" : "Watch"}
          </button>
          {button("Step through", trace)}
        </div>
      )}
      {!is_free && playing && (
        <button type="button" onClick={() => session.stop()}>
          Stop
        </button>
      )}
    </div>
  );
}

/** One moment of the solver. */
export function Solver({ session, pane: { board, code, stack, tree } }: PaneProps<"solver">): JSX.Element {
  return (
    <div class={`solver ${tree ? "has-tree" : ""}`}>
      <Board session={session} board={board} />
      {code && <Html html={code} class="solver-code stage-code" />}
      <Following class="solver-stack stage-stack" label="The call stack" selector=".current" contents={stack}>
        <Html html={stack} />
      </Following>
      {tree && <CallTree figure={tree} session={session} />}
    </div>
  );
}
