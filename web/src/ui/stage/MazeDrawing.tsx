import type { JSX } from "preact";
import { useRef } from "preact/hooks";

import type { Figure } from "../../engine/types";
import type { Session } from "../../state/session";
import { FittedPicture } from "./Picture";

/** Each is the second word of its command. */
export type Tool = "draw" | "start" | "end";

/** With no tool, a press chooses a cell to search from. */
const TOOLS = [
  ["Search", undefined],
  ["Draw", "draw"],
  ["Start", "start"],
  ["End", "end"],
] as const;

const ADVICE: Record<Tool, string> = {
  draw: "Drag to build. Start on an inner wall to rub out.",
  start: "Press a cell to move S there.",
  end: "Press a cell to move E there.",
};

/** A quick finger skips cells between one event and the next, so the way between is tried at steps this long. */
const STEP_PIXELS = 4;

interface ToolsProps {
  session: Session;
  tool: Tool | undefined;
  onTool: (tool: Tool | undefined) => void;
}

export function MazeTools({ session, tool, onTool }: ToolsProps): JSX.Element {
  const clear = (): void => {
    onTool("draw");
    void session.send("maze clear");
  };
  return (
    <div class="buttons maze-tools" role="group" aria-label="Change the maze">
      {TOOLS.map(([label, choice]) => (
        <button type="button" key={label} aria-pressed={tool === choice} onClick={() => onTool(choice)}>
          {label}
        </button>
      ))}
      <button type="button" onClick={clear}>
        Clear
      </button>
    </div>
  );
}

/** From where a finger goes down to where it is lifted. */
interface Stroke {
  cells: Set<SVGGElement>;
  last: PointerEvent;
}

interface Props {
  session: Session;
  figure: Figure;
  tool: Tool;
}

/** Each stroke sends one command, which names the cells that it crossed. What that does is for the engine to say. */
export function MazeDrawing({ session, figure, tool }: Props): JSX.Element {
  const stroke = useRef<Stroke | undefined>(undefined);

  const begin = (event: PointerEvent & { currentTarget: HTMLElement }): void => {
    // It may begin just outside the maze.
    const isOnPicture = event.target instanceof Element && event.target.closest(".fitted-window");
    if (!isOnPicture || !event.isPrimary || event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const cell = cellAt(event.clientX, event.clientY);
    stroke.current = { cells: new Set(cell && [cell]), last: event };
    cell?.classList.add("stroked");
  };
  const extend = (event: PointerEvent): void => {
    if (!stroke.current || !event.isPrimary || tool !== "draw") return;
    for (const cell of cellsBetween(stroke.current.last, event)) {
      stroke.current.cells.add(cell);
      cell.classList.add("stroked");
    }
    stroke.current.last = event;
  };
  const end = (event: PointerEvent): void => {
    if (!stroke.current || !event.isPrimary) return;
    const { cells } = stroke.current;
    stroke.current = undefined;
    const unmark = (): void => cells.forEach((cell) => cell.classList.remove("stroked"));
    if (event.type === "pointercancel" || cells.size === 0) return unmark();
    void session
      .send(`maze ${tool} ${[...cells].map((cell) => cell.dataset["cell"]).join(" ")}`)
      .then(unmark);
  };

  return (
    <>
      <div
        class="maze-drawing"
        onPointerDown={begin}
        onPointerMove={extend}
        onPointerUp={end}
        onPointerCancel={end}
      >
        <FittedPicture figure={figure} />
      </div>
      <p class="advice node-actions">{ADVICE[tool]}</p>
    </>
  );
}

function cellAt(x: number, y: number): SVGGElement | undefined {
  return document.elementFromPoint(x, y)?.closest<SVGGElement>(".maze-drawing [data-cell]") ?? undefined;
}

function cellsBetween(from: PointerEvent, to: PointerEvent): SVGGElement[] {
  const [across, down] = [to.clientX - from.clientX, to.clientY - from.clientY];
  const steps = Math.ceil(Math.hypot(across, down) / STEP_PIXELS);
  const shares = Array.from({ length: steps }, (_, step) => (step + 1) / steps);
  return shares.flatMap((share) => cellAt(from.clientX + across * share, from.clientY + down * share) ?? []);
}
