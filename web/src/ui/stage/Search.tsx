import type { JSX } from "preact";

import type { Activity, GraphScene, Mark, SearchScene } from "../../engine/types";
import type { Session } from "../../state/session";
import { Html } from "../Html";
import { IconButton } from "../Icon";
import { useUnsent } from "../useUnsent";
import { Chips } from "./Chips";
import { FittedPicture, type NodeMark } from "./Picture";

const LAYER_COLOURS = 6;
const LISTED_LAYERS = 12;
const LISTED_IN_A_LAYER = 12;

const ADVICE = {
  node: "Press the node that is taken next.",
  queue: "Press the new queue's nodes, front first.",
  new: "Take the front node. Press those that join.",
  stack: "Press the stack's nodes, oldest first.",
};

interface Props {
  session: Session;
  graph: GraphScene;
  search: SearchScene;
  activity: Activity;
}

/** BFS or DFS, being stepped through or being run by the student. */
export function Search({ session, graph, search, activity }: Props): JSX.Element {
  const [list, setList] = useUnsent<string[]>(session, "nodes", []);
  const { asks } = activity;
  const asksForList = asks === "queue" || asks === "new" || asks === "stack";

  const answer = (names: string[]): void =>
    void session.answer((typed) => `answer ${typed.join(" ") || "-"}`, names);
  const press = (name: string): void => {
    if (!asksForList) answer([name]);
    else setList(list.includes(name) ? list.filter((other) => other !== name) : [...list, name]);
  };

  // A puzzle comes with its marks already drawn.
  const [panel, rival] = search.panels;
  const marks = new Map(search.marks.map((mark) => [mark.name, panel ? inWords(mark) : markOf(mark)]));
  for (const name of list) {
    const mark = marks.get(name);
    marks.set(name, { ...mark, look: `${mark?.look ?? ""} listed`, meaning: "in your answer" });
  }
  const edges = search.marks.flatMap(({ name, parent }): [string, string][] =>
    parent ? [[parent, name]] : [],
  );
  const noun = activity.subject === "bfs" ? "Queue" : "Stack";
  return (
    <div class="pane search">
      <div class={`search-view ${rival ? "racing" : ""}`}>
        <FittedPicture
          svg={panel ?? graph.picture ?? search.tree ?? ""}
          marks={marks}
          edges={panel ? [] : edges}
          onNode={asks ? press : undefined}
        />
        {rival && <FittedPicture svg={rival} />}
        {search.code && !rival && <Html html={search.code} class="search-code" />}
      </div>
      {graph.lists && <Html html={graph.lists} />}
      {activity.subject === "bfs" && !panel && <Layers marks={search.marks} />}
      {search.waiting && (
        <Chips
          label={asksForList && asks !== "new" ? `${noun} was` : noun}
          names={search.waiting}
          hidden={search.waiting_count - search.waiting.length}
        />
      )}
      {asksForList && (
        <div class="building" role="status">
          <Chips label={asks === "new" ? "Joining" : `${noun} now`} names={list} />
          <IconButton
            icon="undo"
            label="Take back the last node"
            isUseless={list.length === 0}
            onPress={() => setList(list.slice(0, -1))}
          />
          <button type="button" class="primary" onClick={() => answer(list)}>
            {asks === "new" && list.length === 0 ? "Nobody joins" : "Check"}
          </button>
        </div>
      )}
      {(asksForList || asks === "node") && <p class="advice strong">{ADVICE[asks]}</p>}
    </div>
  );
}

function markOf({ state, distance, parent }: Mark): NodeMark {
  const layer = distance === null ? "seen" : `layer disk-${distance % LAYER_COLOURS}`;
  const meaning = [state, distance !== null && `distance ${distance}`, parent && `from ${parent}`]
    .filter(Boolean)
    .join(", ");
  return { look: `${layer} ${state}`, badge: distance?.toString(), meaning };
}

function inWords(mark: Mark): NodeMark {
  return { look: "", meaning: markOf(mark).meaning };
}

function Layers({ marks }: { marks: Mark[] }): JSX.Element {
  const layers: Mark[][] = [];
  for (const mark of marks) (layers[mark.distance ?? 0] ??= []).push(mark);
  return (
    <ul class="layers" aria-label="The layers, and each node's parent" tabIndex={0}>
      <li class="chips-label">Layers</li>
      {[...layers.entries()].slice(-LISTED_LAYERS).map(([distance, layer]) => (
        <li key={distance}>
          <span class={`swatch disk-${distance % LAYER_COLOURS}`}>{distance}</span>
          {layer.slice(0, LISTED_IN_A_LAYER).map(({ name, parent }) => (
            <span class="parentage" key={name}>
              {" "}
              <strong>{name}</strong>
              {parent && <span class="faint"> from {parent}</span>}
            </span>
          ))}
          {layer.length > LISTED_IN_A_LAYER && " …"}
        </li>
      ))}
    </ul>
  );
}
