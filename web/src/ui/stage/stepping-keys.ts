// The keys that work the stepper, from wherever the focus is.

import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { presentation } from "../../state/app";
import { playerOf } from "../../state/player";
import type { Session } from "../../state/session";

/** Space is theirs already. */
const PRESSED_BY_SPACE = "button, select, summary, [role=button], [type=checkbox], [type=radio]";

export function useSteppingKeys(session: Session, stepper: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const keyDown = (event: KeyboardEvent): void => {
      const { target, key } = event;
      if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
      if (!(target instanceof Element && stepper.current?.offsetParent) || isTypedIn(target)) return;
      // In a presentation, a clicker's keys turn the slides.
      if (presentation.value && !target.closest(".stage")) return;

      const at = session.view.value?.stage.stepper;
      // A key that is held down would pile up steps faster than they are taken.
      const step = (line: string, isUseless: boolean): void => {
        if (session.isBusy.value ? !event.repeat : !isUseless) void session.send(line);
      };
      if (key === "ArrowRight") step(event.shiftKey ? "step over" : "step", at?.is_done === true);
      else if (key === "ArrowLeft") step("back", at?.event === "0");
      // The next line of a function begins with spaces.
      else if (key !== " " || target.matches(PRESSED_BY_SPACE) || session.view.value?.prompt.awaits) return;
      else if (!event.repeat) playerOf(session).toggle();
      event.preventDefault();
    };
    // The body hears a key after the controls do, and before the presenter does.
    document.body.addEventListener("keydown", keyDown);
    return () => document.body.removeEventListener("keydown", keyDown);
  }, [session]);
}

function isTypedIn(target: Element): boolean {
  const isField = target instanceof HTMLTextAreaElement || target instanceof HTMLInputElement;
  if (isField && target.type !== "range" && target.value !== "") return true;
  return target.closest("dialog, .code-editor") !== null;
}
