// Whether something can be seen with no scrolling.

import type { Tab } from "./tab";

/** Those of the selectors that match nothing on show, or something whose top or bottom is hidden or covered. */
export function outOfView(tab: Tab, selectors: string[]): Promise<string[]> {
  return tab.page.evaluate(`${JSON.stringify(selectors)}.filter((selector) => {
    const shown = [...document.querySelectorAll(selector)].filter((part) => part.getClientRects().length > 0);
    const isInView = (part) => {
      const { left, right, top, bottom } = part.getBoundingClientRect();
      const isSeenAt = (y) => {
        const found = document.elementFromPoint((left + right) / 2, y);
        return found && (part.contains(found) || (found.contains(part) && (part.inert || getComputedStyle(part).pointerEvents === "none")));
      };
      return left >= -1 && right <= innerWidth + 1 && isSeenAt(top + 3) && isSeenAt(bottom - 3);
    };
    return shown.length === 0 || !shown.every(isInView);
  })`);
}
