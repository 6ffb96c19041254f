import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Snapshot } from "../engine/types";
import type { Session } from "../state/session";
import { Icon } from "./Icon";
import { Log } from "./Log";
import { Stage } from "./stage/Stage";
import { Welcome } from "./Welcome";

/** A reply that is taller than this share of the workspace needs more than a strip. */
const LONG_REPLY = 0.45;

interface Props {
  session: Session;
  hidden?: boolean;
}

/** The transcript beside the stage. On a narrow screen, one has the room, and the other a strip or a button. */
export function Workspace({ session, hidden = false }: Props): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  const [isReading, setIsReading] = useReading(session, root);
  const view = session.view.value;
  const task = view?.snapshot.task;
  // The stage has the task, so a strip could only repeat it.
  const isRead = Boolean(session.transcript.last?.lessonHtml) && !isReading;
  const posed = view?.scene.task;
  const isTyped = ["text", "words", "path"].includes(task?.form ?? "");
  const isTextInView = isTyped && !posed?.about && !posed?.picture;
  const isAboutPicture = Boolean(
    view?.snapshot.activity ?? (!task && (view?.scene.graph ?? view?.scene.path)),
  );
  const classes = {
    "is-reading": isReading,
    "is-read": isRead && !isTextInView,
    "has-no-picture": isTextInView,
    "has-lesson": view?.snapshot.lesson,
    "has-trace": view?.scene.solver?.code ?? view?.scene.call,
  };
  const names = Object.entries(classes).flatMap(([name, applies]) => (applies ? [name] : []));
  return (
    <div class={["workspace", ...names].join(" ")} hidden={hidden} ref={root}>
      {view ? <Stage session={session} view={view} /> : <p class="plain-message">Setting up the towers…</p>}
      <Log
        session={session}
        layout={`${hidden} ${isReading} ${Boolean(view)}`}
        showsEnd={isRead}
        yieldsRoom={isAboutPicture}
      >
        <Welcome session={session} />
      </Log>
      <button
        type="button"
        class={`switch ${isReading ? "primary" : ""}`}
        onClick={() => setIsReading(!isReading)}
      >
        <Icon name={isReading ? "down" : "up"} />
        <span>
          {isReading ? backLabel(view?.snapshot) : isRead ? "Read the lesson again" : "Read the transcript"}
        </span>
      </button>
    </div>
  );
}

function backLabel(snapshot: Snapshot | undefined): string {
  if (!snapshot?.lesson) return "Back to the picture";
  if (!snapshot.task) return "Go on";
  return snapshot.lesson.practised === null ? `Go to task ${snapshot.task.number}` : "Go to the task";
}

/** A lesson's text, or a long reply to something typed, takes the room when it arrives. The next reply gives it back. */
function useReading(
  session: Session,
  root: RefObject<HTMLElement | null>,
): [boolean, (isReading: boolean) => void] {
  const [isReading, setIsReading] = useState(false);
  const [last, view] = [session.transcript.last, session.view.value];
  const pictures = [view?.scene.graph?.name, view?.scene.path].join();
  const picturesBefore = useRef(pictures);
  useLayoutEffect(() => {
    // Until it is answered, a command says nothing of the room that it needs.
    if (!last || !(last.html || last.lessonHtml || last.note)) return;
    const height = root.current?.querySelector(".entry:last-child")?.clientHeight ?? 0;
    const isLong = height > LONG_REPLY * (root.current?.clientHeight ?? 0);
    const isAboutPicture = view?.snapshot.activity !== null || pictures !== picturesBefore.current;
    const wasTyped = last.command === session.history.at(-1);
    picturesBefore.current = pictures;
    setIsReading(
      Boolean(last.lessonHtml) || (isLong && wasTyped && !isAboutPicture && !session.animation.frame.value),
    );
  }, [last]);
  return [isReading, setIsReading];
}
