import type { JSX } from "preact";

import type { TaskScene } from "../../engine/types";
import { Html } from "../Html";
import { FittedPicture } from "./Picture";

/** A graph that a task shows only as a picture, or only as lists. */
export function TaskFigure({ task: { picture, lists } }: { task: TaskScene }): JSX.Element | null {
  if (lists) return <Html html={lists} class="only-lists" />;
  if (!picture) return null;
  return (
    <div class="pane">
      <FittedPicture svg={picture} />
    </div>
  );
}
