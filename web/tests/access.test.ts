// Every screen, on a phone and a desktop, light and dark, and zoomed in.

import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";

import { SCREENS } from "./support/screens";
import { DESKTOP, PHONE, visit } from "./support/site";

const DEVICES = {
  "a phone, light": { ...PHONE, colorScheme: "light" },
  "a desktop, dark": { ...DESKTOP, colorScheme: "dark" },
  "a desktop at 200%": { viewport: { width: 640, height: 360 }, deviceScaleFactor: 2 },
} as const;

/** What runs off the side of the window, and is in nothing that scrolls that way. */
const CUT_OFF = `[...document.querySelectorAll("#app :is(button, input, textarea, p, td, svg)")].filter((part) => {
  const { left, right, width } = part.getBoundingClientRect();
  for (let outer = part; outer; outer = outer.parentElement) {
    if (getComputedStyle(outer).overflowX === "auto") return false;
  }
  return width > 1 && (left < -1 || right > innerWidth + 1);
}).map((part) => part.outerHTML.slice(0, 100))`;

for (const [device, options] of Object.entries(DEVICES)) {
  for (const [screen, reach] of Object.entries(SCREENS)) {
    test(`${screen} fits on ${device}, and axe-core finds nothing serious`, async () => {
      const tab = await visit("", options);
      await reach(tab);
      await tab.page.evaluate(axe.source);
      const { violations } = await tab.page.evaluate<axe.AxeResults>("axe.run({ iframes: false })");
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      assert.deepEqual(
        serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 150)}`)),
        [],
      );
      assert.deepEqual(await tab.page.evaluate(CUT_OFF), []);
    });
  }
}
