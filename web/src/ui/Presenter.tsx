import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { endPresentation } from "../state/app";
import type { Session } from "../state/session";
import { IconButton } from "./Icon";
import { Log } from "./Log";
import { Prompt } from "./Prompt";
import { Stage } from "./stage/Stage";

/** What clickers send. Page Up and Page Down work even from the prompt. */
const FORWARD = ["PageDown", "ArrowRight", "ArrowDown", " ", "Enter"];
const BACK = ["PageUp", "ArrowLeft", "ArrowUp"];
const BLANK = [".", "b"];
/** As a share of the screen. */
const MOST_SCROLLED = 0.85;
/** Any smaller, and a slide could not be read from the back of a room. */
const LEAST_SCALE = 0.75;

export function Presenter({ session }: { session: Session }): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  const [isBlank, setIsBlank] = useState(false);
  const view = session.view.value;
  const [shown = 0, count = 0] = view?.snapshot.lesson?.slides ?? [];

  /** A slide that is taller than the screen is scrolled through first. */
  const turn = (direction: 1 | -1): void => {
    const log = root.current?.querySelector(".log");
    if (!log) return;
    const left = direction === 1 ? log.scrollHeight - log.clientHeight - log.scrollTop : log.scrollTop;
    const slides = session.view.value?.snapshot.lesson?.slides;
    if (left > log.clientHeight / 20)
      log.scrollBy({ top: direction === 1 ? toFirstUnread(log) : -log.clientHeight * MOST_SCROLLED });
    else if (direction === -1) void session.send("prev");
    else if (slides && slides[0] < slides[1]) void session.send("next");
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

  // A slide of text has the whole screen, until the instructor types something.
  const hasStage = view && (view.stage.task !== null || !session.transcript.last?.lessonHtml);
  useLayoutEffect(() => shrinkToFit(root.current?.querySelector(".log")), [session.transcript.last]);
  return (
    <div class={`presenter ${isBlank ? "is-blank" : ""}`} ref={root} tabIndex={-1}>
      <main class={`slide ${hasStage ? "has-stage" : ""}`}>
        <h1 class="spoken">{view?.snapshot.lesson?.title}</h1>
        <Log session={session} layout={String(hasStage)} />
        {hasStage && <Stage session={session} stage={view.stage} snapshot={view.snapshot} />}
      </main>
      <div class="presenter-bar">
        <Prompt session={session} />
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

/** How far to scroll for the first paragraph that is cut off to come to the top. */
function toFirstUnread(log: Element): number {
  const { top, bottom, height } = log.getBoundingClientRect();
  const parts = [...log.querySelectorAll(".prose > *, .output > :not(.prose)")].map((part) =>
    part.getBoundingClientRect(),
  );
  const distance = (parts.find((part) => part.bottom > bottom)?.top ?? bottom) - top;
  // One that fills the screen alone is scrolled through, with a line kept for context.
  return distance > height / 4 ? distance - height / 50 : height * MOST_SCROLLED;
}

/** A slide that is a little too tall is better shrunk than scrolled. */
function shrinkToFit(log: Element | null | undefined): void {
  const slide = log?.querySelector<HTMLElement>(".entry:only-child");
  if (!log || !slide) return;
  slide.style.zoom = "";
  const scale = (0.98 * log.clientHeight) / log.scrollHeight;
  if (log.scrollHeight > log.clientHeight && scale >= LEAST_SCALE) slide.style.zoom = String(scale);
}
