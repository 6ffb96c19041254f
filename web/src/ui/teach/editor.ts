// The lesson editor: CodeMirror, with `check`'s messages at their lines.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";

import type { Problem } from "../../state/desk";

export interface Editor {
  setText(text: string): void;
  setProblems(problems: Problem[]): void;
  goToLine(line: number): void;
  destroy(): void;
}

const THEME = EditorView.theme({
  "&": { height: "100%", fontSize: "0.9rem" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { background: "var(--sunk)", color: "var(--faint)", border: "none" },
  ".cm-activeLine": { background: "var(--sunk)" },
  ".cm-tooltip": { background: "var(--paper)", border: "1px solid var(--rule)", maxWidth: "30rem" },
});

export interface Listeners {
  onChange: (text: string) => void;
  /** With how far down it is, from 0 to 1. */
  onScroll: (share: number) => void;
}

export function makeEditor(host: HTMLElement, { onChange, onScroll }: Listeners): Editor {
  let isBeingSet = false;
  const view = new EditorView({
    // In a shadow root it styles itself without a `style` element, which the page's policy forbids.
    parent: host.shadowRoot ?? host.attachShadow({ mode: "open" }),
    extensions: [
      THEME,
      lineNumbers(),
      lintGutter(),
      highlightActiveLine(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Lesson text", tabindex: "0" }),
      // A dropped file is opened by the page, and not typed into the text.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of(
        (update) => update.docChanged && !isBeingSet && onChange(update.state.doc.toString()),
      ),
    ],
  });
  const { scrollDOM: scroller } = view;
  scroller.addEventListener("scroll", () =>
    onScroll(scroller.scrollTop / (scroller.scrollHeight - scroller.clientHeight)),
  );
  const lineAt = (number: number): { from: number; to: number } =>
    view.state.doc.line(Math.min(number, view.state.doc.lines));
  return {
    setText(text) {
      if (text === view.state.doc.toString()) return;
      isBeingSet = true;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
      isBeingSet = false;
    },
    setProblems(problems) {
      const diagnostic = ({ line = 1, severity, message }: Problem): Diagnostic => {
        const { from, to } = lineAt(line);
        return { from, to, severity, message };
      };
      view.dispatch(setDiagnostics(view.state, problems.map(diagnostic)));
    },
    goToLine(line) {
      const anchor = lineAt(line).from;
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
      view.focus();
    },
    destroy: () => view.destroy(),
  };
}
