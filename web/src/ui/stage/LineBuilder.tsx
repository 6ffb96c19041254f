import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { Icon } from "../Icon";

export function letterOf(index: number): string {
  return String.fromCharCode("a".charCodeAt(0) + index);
}

export function withLineAt(order: number[], line: number, index: number): number[] {
  const others = order.filter((other) => other !== line);
  return [...others.slice(0, index), line, ...others.slice(index)];
}

interface Props {
  /** What the lines make. */
  product: "proof" | "code";
  /** Shown until a line is chosen. */
  advice: string;
  /** A line is known by its index, which is below this. */
  count: number;
  order: number[];
  /** With the line that was added, moved or taken out. */
  onChange: (order: number[], line: number) => void;
  /** For the left and right arrow keys. */
  onSideways?: (line: number, steps: number) => void;
  drawChoice: (line: number) => ComponentChildren;
  drawPlaced: (line: number, takeOut: () => void) => ComponentChildren;
  /** What goes under the chosen lines. */
  children?: ComponentChildren;
}

/** Lines are chosen by pressing them, and put in order by dragging, or with the arrow keys. */
export function LineBuilder(props: Props): JSX.Element {
  const { product, order, onChange } = props;
  const [dragged, setDragged] = useState<number>();
  const [announcement, setAnnouncement] = useState("");
  const root = useRef<HTMLDivElement>(null);
  const unused = [...Array(props.count).keys()].filter((line) => !order.includes(line));

  // A line that moves is a new place in the page, to which the focus must follow it.
  const focusNext = useRef<string | undefined>(undefined);
  useLayoutEffect(() => {
    const find = (selector: string): HTMLElement | null | undefined =>
      root.current?.querySelector<HTMLElement>(selector);
    if (focusNext.current)
      (find(focusNext.current) ?? find(".placed > :last-child .grip"))?.focus({ preventScroll: true });
    focusNext.current = undefined;
  });

  const place = (line: number, index: number): void => {
    onChange(withLineAt(order, line, index), line);
    setAnnouncement(`Line ${letterOf(line)} is number ${index + 1} in your ${product}.`);
  };
  const add = (line: number): void => {
    const following = unused.find((other) => other > line) ?? unused.findLast((other) => other < line);
    focusNext.current = following === undefined ? ".primary" : `[data-line="${following}"] button`;
    place(line, order.length);
  };
  const remove = (line: number): void => {
    focusNext.current = `[data-line="${line}"] button`;
    onChange(
      order.filter((other) => other !== line),
      line,
    );
    setAnnouncement(`Line ${letterOf(line)} is out of your ${product}.`);
  };
  const nudge = (line: number, event: KeyboardEvent): void => {
    const sideways = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (sideways) return props.onSideways?.(line, sideways);
    const index = order.indexOf(line) + ({ ArrowUp: -1, ArrowDown: 1 }[event.key] ?? NaN);
    if (Number.isNaN(index)) return;
    event.preventDefault();
    focusNext.current = `[data-line="${line}"] .grip`;
    if (index >= 0 && index < order.length) place(line, index);
  };

  const drag = (line: number, down: PointerEvent): void => {
    down.preventDefault();
    setDragged(line);
    const listening = new AbortController();
    const follow = ({ clientY }: PointerEvent): void => {
      const others = [...(root.current?.querySelectorAll(`.placed > li:not([data-line="${line}"])`) ?? [])];
      const middles = others
        .map((item) => item.getBoundingClientRect())
        .map((box) => box.top + box.height / 2);
      place(line, middles.filter((middle) => middle < clientY).length);
    };
    const drop = (): void => {
      listening.abort();
      setDragged(undefined);
    };
    window.addEventListener("pointermove", follow, { signal: listening.signal });
    window.addEventListener("pointerup", drop, { signal: listening.signal });
    window.addEventListener("pointercancel", drop, { signal: listening.signal });
  };

  return (
    <div class={`answer line-builder ${product}-builder`} ref={root}>
      <div class="built">
        <h3>Your {product}</h3>
        {order.length === 0 && <p class="nothing-placed">{props.advice}</p>}
        <ol class="placed">
          {order.map((line) => (
            <li key={line} data-line={line} class={dragged === line ? "dragged" : ""}>
              <button
                type="button"
                class="icon-button grip"
                aria-label={`Move line ${letterOf(line)} with the arrow keys`}
                onPointerDown={(event) => drag(line, event)}
                onKeyDown={(event) => nudge(line, event)}
              >
                <Icon name="grip" />
              </button>
              {props.drawPlaced(line, () => remove(line))}
            </li>
          ))}
        </ol>
        {props.children}
      </div>
      <div class="unused">
        {unused.length > 0 && <h3>Lines to choose from</h3>}
        <ul class="options" aria-label="Lines to choose from">
          {unused.map((line) => (
            <li key={line} data-line={line}>
              <button type="button" onClick={() => add(line)}>
                {props.drawChoice(line)}
              </button>
            </li>
          ))}
        </ul>
      </div>
      <p class="spoken" role="status">
        {announcement}
      </p>
    </div>
  );
}
