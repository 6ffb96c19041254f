import type { JSX } from "preact";

import type { Stage } from "../../engine/types";
import { goTo } from "../../state/app";
import { Icon, IconButton } from "../Icon";
import type { CardProps } from "./Lesson";
import { titleOf } from "./LessonEnd";

interface Props extends CardProps {
  onStory: (() => void) | undefined;
}

/** The way back, and the way on. While a task is open, the help for it. */
export function CardFooter(props: Props): JSX.Element {
  const { session, view, card, lesson } = props;
  const isOpen = card.face === "task" && !view.is_judged;
  return (
    <nav class="card-footer" aria-label="Cards">
      {lesson.practised === null && (
        <IconButton
          icon="left"
          label="Back"
          isUseless={!card.can_go_back}
          onPress={() => void session.turnCard("back")}
        />
      )}
      {card.face === "broken" && (
        <button type="button" onClick={() => void session.turnCard("again")}>
          Open it again
        </button>
      )}
      {isOpen ? <TaskButtons {...props} /> : <WayOn {...props} />}
    </nav>
  );
}

function TaskButtons({ session, view, card, lesson, onStory }: Props): JSX.Element {
  const status = lesson.tasks[card.tasks_before]?.status;
  const isAnswered = lesson.practised === null && (status === "done" || status === "written");
  return (
    <>
      {onStory && (
        <span class="story-button">
          <IconButton icon="book" label="Story" onPress={onStory} />
        </span>
      )}
      {!lesson.way_on.is_test && (
        <button type="button" onClick={() => void session.answer("hint")}>
          <Icon name="bulb" /> Hint
        </button>
      )}
      {canRestart(view.stage) && (
        <button type="button" onClick={() => void session.send("retry")}>
          Retry
        </button>
      )}
      {isAnswered ? (
        <button type="button" class="way-past good" onClick={() => void session.turnCard("forward")}>
          <Icon name="tick" /> Next
        </button>
      ) : (
        <button type="button" class="way-past" onClick={() => void session.answer("skip")}>
          Skip
        </button>
      )}
    </>
  );
}

/** An answer that is given all at once has nothing to start again, unless the student has left its picture. */
function canRestart({ question, tabs, task, pane }: Stage): boolean {
  const isRun = !question || ["move", "towers", "nodes", "proof_line"].includes(question.form);
  return (
    isRun || pane.kind === "solver" || tabs.length > 0 || Boolean(task?.asked_board ?? task?.asked_graph)
  );
}

function WayOn({ session, view, card, lesson }: Props): JSX.Element {
  const { next } = lesson.way_on;
  const ways: [applies: boolean, label: string, press: () => unknown][] = [
    [
      card.face !== "task" && session.feedback.hasStage.value,
      "Back to the text",
      () => session.feedback.clear(),
    ],
    [
      card.face === "end" && next !== null,
      `Next: ${titleOf(next ?? "", view)}`,
      () => session.answer(`learn ${next}`),
    ],
    [card.face === "end", "Back to the course", () => session.send("leave").then(() => goTo("course"))],
    [
      card.has_another && session.feedback.remark.value?.verdict?.tone !== "right",
      "Try again",
      () => session.turnCard("forward"),
    ],
  ];
  const [, label, press] = ways.find(([applies]) => applies) ?? [
    true,
    "Continue",
    () => session.turnCard("forward"),
  ];
  return (
    <button type="button" class="primary" onClick={() => void press()}>
      {label}
    </button>
  );
}
