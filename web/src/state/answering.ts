// An answer belongs to the question that was on the screen when it was given.

import type { View } from "../engine/types";
import type { UnsentKey } from "./unsent";

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PIXELS = 30;

export function questionOf(view: View | undefined): string {
  return view?.stage.question_key ?? "";
}

/** Where the fields of the open task, or of free play, keep what has not been sent. */
export function fieldsOf(student: string, view: View | undefined): UnsentKey {
  return [student, "field", view?.snapshot.lesson?.id ?? null, view?.snapshot.task?.id ?? null];
}

let lastTap: MouseEvent | undefined;
let answeringTap: MouseEvent | undefined;

/** Says that the press which is being handled, if there is one, gave an answer. */
export function noteAnswer(): void {
  answeringTap = lastTap;
}

/** By the second tap, the next question's button may be under the finger. */
export function ignoreDoubleTaps(): void {
  const watch = (tap: MouseEvent): void => {
    const isSecond =
      answeringTap !== undefined &&
      tap.timeStamp - answeringTap.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(tap.clientX - answeringTap.clientX, tap.clientY - answeringTap.clientY) < DOUBLE_TAP_PIXELS;
    if (isSecond) {
      tap.preventDefault();
      tap.stopPropagation();
    } else [lastTap, answeringTap] = [tap, undefined];
  };
  window.addEventListener("click", watch, { capture: true });
  const startAfresh = (event: Event): void => {
    const isPress = event instanceof KeyboardEvent && ["Enter", " "].includes(event.key);
    if (!isPress) lastTap = answeringTap = undefined;
  };
  for (const typing of ["keydown", "input"]) window.addEventListener(typing, startAfresh, { capture: true });
}
