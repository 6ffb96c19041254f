import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { warmPython } from "../../python/sandbox";
import type { Session } from "../../state/session";
import { placeOf } from "../../state/typing";
import type { PythonEditor } from "../editor/python";
import { useEditor } from "../editor/use";
import { AS_TYPED } from "../fields";
import { Icon, type IconName } from "../Icon";
import { focusNext } from "../next-focus";
import { useUnsent } from "../useUnsent";
import { StillBoard } from "./Board";
import { CodeBuilder } from "./CodeBuilder";
import { keepFocus } from "./focus";
import type { PaneProps } from "./Stage";
import { Versions } from "./Versions";

/** What Python needs most, and a phone's keyboard hides. */
const SIGNS = [": ( ) [ ] = + - * < > !", "' , _ { } #"].map((row) => row.split(" "));
const ACTIONS: [Parameters<PythonEditor["act"]>[0], IconName, string][] = [
  ["indent", "indent", "Indent"],
  ["unindent", "unindent", "Unindent"],
  ["undo", "undo", "Undo the last change"],
  ["redo", "redo", "Redo the last change"],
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
  useEffect(() => {
    if (editor?.isNew) editor.showLine(line ?? 1);
    // It had yet to arrive when the focus was given to the next thing to do.
    if (editor && window.document.activeElement?.matches(".stage")) focusNext();
  }, [editor]);

  const putKeyboardAway = (): void => {
    if (!matchMedia("(pointer: coarse)").matches) return;
    editor?.blur();
    callField.current?.blur();
  };
  const send = (command: string): void => {
    putKeyboardAway();
    void session.send(command);
  };
  const submit = (): void => {
    putKeyboardAway();
    void session.answer("submit");
  };
  // With the keyboard up, the field is out of sight until it is needed.
  const [needsCall, setNeedsCall] = useState(false);
  const callField = useRef<HTMLInputElement>(null);
  useEffect(() => void (needsCall && callField.current?.focus()), [needsCall]);
  const sendCall = (command: string): void => {
    setNeedsCall(!call.trim());
    if (call.trim()) send(`${command} ${call}`);
    else callField.current?.focus();
  };
  const run = (event: Event): void => {
    event.preventDefault();
    sendCall("call");
  };
  const signKey = (sign: string): JSX.Element => (
    <button type="button" key={sign} onClick={() => editor?.type(sign)}>
      {sign}
    </button>
  );
  const trace = (): void =>
    can_trace_case && call === suggested ? send("trace case") : sendCall("trace call");
  return (
    <>
      <div class="code-editor" inert={session.view.value?.is_judged}>
        <div ref={host} />
      </div>
      <div class="code-keys" role="group" aria-label="Keys" onPointerDown={keepFocus}>
        <div class="keys">{SIGNS[0]?.map(signKey)}</div>
        <div class="keys">
          {ACTIONS.map(([action, icon, label]) => (
            <button type="button" key={action} aria-label={label} onClick={() => editor?.act(action)}>
              <Icon name={icon} />
            </button>
          ))}
          {SIGNS[1]?.map(signKey)}
          <button type="button" class="done-key" onClick={() => editor?.blur()}>
            Done
          </button>
        </div>
      </div>
      {pane.board && <StillBoard pegs={pane.board} label="Now" />}
      <form class={`code-run ${needsCall ? "needs-call" : ""}`} ref={form} onSubmit={run}>
        <input
          aria-label="Call to try"
          placeholder="A call to try, such as fact(5)"
          ref={callField}
          value={call}
          {...AS_TYPED}
          onInput={(event) => setTypedCall({ suggested, text: event.currentTarget.value })}
        />
        {needsCall && (
          <p class="advice" role="alert">
            Which call should be tried? Type one here, such as f(3).
          </p>
        )}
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
            !session.view.value?.stage.task && (
              <button type="button" onClick={() => sendCall("quiz call")}>
                Predict
              </button>
            )
          )}
        </div>
      </form>
    </>
  );
}
