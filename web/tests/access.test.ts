// Every screen, on a phone and a desktop, light and dark, and zoomed in.

import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";

import { CORRECTED_FIELDS } from "./support/fields";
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

async function faultsOf(tab: Tab): Promise<string[]> {
  const { violations } = await tab.page.evaluate<axe.AxeResults>(
    "axe.run({ iframes: false, resultTypes: ['violations'] })",
  );
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const found = serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 150)}`));
  return [...found, ...(await tab.page.evaluate<string[]>(CUT_OFF)).map((part) => `cut off: ${part}`)];
}

const DEVICES = [
  { name: "a phone", viewport: PHONE.viewport, colorScheme: "light", hasTouch: true },
  { name: "a dark desktop", viewport: DESKTOP.viewport, colorScheme: "dark", hasTouch: false },
  { name: "a desktop at 200%", viewport: { width: 640, height: 360 }, colorScheme: "light", hasTouch: false },
] as const;

// Loading the page and starting Python take far longer than a scan, so one tab serves, with a new student for each screen.
test("every screen fits, corrects no typing but prose, and has nothing that axe-core finds serious", async () => {
  const tab = await visit();
  await tab.page.evaluate(axe.source);
  const controls = await tab.page.context().newCDPSession(tab.page);
  const become = async ({ viewport, colorScheme, hasTouch }: (typeof DEVICES)[number]) => {
    // A slide fills the screen, and then the window cannot be resized.
    await tab.page.evaluate("document.fullscreenElement && document.exitFullscreen()");
    await controls.send("Emulation.setTouchEmulationEnabled", { enabled: hasTouch });
    await tab.page.setViewportSize(viewport);
    await tab.page.emulateMedia({ colorScheme });
    await tab.page.locator(`[data-theme=${colorScheme}]`).waitFor({ state: "attached" });
    assert.equal(await tab.page.evaluate("matchMedia('(pointer: coarse)').matches"), hasTouch);
  };

  const faults: string[] = [];
  for (const [screen, reach] of Object.entries(SCREENS)) {
    await become(DEVICES[0]);
    await reach(tab);
    faults.push(
      ...(await tab.page.evaluate<string[]>(CORRECTED_FIELDS)).map(
        (field) => `${screen}, corrected: ${field}`,
      ),
    );
    for (const device of DEVICES) {
      await become(device);
      faults.push(...(await faultsOf(tab)).map((fault) => `${screen}, on ${device.name}: ${fault}`));
      const folder = process.env["SCREENSHOTS"];
      if (folder) await tab.page.screenshot({ path: `${folder}/${screen}, ${device.name}.png` });
    }
    await tab.page.keyboard.press("Escape");
    await become(DEVICES[1]);
    await tab.button(/^(Play|Lesson)$/).click();
    await tab.switchTo(`After ${screen}`);
  }
  assert.deepEqual(faults, []);
});
