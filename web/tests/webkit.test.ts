// A shorter run, in the engine of Safari and of every browser on an iPhone.

import assert from "node:assert/strict";
import { after, test, type TestContext } from "node:test";
import { pathToFileURL } from "node:url";

import { serve } from "../scripts/serve";
import { CORRECTED_FIELDS } from "./support/fields";
import { WebKit } from "./support/webkit";

const browser = await WebKit.launch();
after(() => browser.close());

/** Each port has a storage of its own. */
async function visit(t: TestContext, link = "") {
  const host = await serve("dist");
  t.after(() => host.close());
  await browser.open(host.address + link);
  return host;
}

test("in WebKit, a task is played, and outlasts a reload with the host gone", async (t) => {
  const host = await visit(t, "#learn=game");
  await browser.sees("Task 1 of 8");
  for (const peg of [0, 1]) await browser.press(`Peg ${peg}`);
  await browser.until(`document.querySelector("[aria-label^='Peg 1']").ariaLabel.endsWith("0")`);
  for (const peg of "0212") await browser.press(`Peg ${peg}`);
  await browser.sees("Correct!");

  await browser.until("navigator.serviceWorker.controller?.state === 'activated'");
  host.close();
  await browser.reload();
  await browser.press("Leave the lesson");
  await browser.sees("done 1 of");
});

test("in WebKit, a formula is set as mathematics, and Python runs in a frame with no storage", async (t) => {
  await visit(t);
  await browser.type("define S(0) = 0, S(n) = S(n-1) + n; prove S(n) = n(n+1)/2");
  const [above, below] = await browser.until<DOMRect[]>(
    `[...document.querySelector(".stage mfrac").children].map((part) => part.getBoundingClientRect().toJSON())`,
  );
  assert.ok(above!.height > 0 && above!.bottom <= below!.top, "A fraction is stacked.");
  await browser.type("stop");

  assert.match(await browser.type("call sum(range(10))"), /returns 45/);
  assert.match(await browser.type("call __import__('js').indexedDB.open('hanoi')"), /SecurityError/);
  await browser.press("Python");
  await browser.until(`document.querySelector(".code-editor > div").shadowRoot.querySelector(".cm-line")`);
  assert.deepEqual(await browser.evaluate(CORRECTED_FIELDS), []);
});

test("in WebKit, hanoi.html finds a path and checks a lesson", async () => {
  await browser.open(pathToFileURL("dist/hanoi.html").href);
  assert.match(await browser.type("path Jewish Jamaican"), /3 steps/);
  await browser.press("Teach");
  await browser.sees("The lesson passes its check.");
});
