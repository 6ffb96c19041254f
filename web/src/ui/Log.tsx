import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { download } from "../state/files";
import type { Session } from "../state/session";
import type { Entry } from "../state/transcript";
import { Html } from "./Html";
import { Icon } from "./Icon";

interface Props {
  session: Session;
  /** Changes whenever the room for the transcript does. */
  layout: string;
  /** Whether the stage needs the room more than a reply does, unless that says what went wrong. */
  yieldsRoom?: boolean;
  /** Shown above the first entry, until that has been dropped. */
  children?: ComponentChildren;
}

export function Log({ session, layout, yieldsRoom = false, children }: Props): JSX.Element {
  const log = useRef<HTMLDivElement>(null);
  const entries = session.transcript.entries.value;

  useLayoutEffect(() => {
    const [element, latest] = [log.current, log.current?.lastElementChild];
    if (!element || !(latest instanceof HTMLElement)) return;
    // On a phone, the transcript is only as tall as its latest entry.
    const mayGrow = !yieldsRoom || latest.querySelector(".bad, .error") !== null;
    element.style.setProperty("--latest", `${mayGrow ? latest.offsetHeight : 0}px`);
    // A reply that is taller than the window is read from its top.
    element.scrollTop = latest.offsetTop;
  }, [entries, layout]);

  // Pressing a command that a reply mentions saves typing it.
  const copyCommand = ({ target }: MouseEvent): void => {
    const isCommand = target instanceof HTMLElement && target.matches(":not(pre) > code");
    if (isCommand && getSelection()?.isCollapsed) session.draft.value = target.textContent;
  };
  return (
    <div
      class="log"
      role="log"
      aria-label="Transcript"
      aria-busy={session.isBusy.value}
      tabIndex={0}
      ref={log}
      onClick={copyCommand}
    >
      {(entries[0]?.id ?? 1) === 1 && children}
      {entries.map((entry) => (
        <LogEntry key={entry.id} entry={entry} session={session} />
      ))}
    </div>
  );
}

function LogEntry({ entry, session }: { entry: Entry; session: Session }): JSX.Element {
  const save = (name: string): void => {
    const bytes = session.drive.files.get(name);
    if (bytes) download(name, bytes);
  };
  // An entry seldom changes, and there are many.
  return useMemo(
    () => (
      <div class="entry">
        {entry.command !== null && <p class="command">{entry.command}</p>}
        {entry.html && <Html html={entry.html} />}
        {entry.lessonHtml && <Html html={entry.lessonHtml} class="lesson-text" />}
        {entry.note && <p class="note">{entry.note}</p>}
        {entry.files.map((name) => (
          <button type="button" key={name} onClick={() => save(name)}>
            <Icon name="download" /> Download {name}
          </button>
        ))}
      </div>
    ),
    [entry],
  );
}
