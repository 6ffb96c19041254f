// The focus goes to the next thing to do.

import { useLayoutEffect, useRef } from "preact/hooks";

/** In order of preference. */
const CONTROLS = [
  ".story.is-open .primary",
  ".card-footer .primary",
  ".stepper .play",
  ".answer :is(input, textarea)",
  ".options button",
  ".pane [data-node][tabindex], .next-steps button",
  "button.peg",
  ".code-editor > div",
];
const TYPED_IN = "input, textarea, .code-editor > div";

function isAvailable(element: Element): boolean {
  return element.getClientRects().length > 0 && !element.matches(":disabled");
}

export function focusNext(): void {
  const all = CONTROLS.flatMap((selector) => [...document.querySelectorAll<HTMLElement>(selector)]);
  const control = all.find(isAvailable);
  // A phone's keyboard would come up over a question that has not been read.
  const isSuitable = control && !(control.matches(TYPED_IN) && matchMedia("(pointer: coarse)").matches);
  const editor = control?.shadowRoot?.querySelector<HTMLElement>(".cm-content");
  const stage = [...document.querySelectorAll<HTMLElement>(".stage")].find(isAvailable);
  stage?.focus({ preventScroll: true });
  if (isSuitable) (editor ?? control).focus({ preventScroll: true });
}

/** When `step` changes, unless the prompt has the focus, and whenever the control that had it has gone. */
export function useNextFocus(step: string, isActive: boolean): void {
  const last = useRef({ step: "", focused: document.activeElement });
  // This runs while rendering, before any control has been taken away.
  last.current.focused = document.activeElement;
  useLayoutEffect(() => {
    const { focused } = last.current;
    const isNewStep = step !== "" && step !== last.current.step;
    last.current.step = step;
    const isLost = focused !== null && focused !== document.body && !isAvailable(focused);
    const isElsewhere = !isLost && document.activeElement?.closest(".prompt, dialog[open]");
    const isReplaced = document.activeElement !== document.body && document.activeElement !== focused;
    if (isActive && ((isNewStep && !isElsewhere) || (isLost && !isReplaced))) focusNext();
  });
}
