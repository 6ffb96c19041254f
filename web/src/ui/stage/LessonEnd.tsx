import type { JSX } from "preact";

import type { LessonProgress, ListedLesson } from "../../engine/types";
import { goTo } from "../../state/app";
import type { Session } from "../../state/session";

interface Props {
  session: Session;
  course: ListedLesson[];
  lesson: LessonProgress;
}

/** Where to go from a lesson that has no task open. */
export function LessonEnd({ session, course, lesson }: Props): JSX.Element {
  const place = course.findIndex(({ id }) => id === lesson.id);
  const next = place < 0 ? undefined : course[place + 1];
  const left = lesson.tasks.find(({ status }) => status === "open" || status === "skipped");
  return (
    <div class="finished">
      {lesson.score && <p class="strong">{lesson.score}</p>}
      <div class="buttons">
        {next && (
          <button type="button" class="primary" onClick={() => void session.send(`learn ${next.id}`)}>
            Next: {next.title}
          </button>
        )}
        {left && (
          <button
            type="button"
            onClick={() => void session.sendWithNames([left.id], ([typed]) => `task ${typed}`)}
          >
            Try the rest
          </button>
        )}
        {lesson.tasks.length > 0 && (
          <button
            type="button"
            onClick={() => void session.send(place < 0 ? "practice" : `practice ${lesson.id}`)}
          >
            Practise
          </button>
        )}
        <button type="button" onClick={() => goTo("course")}>
          Hand in
        </button>
      </div>
    </div>
  );
}
