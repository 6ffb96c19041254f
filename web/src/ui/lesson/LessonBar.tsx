import type { JSX } from "preact";

import { goTo } from "../../state/app";
import { Icon, IconButton } from "../Icon";
import type { CardProps } from "./Lesson";

interface Props extends CardProps {
  /** With the number of a task that is opened out of turn. */
  onJump: (task: number) => void;
}

export function LessonBar({ session, card, lesson, onJump }: Props): JSX.Element {
  const isPractice = lesson.practised !== null;
  const leave = async (): Promise<void> => {
    await session.send("leave");
    goTo("course");
  };
  const jump = (id: string, index: number): void => {
    onJump(index + 1);
    void session.sendWithNames([id], ([typed]) => `task ${typed}`);
  };
  const present = Math.min(card.tasks_before, lesson.tasks.length - 1);
  return (
    <div class="lesson-bar">
      <IconButton
        icon="close"
        label={isPractice ? "End the practice" : "Leave the lesson"}
        onPress={() => void leave()}
      />
      <h2 class={isPractice || lesson.tasks.length === 0 ? "" : "beside-steps"}>
        {lesson.practised
          ? `Practice: ${lesson.practised.right} right, ${lesson.practised.due} due`
          : lesson.title}
        {!isPractice && card.face === "task" && (
          <span class="faint">
            {" "}
            Task {card.tasks_before + 1} of {lesson.tasks.length}
          </span>
        )}
      </h2>
      {!isPractice && lesson.tasks.length > 0 && (
        <div class="task-steps" role="toolbar" aria-label="Tasks" onKeyDown={moveAlong}>
          {lesson.tasks.map(({ id, status }, index) => (
            <button
              type="button"
              key={id}
              class={status}
              tabIndex={index === present ? 0 : -1}
              aria-label={`Task ${index + 1}, ${status}`}
              aria-current={index === card.tasks_before && (card.face === "task" ? "step" : "location")}
              onClick={() => jump(id, index)}
            />
          ))}
        </div>
      )}
      <button
        type="button"
        class="icon-button"
        aria-label="Prompt"
        title="Type a command (/)"
        aria-pressed={session.isPromptOpen.value}
        onClick={() => (session.isPromptOpen.value = !session.isPromptOpen.value)}
      >
        <Icon name="terminal" />
      </button>
    </div>
  );
}

/** The dots are one stop of the Tab key. */
function moveAlong(event: KeyboardEvent): void {
  if (!(event.target instanceof Element)) return;
  const { previousElementSibling, nextElementSibling } = event.target;
  const next = { ArrowLeft: previousElementSibling, ArrowRight: nextElementSibling }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  if (next instanceof HTMLElement) next.focus();
}
