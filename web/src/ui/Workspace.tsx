import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Pane, Snapshot } from "../engine/types";
import type { Session } from "../state/session";
import { Icon } from "./Icon";
import { Log } from "./Log";
import { Stage } from "./stage/Stage";
import { Welcome } from "./Welcome";

/** A reply that is taller than this share of the workspace needs more than a strip. */
const LONG_REPLY = 0.45;

const STEPPED: Pane["kind"][] = ["solver", "search", "call"];

interface Props {
  session: Session;
  hidden?: boolean;
}

/** The transcript beside the stage. On a narrow screen, one has the room, and the other a strip or a button. */
export function Workspace({ session, hidden = false }: Props): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  const [isReading, setIsReading] = useReading(session, root);
  const view = session.view.value;

  // The stage has the task, so a strip could only repeat it.
  const isRead = Boolean(session.transcript.last?.lessonHtml) && !isReading;
  const { pane, question } = view?.stage ?? {};
  const isTextInView =
    pane?.kind === "task" && !pane.figure && (question?.form === "typed" || question?.form === "words");
  const hasTrace = pane?.kind === "call" || (pane?.kind === "solver" && pane.code !== null);
  const isAboutPicture =
    pane && (STEPPED.includes(pane.kind) || (!view?.stage.task && ["graph", "path"].includes(pane.kind)));
  const classes = {
    "is-reading": isReading,
    "is-read": isRead && !isTextInView,
    "has-no-picture": isTextInView,
    "has-lesson": view?.snapshot.lesson,
    "has-trace": hasTrace,
  };
  const names = Object.entries(classes).flatMap(([name, applies]) => (applies ? [name] : []));
  return (
    <div class={["workspace", ...names].join(" ")} hidden={hidden} ref={root}>
      {view ? (
        <Stage session={session} stage={view.stage} snapshot={view.snapshot} />
      ) : (
        <p class="plain-message">Setting up the towers…</p>
      )}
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
  useLayoutEffect(() => {
    // Until it is answered, a command says nothing of the room that it needs.
    if (!last || !(last.html || last.lessonHtml || last.note)) return;
    const height = root.current?.querySelector(".entry:last-child")?.clientHeight ?? 0;
    const isLong = height > LONG_REPLY * (root.current?.clientHeight ?? 0);
    const isStepping = view && STEPPED.includes(view.stage.pane.kind);
    const isAboutPicture = isStepping === true || view?.replyPane === "graph" || view?.replyPane === "path";
    const wasTyped = last.command === session.history.at(-1);

    setIsReading(
      Boolean(last.lessonHtml) || (isLong && wasTyped && !isAboutPicture && !session.animation.frame.value),
    );
  }, [last]);
  return [isReading, setIsReading];
}
