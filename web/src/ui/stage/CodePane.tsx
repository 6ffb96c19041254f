import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { warmPython } from "../../python/sandbox";
import type { Session } from "../../state/session";
import { placeOf } from "../../state/typing";
import type { PythonEditor } from "../editor/python";
import { useEditor } from "../editor/use";
import { AS_TYPED } from "../fields";
import { Icon, type IconName } from "../Icon";
import { useUnsent } from "../useUnsent";
import { StillBoard } from "./Board";
import { CodeBuilder } from "./CodeBuilder";
import { keepFocus } from "./focus";
import type { PaneProps } from "./Stage";
import { Versions } from "./Versions";

/** What Python needs most, and a phone's keyboard hides. */
const SIGNS = [":", "(", ")", "[", "]", "=", "+", "-", "*", "<", "'", ",", "_", "{", "}"];
const ACTIONS: [Parameters<PythonEditor["act"]>[0], IconName, string][] = [
  ["indent", "indent", "Indent"],
  ["unindent", "unindent", "Unindent"],
  ["undo", "undo", "Undo the last change"],
];

/** Each has an editor of its own. */
export function documentOf(session: Session, pane: PaneProps<"code">["pane"]): string {
  return JSON.stringify([session.student, placeOf(pane), pane.practice_seed]);
}

/** The student's Python. Once a solution's lines are offered, they take its place until the editor is asked for. */
export function CodePane({ session, pane }: PaneProps<"code">): JSX.Element {
  const [wantsEditor, setWantsEditor] = useUnsent(session, "wants-editor", false);
  const mixed = pane.to_arrange;
  const ways = useRef<HTMLDivElement>(null);
  // On a phone, the question would leave too little room.
  useEffect(() => ways.current?.scrollIntoView({ block: "start" }), [mixed === null, wantsEditor]);
  // `edit` and `recover` ask for the editor.
  const view = session.view.value;
  useEffect(() => void (mixed && view?.replyPane === "code" && setWantsEditor(true)), [view]);
  useEffect(warmPython, []);
  return (
    <div class="pane code-pane">
      {mixed && (
        <div class="tabs" role="group" aria-label="Way to answer" ref={ways}>
          <button type="button" aria-pressed={!wantsEditor} onClick={() => setWantsEditor(false)}>
            Lines
          </button>
          <button type="button" aria-pressed={wantsEditor} onClick={() => setWantsEditor(true)}>
            Editor
          </button>
        </div>
      )}
      {mixed && !wantsEditor ? (
        <CodeBuilder session={session} mixed={mixed} />
      ) : (
        <OwnCode session={session} pane={pane} />
      )}
    </div>
  );
}

/** The editor, with the ways to run what is in it. */
function OwnCode({ session, pane }: PaneProps<"code">): JSX.Element {
  const { line, call: suggested, can_trace_case, can_submit } = pane;
  const form = useRef<HTMLFormElement>(null);
  const [typedCall, setTypedCall] = useUnsent(session, "call", { suggested, text: suggested ?? "" });
  const call = typedCall.suggested === suggested ? typedCall.text : (suggested ?? typedCall.text);
  const document = {
    key: documentOf(session, pane),
    text: session.typing.textOf(pane),
    onChange: (text: string) => session.typeCode(pane, text),
  };
  const { host, editor } = useEditor<PythonEditor>(document, async () => {
    const { makePythonEditor } = await import("../editor/python");
    return (element, opened) => makePythonEditor(element, opened, () => form.current?.requestSubmit());
  });
  useEffect(() => void (editor?.isNew && editor.showLine(line ?? 1)), [editor]);

  const putKeyboardAway = (): void => void (matchMedia("(pointer: coarse)").matches && editor?.blur());
  const send = (command: string): void => {
    putKeyboardAway();
    void session.send(command);
  };
  const submit = (): void => {
    putKeyboardAway();
    void session.answer("submit");
  };
  const sendCall = (command: string): void => {
    if (form.current?.reportValidity()) send(`${command} ${call}`);
  };
  const run = (event: Event): void => {
    event.preventDefault();
    sendCall("call");
  };
  const trace = (): void =>
    can_trace_case && call === suggested ? send("trace case") : sendCall("trace call");
  return (
    <>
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
      {pane.board && <StillBoard pegs={pane.board} label="Now" />}
      <form class="code-run" ref={form} onSubmit={run}>
        <input
          aria-label="Call to try"
          placeholder="A call to try, such as fact(5)"
          required
          value={call}
          {...AS_TYPED}
          onInput={(event) => setTypedCall({ suggested, text: event.currentTarget.value })}
        />
        <Versions session={session} />
        <div class="buttons" onPointerDown={keepFocus}>
          <button class={can_submit ? "" : "primary"}>Try it</button>
          <button type="button" onClick={trace}>
            Step through
          </button>
          {can_submit ? (
            <button type="button" class="primary" onClick={submit}>
              Submit
            </button>
          ) : (
            <button type="button" onClick={() => sendCall("quiz call")}>
              Predict
            </button>
          )}
        </div>
      </form>
    </>
  );
}
