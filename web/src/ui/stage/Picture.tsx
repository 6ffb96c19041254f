import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Figure } from "../../engine/types";
import { IconButton } from "../Icon";

/** More nodes than this would make too long a way for the Tab key. They can still be pressed, or typed. */
const MOST_FOCUSABLE = 100;
/** On a phone a node is smaller than a fingertip, so a press this near one counts. */
const REACH_PIXELS = 16;

/** What the student has picked out and not yet sent. The marks of a search come drawn in the figure. */
interface Selection {
  /** Chosen nodes are a path, whose edges stand out too. */
  look: "chosen" | "listed" | "live";
  nodes: string[];
}

interface Props {
  figure: Figure;
  selection?: Selection;
  onNode?: (name: string) => void;
  /** For a call or a move in a tree. */
  onEvent?: (event: string) => void;
}

/** One of the engine's figures, with its parts made into buttons. */
export function Picture({ figure, selection, onNode, onEvent }: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  // This runs while rendering, before a new figure has taken the place of the node that has the focus.
  const focused = frame.current?.querySelector<SVGGElement>("[data-node]:focus");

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
      onClick={press}
      onKeyDown={keyDown}
      dangerouslySetInnerHTML={{ __html: figure.svg }}
    />
  );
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

/** A picture that fits its room, until it is enlarged to be scrolled. */
export function FittedPicture(props: Props): JSX.Element {
  const [isEnlarged, setIsEnlarged] = useState(false);
  return (
    <div class={`fitted ${isEnlarged ? "enlarged" : ""}`}>
      <div class="fitted-window" tabIndex={isEnlarged ? 0 : undefined}>
        <Picture {...props} />
      </div>
      <IconButton
        icon={isEnlarged ? "minus" : "enlarge"}
        label={isEnlarged ? "Fit the picture" : "Enlarge the picture"}
        onPress={() => setIsEnlarged(!isEnlarged)}
      />
    </div>
  );
}

/** Its name, and what its mark means, are in its title. */
function makeButton(node: SVGGElement, isSelected: boolean): void {
  node.setAttribute("role", "button");
  node.setAttribute("tabindex", "0");
  node.setAttribute("aria-pressed", String(isSelected));
}
