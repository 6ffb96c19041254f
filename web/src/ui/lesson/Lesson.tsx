import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { pythonFile, wholeEngine } from "../../engine/assets";
import type { LessonCard, LessonProgress, View } from "../../engine/types";
import { noteAnswer } from "../../state/answering";
import type { Session } from "../../state/session";
import { Dialog } from "../Dialog";
import { useFit } from "../fit";
import { Html } from "../Html";
import { Log } from "../Log";
import { focusNext } from "../next-focus";
import { Stage } from "../stage/Stage";
import { CardFooter } from "./CardFooter";
import { LessonBar } from "./LessonBar";
import { LessonEnd } from "./LessonEnd";
import { pressMentions } from "./mentions";
import { Remarks } from "./Remarks";

export interface CardProps {
  session: Session;
  view: View;
  card: LessonCard;
  lesson: LessonProgress;
}

/** A lesson, one card at a time. The transcript is there only while the prompt is. */
export function Lesson(props: CardProps): JSX.Element {
  const { session, view, card, lesson } = props;
  /** The number of the task whose story has been asked for. */
  const [storyOf, setStoryOf] = useState<number>();
  /** A picture in the text that has been pressed. */
  const [enlarged, setEnlarged] = useState<string>();
  const root = useRef<HTMLDivElement>(null);
  const reading = useRef<HTMLParagraphElement>(null);
  useEffect(() => void (lesson.needs_python && fetchPythonEarly()), [lesson.needs_python]);
  useLayoutEffect(() => {
    const words = root.current?.querySelector(".card-text, .question")?.textContent;
    if (reading.current) reading.current.textContent = words ?? "";
  }, [card.key, card.html]);

  const hasPrompt = session.isPromptOpen.value;
  const isTask = card.face === "task";
  const hasStory = isTask && card.html !== "";
  const isStoryOpen = hasStory && storyOf === view.snapshot.task?.number;
  useLayoutEffect(() => void (storyOf !== undefined && focusNext()), [isStoryOpen]);
  const closeStory = (): void => {
    noteAnswer();
    setStoryOf(0);
  };
  const press = (event: MouseEvent): void => {
    pressMentions(session)(event);
    const figure = event.target instanceof Element && event.target.closest(":is(.card-side, .story) figure");
    if (figure) setEnlarged(figure.outerHTML);
  };
  const showsStage = isTask || session.feedback.hasStage.value;
  const classes = ["lesson", hasStory && "has-story", hasPrompt && "has-prompt"];
  return (
    <div class={classes.filter(Boolean).join(" ")} ref={root} onClick={press}>
      <LessonBar {...props} onJump={setStoryOf} />
      {hasStory && (
        <Reading class={`story ${isStoryOpen ? "is-open" : ""}`} label="Story" card={card} key={card.html}>
          <button type="button" class="primary" onClick={closeStory}>
            Go to the task
          </button>
        </Reading>
      )}
      <div class="card-side">
        {showsStage ? (
          <Stage session={session} view={view} />
        ) : (
          <Reading class="card-text" label="Lesson" card={card} key={card.key}>
            {card.face === "end" && <LessonEnd {...props} />}
            {card.face === "waiting" && <p class="plain-message">Getting this ready…</p>}
            {card.face === "broken" && <p class="plain-message">This task could not be opened.</p>}
          </Reading>
        )}
        <Remarks session={session} isJudged={view.is_judged} />
        <CardFooter
          {...props}
          onStory={hasStory ? () => setStoryOf(view.snapshot.task?.number) : undefined}
        />
      </div>
      <Log session={session} layout={String(hasPrompt)} />
      {enlarged && (
        <Dialog title="Picture" onClose={() => setEnlarged(undefined)}>
          <div class="enlarged-figure" tabIndex={0} ref={showMiddle}>
            <Html html={enlarged} />
          </div>
        </Dialog>
      )}
      <p class="spoken" role="status" ref={reading} />
    </div>
  );
}

function Reading(props: {
  class: string;
  label: string;
  card: LessonCard;
  children: ComponentChildren;
}): JSX.Element {
  const frame = useRef<HTMLElement>(null);
  useFit(frame, props.card.html);
  return (
    <section class={props.class} aria-label={props.label} tabIndex={0} ref={frame}>
      <Html html={props.card.html} class="lesson-text" />
      {props.children}
    </section>
  );
}

/** The dialog opens only after its contents are there. */
function showMiddle(frame: HTMLElement | null): void {
  requestAnimationFrame(() => frame?.scrollTo((frame.scrollWidth - frame.clientWidth) / 2, 0));
}

/** The rest of the engine is more urgent. A failure is told only to a run. */
function fetchPythonEarly(): void {
  const { connection } = navigator as { connection?: { saveData?: boolean } };
  if (!IS_ONE_FILE && !connection?.saveData)
    wholeEngine()
      .then(() => pythonFile.get())
      .catch(() => undefined);
}
