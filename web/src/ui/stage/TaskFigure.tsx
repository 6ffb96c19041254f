import type { JSX } from "preact";

import type { TaskCard } from "../../engine/types";
import { Html } from "../Html";
import { StillBoard } from "./Board";
import { FittedPicture } from "./Picture";
import type { PaneProps } from "./Stage";

/** What a task shows only as a picture, or only as lists. */
export function TaskFigure({ pane: { figure, lists } }: PaneProps<"task">): JSX.Element | null {
  if (lists) return <Html html={lists} class="only-lists" />;
  if (!figure) return null;
  return (
    <div class="pane">
      <FittedPicture figure={figure} />
    </div>
  );
}

/** Keeps in view what the question is about, once the student has changed their own board or graph. */
export function AskedFigure({ task }: { task: TaskCard }): JSX.Element | null {
  if (!task.asked_board && !task.asked_graph) return null;
  return (
    <div class="asked">
      {task.asked_board && <StillBoard pegs={task.asked_board} label="Asked" />}
      {task.asked_graph && <Html html={task.asked_graph} class="only-lists" />}
      <p>The question is still about this. Retry brings it back.</p>
    </div>
  );
}
