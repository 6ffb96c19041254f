import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** More nodes than this would make too long a way for the Tab key. They can still be pressed, or typed. */
const MOST_FOCUSABLE = 100;
/** On a phone a node is smaller than a fingertip, so a press this near one counts. */
const REACH_PIXELS = 24;

const LAYER_MS = 140;
const LONGEST_SPREAD_MS = 2_500;

/** What the student has picked out and not yet sent. The marks of a search come drawn in the figure. */
interface Selection {
  /** Chosen nodes are a path, whose edges stand out too. */
  look: "chosen" | "listed" | "live";
  nodes: string[];
}

/** What the page adds to a picture. */
export interface Liveliness {
  selection?: Selection;
  onNode?: (name: string) => void;
  /** For a call or a move in a tree. */
  onEvent?: (event: string) => void;
  /** Whether the colours of distances arrive a layer at a time. */
  spreads?: boolean;
}

interface Props extends Liveliness {
  svg: string;
  width: number;
  height: number;
}

/** The engine's SVG, with its parts made into buttons. */
export function Drawing({ svg, width, height, selection, onNode, onEvent, spreads }: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  // This runs while rendering, before a new figure has taken the place of the node that has the focus.
  const focused = frame.current?.querySelector<SVGGElement>("[data-node]:focus");

  useLayoutEffect(() => {
    if (frame.current) redraw(frame.current, svg);
    if (frame.current && spreads) spread(frame.current);
  }, [svg]);

  useLayoutEffect(() => {
    const parts = (selector: string): SVGGElement[] => [
      ...(frame.current?.querySelectorAll<SVGGElement>(selector) ?? []),
    ];
    const nodes = parts("[data-node]");
    const hasButtons = onNode !== undefined && nodes.length <= MOST_FOCUSABLE;
    frame.current?.firstElementChild?.setAttribute("role", hasButtons ? "group" : "img");
    for (const node of nodes) {
      const look = selection?.nodes.includes(node.dataset["node"] ?? "") ? selection.look : undefined;
      if (look !== undefined || node.hasAttribute("class")) node.setAttribute("class", look ?? "");
      if (hasButtons) makeButton(node, look !== undefined);
      if (focused?.isConnected === false && node.dataset["node"] === focused.dataset["node"])
        node.focus({ preventScroll: true });
    }
    const path = selection?.look === "chosen" ? selection.nodes : [];
    for (const edge of parts("[data-from]")) {
      const [from = -1, to = -1] = ["from", "to"].map((end) => path.indexOf(edge.dataset[end] ?? ""));
      edge.classList.toggle("picked", Math.min(from, to) >= 0 && Math.abs(from - to) === 1);
    }
  });

  const press = (pressing: Event): void => {
    const { node, call, move } = partPressed(pressing)?.dataset ?? {};
    const event = call ?? move;
    if (node !== undefined) onNode?.(node);
    else if (event !== undefined) onEvent?.(event);
  };
  const keyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    press(event);
  };
  return (
    <div
      class={`picture ${(onNode ?? onEvent) ? "pressable" : ""}`}
      ref={frame}
      style={{ width: `${Math.floor(width)}px`, height: `${Math.floor(height)}px` }}
      onClick={press}
      onKeyDown={keyDown}
    />
  );
}

/** Replaces only the parts that differ, since a step changes a few cells of a maze, and laying out all of them is slow. */
function redraw(frame: Element, svg: string): void {
  const parsed = document.createElement("template");
  // Only ever from the engine, which escapes all that users and lessons write.
  parsed.innerHTML = svg;
  const [old, fresh] = [frame.firstElementChild, parsed.content.firstElementChild];
  if (!old || !fresh || old.getAttribute("viewBox") !== fresh.getAttribute("viewBox"))
    return frame.replaceChildren(parsed.content);

  const oldParts = [...old.children];
  for (const part of oldParts.splice(fresh.children.length)) part.remove();
  for (const [index, part] of [...fresh.children].entries()) {
    const before = oldParts[index];
    if (!before) old.append(part);
    else if (!before.isEqualNode(part)) before.replaceWith(part);
  }
}

function spread(picture: Element): void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const nodes = [...picture.querySelectorAll<SVGGElement>("[data-distance]")];
  const distance = (node: SVGGElement): number => Number(node.dataset["distance"]);
  const pace = Math.min(LAYER_MS, LONGEST_SPREAD_MS / Math.max(...nodes.map(distance)));
  for (const node of nodes) {
    node.animate(
      { opacity: [0.12, 1] },
      { delay: distance(node) * pace, duration: 2 * LAYER_MS, fill: "backwards" },
    );
  }
}

function partPressed(event: Event): SVGGElement | undefined {
  const parts = "[data-node], [data-call], [data-move]";
  const hit = event.target instanceof Element ? event.target.closest<SVGGElement>(parts) : null;
  if (hit || !(event instanceof MouseEvent && event.currentTarget instanceof Element))
    return hit ?? undefined;

  let [nearest, least]: [SVGGElement | undefined, number] = [undefined, REACH_PIXELS];
  for (const part of event.currentTarget.querySelectorAll<SVGGElement>(parts)) {
    const box = part.getBoundingClientRect();
    const across = Math.max(box.left - event.clientX, event.clientX - box.right, 0);
    const down = Math.max(box.top - event.clientY, event.clientY - box.bottom, 0);
    if (Math.hypot(across, down) < least) [nearest, least] = [part, Math.hypot(across, down)];
  }
  return nearest;
}

/** Its name, and what its mark means, are in its title. */
function makeButton(node: SVGGElement, isSelected: boolean): void {
  node.setAttribute("role", "button");
  node.setAttribute("tabindex", "0");
  node.setAttribute("aria-pressed", String(isSelected));
}
