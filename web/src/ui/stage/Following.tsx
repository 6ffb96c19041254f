import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Figure } from "../../engine/types";
import type { Session } from "../../state/session";
import { Picture } from "./Picture";

interface Props {
  class: string;
  label: string;
  /** Of the part to keep in view. */
  selector: string;
  contents: string;
  style?: Record<string, string>;
  children: ComponentChildren;
}

/** A frame that scrolls, and keeps one part in its middle as the contents change. */
export function Following({ class: name, label, selector, contents, style, children }: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const outer = frame.current?.getBoundingClientRect();
    const inner = frame.current?.querySelector(selector)?.getBoundingClientRect();
    if (!outer || !inner) return;
    // What is wider than the frame is read from its start.
    const left = inner.x - outer.x - Math.max(outer.width - inner.width, 0) / 2;
    frame.current?.scrollBy(left, inner.y - outer.y - (outer.height - inner.height) / 2);
  }, [contents]);
  return (
    <div class={name} ref={frame} tabIndex={0} role="group" aria-label={label} style={style}>
      {children}
    </div>
  );
}

/** With a session, pressing a call steps to it. */
export function CallTree({ figure, session }: { figure: Figure; session: Session | undefined }): JSX.Element {
  const style = { "--full-width": `${figure.width}px` };
  return (
    <Following
      class="call-tree"
      label="The tree of calls"
      selector=".marked"
      contents={figure.svg}
      style={style}
    >
      <Picture figure={figure} onEvent={session && ((event) => void session.send(`step to ${event}`))} />
    </Following>
  );
}
