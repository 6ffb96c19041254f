import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { warmPython } from "../../python/sandbox";
import type { PythonEditor } from "../editor/python";
import { useEditor } from "../editor/use";
import { Icon, type IconName } from "../Icon";
import { StillBoard } from "./Board";
import { keepFocus } from "./focus";
import type { StageProps } from "./Stage";

/** What Python needs most, and a phone's keyboard hides. */
const SIGNS = [":", "(", ")", "[", "]", "=", "+", "-", "*", "<", "'", ",", "_", "{", "}"];
const ACTIONS: [Parameters<PythonEditor["act"]>[0], IconName, string][] = [
  ["indent", "indent", "Indent"],
  ["unindent", "unindent", "Unindent"],
  ["undo", "undo", "Undo the last change"],
];

/** The student's Python, with the ways to run it. */
export function CodePane({ session, view: { snapshot, scene } }: StageProps): JSX.Element {
  const { source, line, call: suggested, can_trace_case } = scene.code;
  const isTask = snapshot.task?.form === "code";
  const form = useRef<HTMLFormElement>(null);
  const [call, setCall] = useState(suggested ?? "");
  const { host, editor } = useEditor<PythonEditor>(session.unsavedCode.value ?? source, async (element) => {
    const { makePythonEditor } = await import("../editor/python");
    return makePythonEditor(
      element,
      (text) => session.typeCode(text),
      () => form.current?.requestSubmit(),
    );
  });
  useLayoutEffect(() => setCall(suggested ?? call), [suggested]);
  useEffect(() => editor?.showLine(line ?? 1), [editor, snapshot.task?.id]);
  useEffect(warmPython, []);

  const hasMoved = isTask && snapshot.board.moves_made !== "0";
  const send = (command: string): void => {
    if (matchMedia("(pointer: coarse)").matches) editor?.blur();
    void session.send(command);
  };
  /** In a task, each run of a solver starts from the same board. */
  const sendCall = (command: string): void => {
    if (form.current?.reportValidity()) send(`${hasMoved ? "reset; " : ""}${command} ${call}`);
  };
  const run = (event: Event): void => {
    event.preventDefault();
    sendCall("call");
  };
  const trace = (): void =>
    can_trace_case && call === suggested ? send("trace case") : sendCall("trace call");
  return (
    <div class="pane code-pane">
      <div class="code-editor">
        <div ref={host} />
      </div>
      <div class="code-keys" role="group" aria-label="Keys" onPointerDown={keepFocus}>
        {ACTIONS.map(([action, icon, label]) => (
          <button type="button" key={action} aria-label={label} onClick={() => editor?.act(action)}>
            <Icon name={icon} />
          </button>
        ))}
        {SIGNS.map((sign) => (
          <button type="button" key={sign} onClick={() => editor?.type(sign)}>
            {sign}
          </button>
        ))}
      </div>
      {hasMoved && <StillBoard pegs={snapshot.board.pegs} label="Now" />}
      <form class="code-run" ref={form} onSubmit={run}>
        <input
          aria-label="Call to try"
          placeholder="A call to try, such as fact(5)"
          required
          value={call}
          autocapitalize="off"
          autocomplete="off"
          spellcheck={false}
          onInput={(event) => setCall(event.currentTarget.value)}
        />
        <div class="buttons" onPointerDown={keepFocus}>
          <button class={isTask ? "" : "primary"}>Try it</button>
          <button type="button" onClick={trace}>
            Step through
          </button>
          {isTask ? (
            <button type="button" class="primary" onClick={() => send("submit")}>
              Submit
            </button>
          ) : (
            <button type="button" onClick={() => sendCall("quiz call")}>
              Predict
            </button>
          )}
        </div>
      </form>
    </div>
  );
}
