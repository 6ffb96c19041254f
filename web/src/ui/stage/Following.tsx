import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { useRoom } from "./room";

interface Props {
  class: string;
  label: string;
  /** Of the parts to keep in view. */
  selector?: string;
  /** Changes whenever those may have moved. */
  contents?: string;
  children: ComponentChildren;
}

/** A frame that scrolls if it has to, and keeps some parts in its middle as the contents change. */
export function Following({ class: name, label, selector, contents, children }: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const room = useRoom(frame);
  useLayoutEffect(() => {
    if (frame.current && selector) bringToMiddle(frame.current, selector);
  }, [contents, room]);
  return (
    <div class={`following ${name}`} ref={frame} tabIndex={0} role="group" aria-label={label}>
      {children}
    </div>
  );
}

/** Scrolls to all that match, from the first to the last. What is larger than the frame is read from its start. */
export function bringToMiddle(frame: Element, selector: string): void {
  const parts = [...frame.querySelectorAll(selector)];
  const [first, last] = [parts[0], parts.at(-1)].map((part) => part?.getBoundingClientRect());
  if (!first || !last) return;
  const outer = frame.getBoundingClientRect();
  frame.scrollBy(
    first.left - outer.left - Math.max(outer.width - (last.right - first.left), 0) / 2,
    first.top - outer.top - Math.max(outer.height - (last.bottom - first.top), 0) / 2,
  );
}
