import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { Html } from "../Html";
import { IconButton } from "../Icon";
import { useUnsent } from "../useUnsent";
import { Chips } from "./Chips";
import { FittedPicture } from "./Picture";
import type { PaneProps } from "./Stage";

/** A path is pressed node by node, and is sent when it reaches its end. Whether it is a path is for the engine to say. */
export function PathTask({ session, pane: { figure, lists, start, end } }: PaneProps<"route">): JSX.Element {
  const [path, setPath] = useUnsent(session, "path", [start]);
  const [neighbours, setNeighbours] = useState<string[]>([]);
  const last = path.at(-1) ?? start;
  const from = last === end ? start : last;
  useEffect(() => {
    if (!figure) void session.ask("neighbours", from).then((names) => setNeighbours(names ?? []));
  }, [from, figure === null]);

  const press = (name: string): void => {
    // A path that was sent stays in view with its verdict, until the next press begins another.
    const before = last === end && !path.slice(0, -1).includes(name) ? [start] : path;
    // Pressing a node of the path goes back to it.
    const longer = before.includes(name) ? before.slice(0, before.indexOf(name) + 1) : [...before, name];
    setPath(longer);
    if (name === end) void session.answer((typed) => `answer ${typed.join(" -> ")}`, longer);
  };

  return (
    <div class="pane path-task">
      {figure ? (
        <FittedPicture figure={figure} selection={{ look: "chosen", nodes: path }} onNode={press} />
      ) : (
        <div class="next-steps">
          <Chips label={`Next to ${from}`} names={neighbours} onPress={press} />
        </div>
      )}
      {lists && <Html html={lists} />}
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
