// What the lesson editor and the Python editor share. Both are CodeMirror.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { Transaction, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";

export interface Editor {
  setText(text: string): void;
  destroy(): void;
}

const THEME = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--editor-size, 0.9rem)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { background: "var(--sunk)", color: "var(--faint)", border: "none" },
  ".cm-activeLine": { background: "var(--sunk)" },
  ".cm-tooltip": { background: "var(--paper)", border: "1px solid var(--rule)", maxWidth: "30rem" },
});

export function makeEditor(
  host: HTMLElement,
  label: string,
  onChange: (text: string) => void,
  extensions: Extension[],
): [EditorView, Editor] {
  let isBeingSet = false;
  const view = new EditorView({
    // In a shadow root it styles itself without a `style` element, which the page's policy forbids.
    parent: host.shadowRoot ?? host.attachShadow({ mode: "open" }),
    extensions: [
      THEME,
      lineNumbers(),
      ...extensions,
      highlightActiveLine(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      // A dropped file is opened by the page, and not typed into the text.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of(
        (update) => update.docChanged && !isBeingSet && onChange(update.state.doc.toString()),
      ),
    ],
  });
  const setText = (text: string): void => {
    if (text === view.state.doc.toString()) return;
    isBeingSet = true;
    // To undo the first text would leave nothing.
    const annotations = Transaction.addToHistory.of(view.state.doc.length > 0);
    const selection = { anchor: Math.min(view.state.selection.main.head, text.length) };
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text }, selection, annotations });
    isBeingSet = false;
  };
  return [view, { setText, destroy: () => view.destroy() }];
}

export function lineAt(view: EditorView, number: number): { from: number; to: number } {
  return view.state.doc.line(Math.min(number, view.state.doc.lines));
}
