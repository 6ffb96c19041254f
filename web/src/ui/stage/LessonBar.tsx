import type { JSX } from "preact";

import type { LessonProgress, TaskPlace } from "../../engine/types";
import type { Session } from "../../state/session";
import { IconButton } from "../Icon";

interface Props {
  session: Session;
  lesson: LessonProgress;
  task: TaskPlace | null;
}

export function LessonBar({ session, lesson, task }: Props): JSX.Element {
  const isPractice = lesson.practised !== null;
  const place = task ? `Task ${task.number} of ${lesson.tasks.length}` : lesson.title;
  return (
    <div class="lesson-bar">
      <nav class="task-steps" aria-label={`Tasks of ${lesson.title}`} hidden={isPractice}>
        {lesson.tasks.map(({ id, status }, index) => (
          <button
            type="button"
            key={id}
            class={status}
            aria-label={`Task ${index + 1}, ${status}`}
            aria-current={task?.id === id && "step"}
            onClick={() => void session.sendWithNames([id], ([typed]) => `task ${typed}`)}
          />
        ))}
      </nav>
      <h2>{isPractice ? `${lesson.practised} right` : place}</h2>
      {task && (
        <>
          <button type="button" onClick={() => void session.answer("hint")}>
            Hint
          </button>
          <button type="button" onClick={() => void session.send("retry")}>
            Retry
          </button>
          <button type="button" onClick={() => void session.answer("skip")}>
            Skip
          </button>
        </>
      )}
      <IconButton
        icon="close"
        label={isPractice ? "End the practice" : "Leave the lesson"}
        onPress={() => void session.send("leave")}
      />
    </div>
  );
}
