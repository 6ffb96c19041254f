import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Session } from "../state/session";
import { Icon } from "./Icon";
import { Log } from "./Log";
import { Stage } from "./stage/Stage";

interface Props {
  session: Session;
  hidden?: boolean;
}

/** The transcript beside the stage. On a narrow screen, one or the other has the room. */
export function Workspace({ session, hidden = false }: Props): JSX.Element {
  const [isReading, setIsReading] = useState(false);
  const view = session.view.value;
  const last = session.transcript.last;
  const hasLessonText = Boolean(last?.lessonHtml);

  // A lesson's text takes the room when it arrives, and the next command gives it back.
  const wasMadeForLesson = useRef(false);
  useLayoutEffect(() => {
    if (hasLessonText || wasMadeForLesson.current) setIsReading(hasLessonText);
    wasMadeForLesson.current = hasLessonText;
  }, [last?.id, hasLessonText]);

  const task = view?.snapshot.task;
  const backLabel = task ? `Go to task ${task.number}` : "Back to the board";
  const classes = [
    isReading && "is-reading",
    view?.snapshot.lesson && "has-lesson",
    view?.scene.solver?.code && "has-trace",
  ];
  return (
    <div class={["workspace", ...classes].filter(Boolean).join(" ")} hidden={hidden}>
      {view && <Stage session={session} view={view} />}
      <Log session={session} layout={`${hidden} ${isReading}`} />
      <button
        type="button"
        class={`switch ${isReading ? "primary" : ""}`}
        onClick={() => setIsReading(!isReading)}
      >
        <Icon name={isReading ? "down" : "up"} />
        <span>{isReading ? backLabel : "Read more"}</span>
      </button>
    </div>
  );
}
