import type { JSX } from "preact";

import type { ListedLesson, View } from "../../engine/types";
import { goTo } from "../../state/app";
import { Icon } from "../Icon";
import type { CardProps } from "./Lesson";
import { Confetti } from "./Remarks";

export function nextLesson({ snapshot }: View): ListedLesson | undefined {
  const place = snapshot.lessons.findIndex(({ id }) => id === snapshot.lesson?.id);
  return place < 0 ? undefined : snapshot.lessons[place + 1];
}

/** How the lesson went, and what there is to do besides the next one. */
export function LessonEnd({ session, view, lesson }: CardProps): JSX.Element {
  const isOfCourse = view.snapshot.lessons.some(({ id }) => id === lesson.id);
  const left = lesson.tasks.find(({ status }) => status === "open" || status === "skipped");
  const button = (label: string, press: () => unknown): JSX.Element => (
    <button type="button" onClick={() => void press()}>
      {label}
    </button>
  );
  return (
    <>
      <div class={`finished ${left ? "" : "is-whole"}`}>
        <span class="medal">
          <Icon name={left ? "book" : "tick"} />
          {!left && <Confetti />}
        </span>
        <div>
          <h3>{left ? "That is the end of the lesson" : "Lesson complete!"}</h3>
          <p>{lesson.score}</p>
        </div>
      </div>
      <div class="buttons after-lesson">
        {left && button("Try the rest", () => session.sendWithNames([left.id], ([typed]) => `task ${typed}`))}
        {lesson.tasks.length > 0 &&
          button("Practise", () => session.send(isOfCourse ? `practice ${lesson.id}` : "practice"))}
        {button("Read again", () => session.turnCard("first"))}
        {button("Hand in", () => goTo("course"))}
      </div>
    </>
  );
}
