import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { GraphScene } from "../../engine/types";
import type { Session } from "../../state/session";
import { Html } from "../Html";
import { IconButton } from "../Icon";
import { useUnsent } from "../useUnsent";
import { Chips } from "./Chips";
import { FittedPicture, type NodeMark } from "./Picture";

interface Props {
  session: Session;
  graph: GraphScene;
  ends: [string, string];
}

/** A path is pressed node by node, and is sent when it reaches its end. Whether it is a path is for the engine to say. */
export function PathTask({ session, graph, ends: [start, end] }: Props): JSX.Element {
  const [path, setPath] = useUnsent(session, "path", [start]);
  const [neighbours, setNeighbours] = useState<string[]>([]);
  const last = path.at(-1) ?? start;
  useEffect(() => {
    if (!graph.picture) void session.ask("neighbours", last).then((names) => setNeighbours(names ?? []));
  }, [last, graph.picture]);

  const press = (name: string): void => {
    // Pressing a node of the path goes back to it.
    const longer = path.includes(name) ? path.slice(0, path.indexOf(name) + 1) : [...path, name];
    setPath(name === end ? [start] : longer);
    if (name === end) void session.answer((typed) => `answer ${typed.join(" -> ")}`, longer);
  };

  const marks = new Map<string, NodeMark>([[end, { look: "target", meaning: "the end" }]]);
  for (const [index, name] of path.entries())
    marks.set(name, { look: "current", meaning: `step ${index} of your path` });
  const edges = path.slice(1).map((name, index): [string, string] => [path[index] ?? "", name]);
  return (
    <div class="pane">
      {graph.picture ? (
        <FittedPicture svg={graph.picture} marks={marks} edges={edges} onNode={press} />
      ) : (
        <div class="next-steps">
          <Chips label={`Next to ${last}`} names={neighbours} onPress={press} />
        </div>
      )}
      {graph.lists && <Html html={graph.lists} />}
      <div class="building" role="status">
        <Chips label="Your path" names={path} />
        <IconButton
          icon="undo"
          label="Take back the last node"
          isUseless={path.length === 1}
          onPress={() => setPath(path.slice(0, -1))}
        />
        <button type="button" onClick={() => void session.answer("answer none")}>
          No path
        </button>
      </div>
      <p class="advice">Press each node in turn, as far as {end}.</p>
    </div>
  );
}
