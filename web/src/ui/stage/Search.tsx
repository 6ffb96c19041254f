import type { JSX } from "preact";
import { useRef } from "preact/hooks";

import type { Figure, NodeRow, OpenQuestion, SearchLayer } from "../../engine/types";
import { Html } from "../Html";
import { IconButton } from "../Icon";
import { useUnsent } from "../useUnsent";
import { Chips } from "./Chips";
import { Following } from "./Following";
import { FittedPicture } from "./Picture";
import { scaleToFit, useRoom } from "./room";
import type { PaneProps } from "./Stage";

const LAYER_COLOURS = 6;

interface Props extends PaneProps<"search"> {
  asked: Extract<OpenQuestion, { form: "nodes" }> | null;
}

/** BFS or DFS, being stepped through or being run by the student. */
export function Search({ session, pane, asked }: Props): JSX.Element {
  const { figure, rival, code, lists, layers, waiting } = pane;
  const [list, setList] = useUnsent<string[]>(session, "nodes", []);
  const answer = (names: string[]): void => {
    // Order matters, so after a miss it is simplest to press them all again.
    void session.answer((typed) => `answer ${typed.join(" ") || "-"}`, names);
    setList([]);
  };
  const press = (name: string): void => {
    if (!asked?.list) answer([name]);
    else setList(list.includes(name) ? list.filter((other) => other !== name) : [...list, name]);
  };

  return (
    <div class={`pane search ${code ? "has-code" : ""}`}>
      <div class={`search-view ${isWide(figure) ? "" : "lists-beside"}`}>
        {rival ? (
          <Race figures={[figure, rival]} />
        ) : (
          <FittedPicture
            figure={figure}
            selection={{ look: "listed", nodes: list }}
            onNode={asked ? press : undefined}
          />
        )}
        {lists && (
          <Following class="search-lists" label="Neighbours">
            <Html html={lists} />
          </Following>
        )}
      </div>
      <div class="search-state">
        <div class="search-rows">
          {waiting && <Waiting row={waiting} />}
          {layers.length > 0 && <Layers layers={layers} />}
        </div>
        {code && (
          <Following
            class="search-code stage-code"
            label="The code"
            selector="[aria-current]"
            contents={code}
          >
            <Html html={code} />
          </Following>
        )}
      </div>
      {asked?.list && (
        <div class="building" role="status">
          <Chips label={asked.list.list} names={list} />
          <IconButton
            icon="undo"
            label="Take back the last node"
            isUseless={list.length === 0}
            onPress={() => setList(list.slice(0, -1))}
          />
          <button type="button" class="primary" onClick={() => answer(list)}>
            {list.length === 0 ? asked.list.none : "Check"}
          </button>
        </div>
      )}
      {asked && <p class="advice strong">{asked.advice}</p>}
    </div>
  );
}

function isWide({ forms: [form] }: Figure): boolean {
  return form !== undefined && form.width > 1.8 * form.height;
}

/** One above the other, unless side by side they would be larger. */
function Race({ figures }: { figures: [Figure, Figure] }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const { width, height } = useRoom(frame);
  const [form] = figures[0].forms;
  const isAbreast =
    form && scaleToFit(form, { width: width / 2, height }) > scaleToFit(form, { width, height: height / 2 });
  return (
    <div class={`race ${isAbreast ? "abreast" : ""}`} ref={frame}>
      <FittedPicture figure={figures[0]} />
      <FittedPicture figure={figures[1]} />
    </div>
  );
}

/** Its height is fixed, so that the picture does not jump as it grows. */
function Waiting({ row: { label, names, hidden, is_stack } }: { row: NodeRow }): JSX.Element {
  return (
    <Following
      class="waiting-row"
      label="Waiting nodes"
      selector={is_stack ? ".chip:last-child" : ".chips-label"}
      contents={names.join()}
    >
      <Chips label={label} names={names} hidden={hidden} hidesFirst={is_stack} />
    </Following>
  );
}

function Layers({ layers }: { layers: SearchLayer[] }): JSX.Element {
  return (
    <Following
      class="layers"
      label="The layers, and each node's parent"
      selector="li:last-child"
      contents={JSON.stringify(layers.at(-1))}
    >
      <ul>
        <li class="chips-label">Layers</li>
        {layers.map(({ distance, nodes, has_more }) => (
          <li key={distance}>
            <span class={`swatch disk-${distance % LAYER_COLOURS}`}>{distance}</span>
            {nodes.map(([name, parent]) => (
              <span class="parentage" key={name}>
                {" "}
                <strong>{name}</strong>
                {parent && <span class="faint"> from {parent}</span>}
              </span>
            ))}
            {has_more && " …"}
          </li>
        ))}
      </ul>
    </Following>
  );
}
