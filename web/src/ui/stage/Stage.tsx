import type { JSX } from "preact";

import type { Pane, PaneKind, Snapshot, Stage as StageData } from "../../engine/types";
import type { Session } from "../../state/session";
import { Html } from "../Html";
import { Answer } from "./Answer";
import { BoardPane, Solver } from "./BoardPane";
import { CallPane } from "./CallPane";
import { CodePane, documentOf } from "./CodePane";
import { GraphPane, PathPane } from "./GraphPane";
import { LessonBar } from "./LessonBar";
import { LessonEnd } from "./LessonEnd";
import { PathTask } from "./PathTask";
import { ProofPane } from "./ProofPane";
import { Search } from "./Search";
import { Stepper } from "./Stepper";
import { AskedFigure, TaskFigure } from "./TaskFigure";

const LABELS: Record<PaneKind, string> = {
  task: "Task",
  board: "Board",
  graph: "Graph",
  path: "Path",
  code: "Python",
  call: "Run",
  proof: "Proof",
};

export interface PaneProps<Kind extends Pane["kind"]> {
  session: Session;
  pane: Extract<Pane, { kind: Kind }>;
}

interface Props {
  session: Session;
  stage: StageData;
  snapshot: Snapshot;
}

/** All that stays in view: the task, its picture, and the controls for answering or stepping. */
export function Stage({ session, stage, snapshot }: Props): JSX.Element {
  const { task, tabs, question, stepper, buttons } = stage;
  const { lesson } = snapshot;
  return (
    <section class="stage" aria-label="Stage" tabIndex={-1}>
      {lesson && !lesson.slides && <LessonBar session={session} lesson={lesson} task={snapshot.task} />}
      {lesson && stage.is_lesson_over && (
        <LessonEnd session={session} course={snapshot.lessons} lesson={lesson} />
      )}
      {task?.ask && <Html html={task.ask} class="ask" key={task.key} />}
      {task && stage.focus !== "task" && <AskedFigure task={task} />}
      {tabs.length > 0 && (
        <div class="tabs" role="group" aria-label="Picture">
          {tabs.map((tab) => (
            <button
              type="button"
              key={tab}
              aria-pressed={tab === stage.focus}
              onClick={() => void session.showPane(tab)}
            >
              {LABELS[tab]}
            </button>
          ))}
        </div>
      )}
      <PaneInFocus session={session} stage={stage} />
      {stepper && <Stepper session={session} stepper={stepper} />}
      {question && <Answer session={session} question={question} key={`answer ${task?.key}`} />}
      {buttons.length > 0 && (
        <div class="answer">
          <div class="buttons">
            {buttons.map(({ label, command }) => (
              <button type="button" key={label} onClick={() => void session.send(command)}>
                {label}
              </button>
            ))}
          </div>
        </div>
      )}
    </section>
  );
}

function PaneInFocus({
  session,
  stage: { pane, question, task },
}: Omit<Props, "snapshot">): JSX.Element | null {
  switch (pane.kind) {
    case "task":
      return <TaskFigure session={session} pane={pane} />;
    case "board":
      return <BoardPane session={session} pane={pane} />;
    case "solver":
      return <Solver session={session} pane={pane} />;
    case "graph":
      return <GraphPane session={session} pane={pane} />;
    case "route":
      return <PathTask session={session} pane={pane} key={task?.key} />;
    case "search":
      return <Search session={session} pane={pane} asked={question?.form === "nodes" ? question : null} />;
    case "path":
      return <PathPane session={session} pane={pane} />;
    case "code":
      return <CodePane session={session} pane={pane} key={documentOf(session, pane)} />;
    case "call":
      return <CallPane session={session} pane={pane} />;
    case "proof":
      return (
        <ProofPane
          session={session}
          pane={pane}
          asked={question?.form === "proof_line" ? question : null}
          key={task?.key}
        />
      );
  }
}
