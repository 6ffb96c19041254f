import type { JSX } from "preact";

import type { View } from "../../engine/types";
import { goTo } from "../../state/app";
import { Icon } from "../Icon";
import type { CardProps } from "./Lesson";
import { Confetti } from "./Remarks";

/** A lesson that is not of the course has only its name. */
export function titleOf(name: string, { snapshot }: View): string {
  return snapshot.lessons.find(({ id }) => id === name)?.title ?? name;
}

/** How the lesson went, and what there is to do besides the next one. */
export function LessonEnd({ session, view, lesson }: CardProps): JSX.Element {
  const isOfCourse = (name: string): boolean => view.snapshot.lessons.some(({ id }) => id === name);
  const { is_test: isTest, revise, extras } = lesson.way_on;
  const noun = isTest ? "test" : "lesson";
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
          <h3>{left ? `That is the end of the ${noun}` : `${isTest ? "Test" : "Lesson"} complete!`}</h3>
          <p>{lesson.score}</p>
        </div>
      </div>
      {revise.map((name) => (
        <div class="buttons way-back" key={name}>
          <p>
            Go back to <strong>{titleOf(name, view)}</strong>
          </p>
          {isOfCourse(name) && button("Open it", () => session.send(`learn ${name}`))}
          {isOfCourse(name) && button("Practise it", () => session.send(`practice ${name}`))}
        </div>
      ))}
      {extras.length > 0 && (
        <p class="faint">
          Under Course there are extras too: {extras.map((id) => titleOf(id, view)).join("; ")}.
        </p>
      )}
      <div class="buttons after-lesson">
        {left && button("Try the rest", () => session.sendWithNames([left.id], ([typed]) => `task ${typed}`))}
        {lesson.tasks.length > 0 &&
          !isTest &&
          button("Practise", () =>
            session.send(isOfCourse(lesson.id) ? `practice ${lesson.id}` : "practice"),
          )}
        {button("Read again", () => session.turnCard("first"))}
        {button("Hand in", () => goTo("course"))}
      </div>
    </>
  );
}
