import type { JSX } from "preact";

import type { OpenQuestion, SearchLayer } from "../../engine/types";
import { Html } from "../Html";
import { IconButton } from "../Icon";
import { useUnsent } from "../useUnsent";
import { Chips } from "./Chips";
import { FittedPicture } from "./Picture";
import type { PaneProps } from "./Stage";

const LAYER_COLOURS = 6;

interface Props extends PaneProps<"search"> {
  asked: Extract<OpenQuestion, { form: "nodes" }> | null;
}

/** BFS or DFS, being stepped through or being run by the student. */
export function Search({ session, pane, asked }: Props): JSX.Element {
  const { figure, rival, code, lists, layers, waiting } = pane;
  const [list, setList] = useUnsent<string[]>(session, "nodes", []);
  const answer = (names: string[]): void =>
    void session.answer((typed) => `answer ${typed.join(" ") || "-"}`, names);
  const press = (name: string): void => {
    if (!asked?.list) answer([name]);
    else setList(list.includes(name) ? list.filter((other) => other !== name) : [...list, name]);
  };

  return (
    <div class="pane search">
      <div class={`search-view ${rival ? "racing" : ""}`}>
        <FittedPicture
          figure={figure}
          selection={{ look: "listed", nodes: list }}
          onNode={asked ? press : undefined}
        />
        {rival && <FittedPicture figure={rival} />}
        {code && <Html html={code} class="search-code" />}
      </div>
      {lists && <Html html={lists} />}
      {layers.length > 0 && <Layers layers={layers} />}
      {waiting && <Chips {...waiting} />}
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

function Layers({ layers }: { layers: SearchLayer[] }): JSX.Element {
  return (
    <ul class="layers" aria-label="The layers, and each node's parent" tabIndex={0}>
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
  );
}
