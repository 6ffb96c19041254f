import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { IconButton } from "../Icon";

/** More nodes than this would make too long a way for the Tab key. They can still be pressed, or typed. */
const MOST_FOCUSABLE = 100;
/** On a phone a node is smaller than a fingertip, so a press this near one counts. */
const REACH_PIXELS = 16;
const SVG = "http://www.w3.org/2000/svg";

export interface NodeMark {
  /** Classes for the style sheet. */
  look: string;
  badge?: string;
  /** For a screen reader. */
  meaning: string;
}

interface Props {
  svg: string;
  marks?: Map<string, NodeMark>;
  /** Pairs of nodes whose edge stands out. */
  edges?: [string, string][];
  onNode?: (name: string) => void;
  /** For a call or a move in a tree. */
  onEvent?: (event: string) => void;
}

/** One of the engine's pictures, with marks laid over it and its parts made into buttons. */
export function Picture({ svg, marks, edges = [], onNode, onEvent }: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const isPressable = onNode !== undefined;
  useLayoutEffect(() => {
    const parts = (selector: string): SVGGElement[] => [
      ...(frame.current?.querySelectorAll<SVGGElement>(selector) ?? []),
    ];
    const nodes = parts("[data-node]");
    const hasButtons = isPressable && nodes.length <= MOST_FOCUSABLE;
    frame.current?.firstElementChild?.setAttribute("role", hasButtons ? "group" : "img");
    for (const old of parts(".badge")) old.remove();
    for (const node of nodes) markNode(node, marks?.get(node.dataset["node"] ?? ""), hasButtons);
    const picked = new Set(edges.flatMap(([from, to]) => [`${from}\n${to}`, `${to}\n${from}`]));
    for (const edge of parts("[data-from]")) {
      edge.classList.toggle("picked", picked.has(`${edge.dataset["from"]}\n${edge.dataset["to"]}`));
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
      dangerouslySetInnerHTML={{ __html: svg }}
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

function markNode(node: SVGGElement, mark: NodeMark | undefined, isButton: boolean): void {
  if (isButton) {
    // A puzzle's cell may show a number, or nothing, in place of its name.
    const parts = node.querySelectorAll(node.hasAttribute("data-cell") ? "title" : "text");
    const words = [...parts].map((part) => part.textContent).join(" ");
    node.setAttribute("role", "button");
    node.setAttribute("tabindex", "0");
    node.setAttribute("aria-label", mark ? `${words}, ${mark.meaning}` : words);
  }
  // Most of a large picture has no mark, and had none.
  if (!mark && !node.hasAttribute("class")) return;
  node.setAttribute("class", mark?.look ?? "");
  const box = node.querySelector("rect");
  if (mark?.badge !== undefined && box) node.after(badge(mark.badge, box));
}

/** A number on the top right corner of a node's box. */
function badge(number: string, box: SVGRectElement): SVGGElement {
  const [right, top] = [box.x.baseVal.value + box.width.baseVal.value, box.y.baseVal.value];
  const [group, disc, text] = [
    document.createElementNS(SVG, "g"),
    document.createElementNS(SVG, "circle"),
    document.createElementNS(SVG, "text"),
  ];
  group.setAttribute("class", "badge");
  group.setAttribute("aria-hidden", "true");
  group.setAttribute("transform", `translate(${right - 3} ${top + 1})`);
  disc.setAttribute("r", "9");
  text.setAttribute("y", "4.2");
  text.textContent = number;
  group.append(disc, text);
  return group;
}
