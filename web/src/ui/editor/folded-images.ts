// An embedded image is thousands of lines of base64, so the editor shows a label in its place.

import { StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, WidgetType, type DecorationSet } from "@codemirror/view";

const OPENING = ";base64,";
const LONG_LINE = 500;

class Label extends WidgetType {
  toDOM(): HTMLElement {
    return Object.assign(document.createElement("span"), { className: "faint", textContent: "(image data)" });
  }
}

const FOLD = Decoration.replace({ widget: new Label() });

function folds(text: Text): DecorationSet {
  const found = [];
  let offset = 0;
  for (const line of text.iterLines()) {
    const after = line.length > LONG_LINE ? line.split(OPENING) : [];
    let from = offset + (after.shift()?.length ?? 0);
    for (const piece of after) {
      from += OPENING.length;
      const length = `${piece} `.search(/[^\w+/=]/);
      if (length > 0) found.push(FOLD.range(from, from + length));
      from += piece.length;
    }
    offset += line.length + 1;
  }
  return Decoration.set(found);
}

export const foldedImages = StateField.define<DecorationSet>({
  create: ({ doc }) => folds(doc),
  update: (earlier, { docChanged, newDoc }) => (docChanged ? folds(newDoc) : earlier),
  provide: (field) => [
    EditorView.decorations.from(field),
    EditorView.atomicRanges.of(({ state }) => state.field(field)),
  ],
});
