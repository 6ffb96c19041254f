import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { endPresentation } from "../state/app";
import type { Session } from "../state/session";
import { IconButton } from "./Icon";
import { pressMentions } from "./lesson/mentions";
import { Remarks } from "./lesson/Remarks";
import { Log } from "./Log";
import { Prompt } from "./Prompt";
import { Slide } from "./Slide";
import { Stage } from "./stage/Stage";

/** What clickers send. Page Up and Page Down work even from the prompt. */
const FORWARD = ["PageDown", "ArrowRight", "ArrowDown", " ", "Enter"];
const BACK = ["PageUp", "ArrowLeft", "ArrowUp"];
const BLANK = [".", "b"];

export function Presenter({ session }: { session: Session }): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  const [isBlank, setIsBlank] = useState(false);
  const view = session.view.value;
  const [shown = 0, count = 0] = view?.snapshot.lesson?.slides ?? [];

  const [page, setPage] = useState(0);
  const pages = useRef({ shown: 0, count: 1 });
  pages.current.shown = page;
  // What is typed brings the transcript up beside the stage, until the next slide.
  const [hasTyped, setHasTyped] = useState(false);
  useLayoutEffect(() => {
    setPage(0);
    setHasTyped(false);
  }, [shown]);

  const turn = (direction: 1 | -1): void => {
    const next = pages.current.shown + direction;
    const slides = session.view.value?.snapshot.lesson?.slides;
    if (session.transcript.last?.lessonHtml && next >= 0 && next < pages.current.count) setPage(next);
    else if (direction === -1) void session.send("prev");
    else if (slides && slides[0] < slides[1]) void session.send("next");
  };
  /** The keys are the clicker's again as soon as a command has been sent. */
  const afterTyping = (): void => {
    setHasTyped(true);
    // A function takes several lines.
    void session.finish().then(() => session.view.value?.prompt.awaits ?? root.current?.focus());
  };

  useEffect(() => {
    root.current?.focus();
    const keyDown = (event: KeyboardEvent): void => {
      const target = event.target instanceof Element ? event.target : undefined;
      const isPaging = event.key.startsWith("Page");
      const isForControl = [" ", "Enter"].includes(event.key) && target?.matches("button, [role=button]");
      if (event.key === "Escape") return endPresentation();
      if (
        event.defaultPrevented ||
        isForControl ||
        (target?.closest("input, textarea, .code-editor") && !isPaging)
      )
        return;
      if (BLANK.includes(event.key)) setIsBlank((was) => !was);
      else if (FORWARD.includes(event.key) || BACK.includes(event.key)) {
        setIsBlank(false);
        turn(FORWARD.includes(event.key) ? 1 : -1);
      } else if (event.key === "F5") void document.documentElement.requestFullscreen?.();
      else return;
      event.preventDefault();
    };
    document.addEventListener("keydown", keyDown);
    return () => document.removeEventListener("keydown", keyDown);
  }, [session]);

  const entry = session.transcript.last;
  const hasLog = hasTyped && !entry?.lessonHtml;
  return (
    <div
      class={`presenter ${isBlank ? "is-blank" : ""}`}
      ref={root}
      tabIndex={-1}
      data-ready={view !== undefined && !session.isBusy.value}
    >
      <main class={`slide ${hasLog ? "has-log" : ""}`} onClick={pressMentions(session)}>
        <h1 class="spoken">{view?.snapshot.lesson?.title}</h1>
        {hasLog && <Log session={session} layout="slide" />}
        {entry?.lessonHtml ? (
          <Slide
            question={entry.html}
            html={entry.lessonHtml}
            page={page}
            onPages={(count) => (pages.current.count = count)}
          />
        ) : (
          view && (
            <div class="card-side">
              <Stage session={session} view={view} />
              {!hasLog && <Remarks session={session} isJudged={view.is_judged} />}
            </div>
          )
        )}
      </main>
      <div class="presenter-bar">
        <Prompt session={session} onSend={afterTyping} />
        <nav aria-label="Slides">
          <IconButton icon="left" label="Previous slide" onPress={() => turn(-1)} />
          <span>
            {shown} / {count}
          </span>
          <IconButton icon="right" label="Next slide" onPress={() => turn(1)} />
          <IconButton icon="close" label="End the presentation" onPress={endPresentation} />
        </nav>
      </div>
    </div>
  );
}
