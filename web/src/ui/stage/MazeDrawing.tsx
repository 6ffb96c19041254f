import type { JSX } from "preact";
import { useRef } from "preact/hooks";

import type { Figure } from "../../engine/types";
import type { Session } from "../../state/session";
import { FittedPicture } from "./Picture";

export type Tool = "walls" | "start" | "end";

/** With no tool, a press chooses a cell to search from. */
const TOOLS = [
  ["Search", undefined],
  ["Draw", "walls"],
  ["Start", "start"],
  ["End", "end"],
] as const;

const ADVICE: Record<Tool, string> = {
  walls: "Drag to build walls, or from one to rub out.",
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
    onTool("walls");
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
  command: string;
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
    const cell = cellAt(event.clientX, event.clientY);
    if (!cell || !event.isPrimary || event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const isWall = !cell.hasAttribute("data-node");
    const verb = tool !== "walls" ? tool : isWall ? "open" : "wall";
    stroke.current = { command: `maze ${verb}`, cells: new Set([cell]), last: event };
    cell.classList.add("stroked");
  };
  const extend = (event: PointerEvent): void => {
    if (!stroke.current || !event.isPrimary || tool !== "walls") return;
    for (const cell of cellsBetween(stroke.current.last, event)) {
      stroke.current.cells.add(cell);
      cell.classList.add("stroked");
    }
    stroke.current.last = event;
  };
  const end = (event: PointerEvent): void => {
    if (!stroke.current || !event.isPrimary) return;
    const { command, cells } = stroke.current;
    stroke.current = undefined;
    const unmark = (): void => cells.forEach((cell) => cell.classList.remove("stroked"));
    if (event.type === "pointercancel") return unmark();
    void session.send(`${command} ${[...cells].map((cell) => cell.dataset["cell"]).join(" ")}`).then(unmark);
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
