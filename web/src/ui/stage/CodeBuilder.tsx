import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { LinesToArrange } from "../../engine/types";
import type { Session } from "../../state/session";
import { IconButton } from "../Icon";
import { useUnsent } from "../useUnsent";
import { letterOf, LineBuilder, withLineAt } from "./LineBuilder";

interface PlacedLine {
  line: number;
  depth: number;
}

/** Lines to put in order and indent. A phone has no room for buttons on each, so one set acts on the chosen line. */
export function CodeBuilder({ session, mixed }: { session: Session; mixed: LinesToArrange }): JSX.Element {
  const [stored, setCode] = useUnsent<PlacedLine[]>(session, "lines", []);
  // The lesson may have changed since they were stored.
  const code = stored.filter(({ line }) => line < mixed.lines.length);
  const [pressed, setPressed] = useState<number>();
  const chosen = code.find(({ line }) => line === pressed) ?? code.at(-1);
  const index = chosen ? code.indexOf(chosen) : -1;
  const depthOf = (wanted: number): number | undefined => code.find(({ line }) => line === wanted)?.depth;
  const order = code.map(({ line }) => line);

  const reorder = (lines: number[], moved?: number): void => {
    setCode(lines.map((line) => ({ line, depth: depthOf(line) ?? code.at(-1)?.depth ?? 0 })));
    setPressed(moved);
  };
  const indent = (line: number, levels: number): void => {
    const depth = Math.min(Math.max((depthOf(line) ?? 0) + levels, 0), mixed.lines.length);
    setCode(code.map((placed) => (placed.line === line ? { line, depth } : placed)));
    setPressed(line);
  };
  const move = (line: number, places: number): void => reorder(withLineAt(order, line, index + places), line);
  const check = (): void =>
    void session.answer(
      `answer ${code.map(({ line, depth }) => ">".repeat(depth) + letterOf(line)).join(" ")}`,
    );

  const chosenButton = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (pressed !== undefined) chosenButton.current?.scrollIntoView({ block: "nearest" });
  }, [pressed, index, chosen?.depth]);

  const tool = (
    action: (line: number) => void,
    isPossible = true,
  ): { onPress: () => void; isUseless: boolean } => ({
    onPress: () => chosen && action(chosen.line),
    isUseless: !chosen || !isPossible,
  });
  return (
    <>
      <LineBuilder
        product="code"
        advice={`Press a line to add it. ${mixed.advice}`}
        count={mixed.lines.length}
        order={order}
        onChange={reorder}
        onSideways={indent}
        drawChoice={(line) => <code>{mixed.lines[line]}</code>}
        drawPlaced={(line) => (
          <button
            type="button"
            class="code-line"
            ref={line === chosen?.line ? chosenButton : null}
            aria-pressed={line === chosen?.line}
            onClick={() => setPressed(line)}
          >
            <span class="line-letter">{letterOf(line)}</span>
            {Array.from({ length: depthOf(line) ?? 0 }, (_, level) => (
              <span class="indent" key={level} />
            ))}
            <code>{mixed.lines[line]}</code>
            <span class="spoken">, indented by {depthOf(line)}</span>
          </button>
        )}
      />
      <div class="line-tools" role="group" aria-label="For the chosen line">
        <IconButton
          icon="unindent"
          label="Unindent"
          {...tool((line) => indent(line, -1), chosen?.depth !== 0)}
        />
        <IconButton icon="indent" label="Indent" {...tool((line) => indent(line, 1))} />
        <IconButton icon="up" label="Move up" {...tool((line) => move(line, -1), index > 0)} />
        <IconButton
          icon="down"
          label="Move down"
          {...tool((line) => move(line, 1), index < code.length - 1)}
        />
        <IconButton
          icon="bin"
          label="Take out"
          {...tool((line) => reorder(order.filter((other) => other !== line)))}
        />
        <button type="button" class="primary" disabled={!chosen} onClick={check}>
          Submit
        </button>
      </div>
    </>
  );
}
