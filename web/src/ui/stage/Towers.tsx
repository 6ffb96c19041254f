import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import type { OpenQuestion } from "../../engine/types";
import type { Session } from "../../state/session";

/** How many disks a hand takes from a peg. More than one go by a kept solution. */
export const handful = signal(1);

type Props = { session: Session } & Extract<OpenQuestion, { form: "towers" }>;

/** For a task in which solutions are kept and used again. */
export function Towers({ session, kept, disks, wanted, can_keep }: Props): JSX.Element {
  useEffect(() => () => void (handful.value = 1), [disks]);
  if (can_keep || (disks !== wanted && isSolved(session))) {
    const [label, command] = can_keep ? ["Keep", "keep"] : [`On to ${disks + 1} disks`, `new ${disks + 1}`];
    return (
      <div class="answer">
        <button type="button" class="primary" onClick={() => void session.answer(command)}>
          {label}
        </button>
      </div>
    );
  }
  return (
    <div class="answer">
      <div class="tabs handful" role="group" aria-label="Pick up">
        <span aria-hidden="true">Pick up</span>
        {[1, ...kept].map((size) => (
          <button
            type="button"
            key={size}
            aria-pressed={handful.value === size}
            onClick={() => (handful.value = size)}
          >
            {size === 1 ? "1 disk" : kept.length > 1 ? size : `a tower of ${size}`}
          </button>
        ))}
      </div>
    </div>
  );
}

function isSolved(session: Session): boolean {
  const pane = session.view.value?.stage.pane;
  return pane?.kind === "board" && pane.board.solved;
}
