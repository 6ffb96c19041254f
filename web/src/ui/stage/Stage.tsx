import type { JSX } from "preact";
import { useRef } from "preact/hooks";

import type { Pane, PaneKind, Stage as StageData, View } from "../../engine/types";
import type { Session } from "../../state/session";
import { useFit } from "../fit";
import { Html } from "../Html";
import { Answer } from "./Answer";
import { BoardPane, Solver } from "./BoardPane";
import { CallPane } from "./CallPane";
import { CodePane, documentOf } from "./CodePane";
import { GraphPane, PathPane } from "./GraphPane";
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

/** All that stays in view: the task, its picture, and the controls for answering or stepping. */
export function Stage({ session, view }: { session: Session; view: View }): JSX.Element {
  const { stage, is_judged } = view;
  const { task, tabs, question, stepper, buttons } = stage;
  const frame = useRef<HTMLElement>(null);
  useFit(frame, task && `${stage.question_key} ${stage.focus}`);
  // A task that is set again after its verdict begins with nothing chosen or typed.
  const sitting = useRef({ number: 0, is_judged });
  sitting.current = {
    number: sitting.current.number + Number(sitting.current.is_judged && !is_judged),
    is_judged,
  };
  const classes = ["stage", `shows-${stage.pane.kind}`, is_judged && "is-judged"];
  return (
    <section class={classes.filter(Boolean).join(" ")} aria-label="Stage" tabIndex={-1} ref={frame}>
      {task && (
        <div class="question" key={task.key} tabIndex={0} role="group" aria-label="Question">
          <Html html={task.ask} class="ask" />
          {task.notes && <Html html={task.notes} class="notes" />}
        </div>
      )}
      <fieldset disabled={is_judged} key={sitting.current.number}>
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
      </fieldset>
    </section>
  );
}

function PaneInFocus({
  session,
  stage: { pane, question, task },
}: {
  session: Session;
  stage: StageData;
}): JSX.Element | null {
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
