import type { JSX } from "preact";

import { IconButton } from "../Icon";
import { commas } from "../numbers";
import { Board, StillBoard } from "./Board";
import { Solver } from "./Solver";
import type { StageProps } from "./Stage";
import { UndoButtons } from "./UndoButtons";

/** The buttons offer no more disks than can be told apart. `new N` takes any number. */
const MOST_DISKS_BY_BUTTON = 12;

export function BoardPane({ session, view }: StageProps): JSX.Element {
  const { snapshot, scene } = view;
  const goal = scene.task?.goal;
  if (scene.solver) return <Solver session={session} board={snapshot.board} solver={scene.solver} />;
  return (
    <div class="pane">
      <div class="boards">
        <Board session={session} board={snapshot.board} />
        {goal && <StillBoard pegs={goal} label="Goal" />}
      </div>
      <BoardButtons session={session} view={view} />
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
  const moves = board.moves_made.length > 15 ? "Very many" : commas(board.moves_made);
  return (
    <div class="board-buttons">
      <div class="buttons">
        <UndoButtons session={session} of={board} />
        <span class={`tally ${board.solved && !playing ? "good" : ""}`}>
          {board.solved && !playing && <span class="solved-word">Solved in </span>}
          {playing ? "Playing…" : `${moves} ${moves === "1" ? "move" : "moves"}`}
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
