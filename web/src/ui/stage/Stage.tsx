import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import type { View } from "../../engine/types";
import type { Session } from "../../state/session";
import { Html } from "../Html";
import { Answer } from "./Answer";
import { BoardPane } from "./BoardPane";
import { GraphPane, PathPane } from "./GraphPane";
import { LessonBar } from "./LessonBar";
import { LessonEnd } from "./LessonEnd";
import { Stepper } from "./Stepper";

type Pane = "board" | "graph" | "path";

const LABELS: Record<Pane, string> = { board: "Board", graph: "Graph", path: "Path" };

export interface StageProps {
  session: Session;
  view: View;
}

/** All that stays in view: the task, its picture, and the controls for answering or stepping. */
export function Stage({ session, view }: StageProps): JSX.Element {
  const { snapshot, scene } = view;
  const [pane, setPane] = usePane(view);
  const panes: Pane[] = scene.path ? ["board", "graph", "path"] : ["board", "graph"];
  // A task, trace or quiz shows what it is about, and has no room for a choice unless the student strays from that.
  const subject = snapshot.activity ? (scene.search ? "graph" : "board") : scene.task?.about;
  const hasTabs = pane !== null && pane !== subject;
  const isSlide = Boolean(snapshot.lesson?.slides);
  return (
    <section class="stage" aria-label="Stage" tabIndex={-1}>
      {snapshot.lesson && !isSlide && (
        <LessonBar session={session} lesson={snapshot.lesson} task={snapshot.task} />
      )}
      {snapshot.lesson && !isSlide && !snapshot.task && !snapshot.activity && (
        <LessonEnd session={session} view={view} lesson={snapshot.lesson} />
      )}
      {scene.task && !isSlide && <Html html={scene.task.ask} class="ask" key={snapshot.task?.id} />}
      {hasTabs && (
        <div class="tabs" role="group" aria-label="Picture">
          {panes.map((name) => (
            <button type="button" key={name} aria-pressed={pane === name} onClick={() => setPane(name)}>
              {LABELS[name]}
            </button>
          ))}
        </div>
      )}
      {pane === "board" && <BoardPane session={session} view={view} />}
      {pane === "graph" && <GraphPane session={session} view={view} />}
      {pane === "path" && <PathPane session={session} view={view} />}
      {snapshot.activity?.kind === "trace" && <Stepper session={session} activity={snapshot.activity} />}
      <Answer session={session} view={view} key={`${snapshot.lesson?.id}/${snapshot.task?.id}`} />
    </section>
  );
}

/** The pane follows whatever was last changed or asked for, until the user chooses another. */
function usePane(view: View): [Pane | null, (pane: Pane) => void] {
  const state = useRef<{ view?: View; pane: Pane | null }>({ pane: "board" });
  const [, redraw] = useState({});
  if (state.current.view !== view) {
    state.current = { view, pane: nextPane(state.current.pane, state.current.view, view) };
  }
  const choose = (pane: Pane): void => {
    state.current.pane = pane;
    redraw({});
  };
  return [state.current.pane === "path" && !view.scene.path ? "board" : state.current.pane, choose];
}

function nextPane(
  pane: Pane | null,
  before: View | undefined,
  { snapshot, scene, replyIsAbout }: View,
): Pane | null {
  const differs = (part: (view: Pick<View, "snapshot" | "scene">) => unknown): boolean =>
    !before || JSON.stringify(part(before)) !== JSON.stringify(part({ snapshot, scene }));

  if (scene.task && differs((view) => [view.snapshot.lesson?.id, view.snapshot.task?.id]))
    return scene.task.about;
  if (snapshot.activity && differs((view) => view.snapshot.activity)) return scene.search ? "graph" : "board";
  if (scene.path && scene.path !== before?.scene.path) return "path";
  const isNewGraph =
    scene.graph?.name !== before?.scene.graph?.name || scene.graph?.picture !== before?.scene.graph?.picture;
  if (scene.graph && (isNewGraph || replyIsAbout === "graph")) return "graph";
  if (replyIsAbout === "board" || differs((view) => view.snapshot.board)) {
    // The Hanoi graph has the board beside it, and marks where that is.
    const isOnTriangle =
      pane === "graph" && scene.graph?.picture && scene.graph.disks === snapshot.board.pegs.flat().length;
    return isOnTriangle && scene.task?.about !== "board" && !scene.solver ? "graph" : "board";
  }
  return before?.scene.task && !scene.task ? "board" : pane;
}
