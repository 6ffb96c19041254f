import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Session } from "../../state/session";
import { InlineHtml } from "../Html";
import { Icon, IconButton } from "../Icon";
import { useUnsent } from "../useUnsent";

export function letterOf(index: number): string {
  return String.fromCharCode("a".charCodeAt(0) + index);
}

/** Lines are chosen by pressing them, and put in order by dragging, or with the arrow keys. */
export function ProofBuilder({ session, lines }: { session: Session; lines: string[] }): JSX.Element {
  const [proof, setProof] = useUnsent<number[]>(session, "order", []);
  const [dragged, setDragged] = useState<number>();
  const [announcement, setAnnouncement] = useState("");
  const root = useRef<HTMLDivElement>(null);
  const unused = [...lines.keys()].filter((line) => !proof.includes(line));

  // A line that moves is a new place in the page, to which the focus must follow it.
  const focusNext = useRef<string | undefined>(undefined);
  useLayoutEffect(() => {
    if (focusNext.current)
      root.current?.querySelector<HTMLElement>(focusNext.current)?.focus({ preventScroll: true });
    focusNext.current = undefined;
  });

  const place = (line: number, index: number): void => {
    const others = proof.filter((other) => other !== line);
    setProof([...others.slice(0, index), line, ...others.slice(index)]);
    setAnnouncement(`Line ${letterOf(line)} is number ${index + 1} in your proof.`);
  };
  const add = (line: number): void => {
    const following = unused.find((other) => other > line) ?? unused.findLast((other) => other < line);
    focusNext.current = following === undefined ? ".primary" : `[data-line="${following}"] button`;
    place(line, proof.length);
  };
  const remove = (line: number): void => {
    focusNext.current = `[data-line="${line}"] button`;
    setProof(proof.filter((other) => other !== line));
    setAnnouncement(`Line ${letterOf(line)} is out of your proof.`);
  };
  const nudge = (line: number, event: KeyboardEvent): void => {
    const index = proof.indexOf(line) + ({ ArrowUp: -1, ArrowDown: 1 }[event.key] ?? NaN);
    if (Number.isNaN(index)) return;
    event.preventDefault();
    focusNext.current = `[data-line="${line}"] .grip`;
    if (index >= 0 && index < proof.length) place(line, index);
  };

  const drag = (line: number, down: PointerEvent): void => {
    down.preventDefault();
    setDragged(line);
    const listening = new AbortController();
    const follow = ({ clientY }: PointerEvent): void => {
      const others = [...(root.current?.querySelectorAll(`.proof > li:not([data-line="${line}"])`) ?? [])];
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
    <div class="answer proof-builder" ref={root}>
      <h3>Your proof</h3>
      {proof.length === 0 && <p class="proof-empty">Press the lines that belong, and put them in order.</p>}
      <ol class="proof">
        {proof.map((line) => (
          <li key={line} data-line={line} class={dragged === line ? "dragged" : ""}>
            <button
              type="button"
              class="icon-button grip"
              aria-label={`Move line ${letterOf(line)} with the up and down arrows`}
              onPointerDown={(event) => drag(line, event)}
              onKeyDown={(event) => nudge(line, event)}
            >
              <Icon name="grip" />
            </button>
            <span class="letter">{letterOf(line)}</span>
            <InlineHtml html={lines[line] ?? ""} />
            <IconButton icon="close" label={`Take out line ${letterOf(line)}`} onPress={() => remove(line)} />
          </li>
        ))}
      </ol>
      {proof.length > 0 && (
        <button
          type="button"
          class="primary"
          onClick={() => void session.answer(`answer ${proof.map(letterOf).join(" ")}`)}
        >
          Check
        </button>
      )}
      {unused.length > 0 && <h3>Lines to choose from</h3>}
      <ul class="options" aria-label="Lines to choose from">
        {unused.map((line) => (
          <li key={line} data-line={line}>
            <button type="button" onClick={() => add(line)}>
              <span class="letter">{letterOf(line)}</span>
              <InlineHtml html={lines[line] ?? ""} />
            </button>
          </li>
        ))}
      </ul>
      <p class="spoken" role="status">
        {announcement}
      </p>
    </div>
  );
}
