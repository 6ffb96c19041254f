// The editor for a student's Python.

import { indentLess, indentMore, indentWithTab, redo, undo } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Decoration, EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";

import { lineAt, makeEditor, type Document, type Editor } from "./base";

const ACTIONS = { indent: indentMore, unindent: indentLess, undo, redo };

export interface PythonEditor extends Editor {
  act(action: keyof typeof ACTIONS): void;
  type(text: string): void;
  /** Without taking the focus, which would bring up a phone's keyboard. */
  showLine(line: number): void;
  blur(): void;
}

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--hypothesis)" },
  { tag: tags.function(tags.definition(tags.variableName)), color: "var(--link)", fontWeight: "650" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.number, color: "var(--accent)" },
  { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
]);

/** Left to itself, Chromium gives text that replaces coloured text a `style`, which the page's policy forbids. */
const TYPING_OVER = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

/** Past this many spaces, a hanging line would have no room left. */
const DEEPEST_HANG = 24;

/** What wraps goes further in than its line began, so that it is not taken for a line of its own. */
const HANGING_INDENTS = [
  EditorView.decorations.compute(["doc"], ({ doc }) => {
    const lines = Array.from({ length: doc.lines }, (_, index) => doc.line(index + 1));
    const hang = (text: string): string => `hang-${Math.min(text.search(/\S|$/), DEEPEST_HANG)}`;
    return Decoration.set(lines.map(({ from, text }) => Decoration.line({ class: hang(text) }).range(from)));
  }),
  EditorView.theme(
    Object.fromEntries(
      Array.from({ length: DEEPEST_HANG + 1 }, (_, spaces) => [
        `.cm-line.hang-${spaces}`,
        { paddingLeft: `calc(4px + ${spaces + 2}ch)`, textIndent: `-${spaces + 2}ch` },
      ]),
    ),
  ),
];

export function makePythonEditor(host: HTMLElement, document: Document, onRun: () => void): PythonEditor {
  const run = (): boolean => {
    onRun();
    return true;
  };
  const [view, editor] = makeEditor(host, "Your code", document, [
    pythonLanguage,
    syntaxHighlighting(COLOURS),
    indentUnit.of("    "),
    indentOnInput(),
    bracketMatching(),
    TYPING_OVER,
    EditorView.lineWrapping,
    HANGING_INDENTS,
    // Escape and then Tab still leaves the editor.
    keymap.of([indentWithTab, { key: "Mod-Enter", run }, { key: "Shift-Enter", run }]),
  ]);
  return {
    ...editor,
    act(action) {
      ACTIONS[action](view);
      view.focus();
    },
    type(text) {
      view.dispatch(view.state.replaceSelection(text), { userEvent: "input.type", scrollIntoView: true });
      view.focus();
    },
    showLine(line) {
      const { from, to } = lineAt(view, line);
      view.dispatch({ selection: { anchor: to }, effects: EditorView.scrollIntoView(from, { y: "start" }) });
    },
    blur: () => view.contentDOM.blur(),
  };
}
