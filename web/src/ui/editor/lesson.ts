// The lesson editor, with `check`'s messages at their lines.

import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { EditorView } from "@codemirror/view";

import type { Problem } from "../../state/instructor-tools";
import { lineAt, makeEditor, type Document, type Editor } from "./base";
import { foldedImages } from "./folded-images";

export interface LessonEditor extends Editor {
  setProblems(problems: Problem[]): void;
  goToLine(line: number): void;
}

/** `onScroll` is given how far down it is, from 0 to 1. */
export function makeLessonEditor(
  host: HTMLElement,
  document: Document,
  onScroll: (share: number) => void,
): LessonEditor {
  const [view, editor] = makeEditor(host, "Lesson text", document, [
    lintGutter(),
    EditorView.lineWrapping,
    foldedImages,
  ]);
  const { scrollDOM: scroller } = view;
  scroller.addEventListener("scroll", () =>
    onScroll(scroller.scrollTop / (scroller.scrollHeight - scroller.clientHeight)),
  );
  return {
    ...editor,
    setProblems(problems) {
      const diagnostic = ({ line = 1, severity, message }: Problem): Diagnostic => {
        const { from, to } = lineAt(view, line);
        return { from, to, severity, message };
      };
      view.dispatch(setDiagnostics(view.state, problems.map(diagnostic)));
    },
    goToLine(line) {
      const anchor = lineAt(view, line).from;
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
      view.focus();
    },
  };
}
