import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import type { Figure, LiveBoard, Reply } from "../../engine/types";
import { playerOf } from "../../state/player";
import type { Session } from "../../state/session";
import { AS_TYPED } from "../fields";
import { Html } from "../Html";
import { Board } from "./Board";
import { GraphChooser } from "./GraphChooser";
import { MazeDrawing, MazeTools, type Tool } from "./MazeDrawing";
import { FittedPicture } from "./Picture";
import type { PaneProps } from "./Stage";
import { UndoButtons } from "./UndoButtons";

/** Quick enough that even the far corner of the triangle is soon reached. */
const TRAVEL_SPEED = 5;

type Props = PaneProps<"graph">;

export function GraphPane({ session, pane }: Props): JSX.Element {
  const { figure, history, board } = pane;
  const [tool, setTool] = useState<Tool>();
  const toolInUse = pane.is_maze ? tool : undefined;
  return (
    <div class="pane graph-pane">
      {history && (
        <div class="buttons graph-tools">
          {pane.is_maze && <MazeTools session={session} tool={tool} onTool={setTool} />}
          <UndoButtons session={session} of={history} />
        </div>
      )}
      {!figure ? (
        <PathFinder session={session} pane={pane} />
      ) : toolInUse ? (
        <MazeDrawing session={session} figure={figure} tool={toolInUse} />
      ) : board ? (
        <Triangle session={session} figure={figure} board={board} />
      ) : (
        <Explorer session={session} pane={pane} figure={figure} />
      )}
      {pane.is_free && !toolInUse && <GraphChooser session={session} disks={pane.disks} />}
    </div>
  );
}

/** The graph of the board's own positions. */
function Triangle(props: { session: Session; figure: Figure; board: LiveBoard }): JSX.Element {
  const { session, figure, board } = props;
  const frame = session.animation.frame.value;
  const live = frame ? frame.position : board.position;
  const go = (name: string): void =>
    void session.sendWithNames([name], ([typed]) => `animate to ${typed} speed ${TRAVEL_SPEED}`);
  return (
    <>
      <div class="triangle">
        <FittedPicture
          figure={figure}
          selection={{ look: "live", nodes: live ? [live] : [] }}
          onNode={go}
          spreads
        />
        <Board session={session} board={board} />
      </div>
      <p class="advice">Move a disk, or press a position to go there.</p>
    </>
  );
}

/** A graph with nothing being asked of it. */
function Explorer({ session, pane, figure }: Props & { figure: Figure }): JSX.Element {
  const [chosen, setChosen] = useState<string>();
  const svg = figure.forms[0]?.svg;
  useLayoutEffect(() => setChosen(undefined), [svg]);
  const send = (command: string, names: string[]): Promise<Reply | undefined> => {
    setChosen(undefined);
    return session.sendWithNames(names, (typed) => `${command} ${typed.join(" ")}`);
  };
  const ask = (command: string, ...names: string[]): void => void send(command, names);
  const watch = (command: string, ...names: string[]): void =>
    void playerOf(session).watch(send(command, names));

  const press = (name: string): void => {
    if (chosen !== undefined && chosen !== name) ask("path", chosen, name);
    else setChosen(chosen === name ? undefined : name);
  };
  return (
    <>
      <FittedPicture
        figure={figure}
        selection={{ look: "chosen", nodes: chosen === undefined ? [] : [chosen] }}
        onNode={pane.is_free ? press : undefined}
        spreads
      />
      {pane.lists && <Html html={pane.lists} />}
      {pane.is_free && (
        <div class="buttons node-actions" role="status">
          {chosen === undefined && pane.is_maze ? (
            <>
              <button type="button" class="primary" onClick={() => watch("trace bfs", "S", "E")}>
                Watch BFS and DFS
              </button>
              <button type="button" onClick={() => ask("path", "S", "E")}>
                Solve
              </button>
              <button type="button" onClick={() => ask("layers", "S")}>
                Flood
              </button>
            </>
          ) : chosen === undefined ? (
            <p class="advice">Press a node to search from, or two for a path.</p>
          ) : (
            <>
              <button type="button" class="primary" onClick={() => ask("quiz bfs", chosen)}>
                Run BFS yourself
              </button>
              <button type="button" onClick={() => watch("trace bfs", chosen)}>
                Watch BFS
              </button>
              <button type="button" onClick={() => watch("trace dfs", chosen)}>
                Watch DFS
              </button>
              <button type="button" onClick={() => ask("layers", chosen)}>
                Flood
              </button>
            </>
          )}
        </div>
      )}
    </>
  );
}

/** For a graph that is too large to draw whole. */
function PathFinder({ session, pane: { name } }: Props): JSX.Element {
  const submit = (event: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault();
    const names = [...event.currentTarget.querySelectorAll("input")].map((input) => input.value.trim());
    void session.sendWithNames(names, (typed) => `path ${typed.join(" ")}`);
  };
  return (
    <div class="path-finder">
      <h2>{name ? `The graph ${name}` : "The word graph"}</h2>
      <p class="faint">
        It is too large to draw whole. Name two of its nodes, and see a shortest path between them.
      </p>
      <form class="field" onSubmit={submit}>
        <label>
          From
          <input required {...AS_TYPED} placeholder={name ? "" : "cat"} />
        </label>
        <label>
          To
          <input required {...AS_TYPED} placeholder={name ? "" : "banana"} />
        </label>
        <button class="primary">Find a path</button>
      </form>
    </div>
  );
}

export function PathPane({ session, pane }: PaneProps<"path">): JSX.Element {
  const showNeighbours = (name: string): void =>
    void session.sendWithNames([name], ([typed]) => `neighbors ${typed}`);
  return (
    <div class="pane">
      <FittedPicture figure={pane.figure} onNode={showNeighbours} isCaptioned />
    </div>
  );
}
