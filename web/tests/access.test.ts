// Every screen, on a phone and a desktop, light and dark, and zoomed in.

import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";

import { SCREENS } from "./support/screens";
import { DESKTOP, PHONE, visit } from "./support/site";
import type { Tab } from "./support/tab";

/** What runs off the side of the window, and is in nothing that scrolls that way. */
const CUT_OFF = `[...document.querySelectorAll("#app :is(button, input, textarea, p, td, svg)")].filter((part) => {
  const { left, right, width } = part.getBoundingClientRect();
  for (let outer = part; outer; outer = outer.parentElement) {
    if (getComputedStyle(outer).overflowX === "auto") return false;
  }
  return width > 1 && (left < -1 || right > innerWidth + 1);
}).map((part) => part.outerHTML.slice(0, 100))`;

async function assertUsable(tab: Tab) {
  await tab.page.evaluate(axe.source);
  const { violations } = await tab.page.evaluate<axe.AxeResults>(
    "axe.run({ iframes: false, resultTypes: ['violations'] })",
  );
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 150)}`)),
    [],
  );
  assert.deepEqual(await tab.page.evaluate(CUT_OFF), []);
}

for (const [screen, reach] of Object.entries(SCREENS)) {
  test(`${screen} fits on a phone, light, and axe-core finds nothing serious`, async () => {
    const tab = await visit("", { ...PHONE, colorScheme: "light" });
    await reach(tab);
    await assertUsable(tab);
  });

  test(`${screen} does too on a desktop, dark, and then light at 200%`, async () => {
    const tab = await visit("", { ...DESKTOP, colorScheme: "dark" });
    await reach(tab);
    await assertUsable(tab);
    await tab.page.emulateMedia({ colorScheme: "light" });
    // A slide fills the screen, and then the window cannot be resized.
    await tab.page.evaluate("document.fullscreenElement && document.exitFullscreen()");
    await tab.page.setViewportSize({ width: 640, height: 360 });
    await tab.page.locator("[data-theme=light]").waitFor({ state: "attached" });
    await assertUsable(tab);
  });
}
