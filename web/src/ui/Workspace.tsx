import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Pane } from "../engine/types";
import type { Session } from "../state/session";
import { Icon } from "./Icon";
import { Lesson } from "./lesson/Lesson";
import { Log } from "./Log";
import { useNextFocus } from "./next-focus";
import { Stage } from "./stage/Stage";
import { Welcome } from "./Welcome";

/** A reply that is taller than this share of the workspace needs more than a strip. */
const LONG_REPLY = 0.45;

const STEPPED: Pane["kind"][] = ["solver", "search", "call"];

interface Props {
  session: Session;
  hidden?: boolean;
}

export function Workspace({ session, hidden = false }: Props): JSX.Element {
  const view = session.view.value;
  const [card, lesson] = [view?.card, view?.snapshot.lesson];
  useNextFocus(card && !hidden ? `${card.key} ${view?.is_judged}` : "", !hidden);
  return (
    <div class="play-screen" hidden={hidden} data-ready={view !== undefined && !session.isBusy.value}>
      {view && card && lesson ? (
        <Lesson session={session} view={view} card={card} lesson={lesson} />
      ) : (
        <FreePlay session={session} hidden={hidden} />
      )}
    </div>
  );
}

/** The transcript beside the stage. On a narrow screen, one has the room, and the other a strip or a button. */
function FreePlay({ session, hidden }: Props): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  const [isReading, setIsReading] = useReading(session, root);
  const view = session.view.value;
  const pane = view?.stage.pane;
  const hasTrace = pane?.kind === "call" || (pane?.kind === "solver" && pane.code !== null);
  const isAboutPicture = pane && [...STEPPED, "graph", "path"].includes(pane.kind);
  return (
    <div class={`workspace ${isReading ? "is-reading" : ""} ${hasTrace ? "has-trace" : ""}`} ref={root}>
      {view ? <Stage session={session} view={view} /> : <p class="plain-message">Setting up the towers…</p>}
      <Log session={session} layout={`${hidden} ${isReading} ${Boolean(view)}`} yieldsRoom={isAboutPicture}>
        <Welcome session={session} />
      </Log>
      <button
        type="button"
        class={`switch ${isReading ? "primary" : ""}`}
        onClick={() => setIsReading(!isReading)}
      >
        <Icon name={isReading ? "down" : "up"} />
        <span>{isReading ? "Back to the picture" : "Read the transcript"}</span>
      </button>
    </div>
  );
}

/** A long reply to something typed takes the room when it arrives. The next reply gives it back. */
function useReading(
  session: Session,
  root: RefObject<HTMLElement | null>,
): [boolean, (isReading: boolean) => void] {
  const [isReading, setIsReading] = useState(false);
  const [last, view] = [session.transcript.last, session.view.value];
  useLayoutEffect(() => {
    // Until it is answered, a command says nothing of the room that it needs.
    if (!last || !(last.html || last.note)) return;
    const height = root.current?.querySelector(".entry:last-child")?.clientHeight ?? 0;
    const isLong = height > LONG_REPLY * (root.current?.clientHeight ?? 0);
    const isStepping = view && STEPPED.includes(view.stage.pane.kind);
    const isAboutPicture = isStepping === true || view?.replyPane === "graph" || view?.replyPane === "path";
    const wasTyped = last.command === session.history.at(-1);
    setIsReading(isLong && wasTyped && !isAboutPicture && !session.animation.frame.value);
  }, [last]);
  return [isReading, setIsReading];
}
