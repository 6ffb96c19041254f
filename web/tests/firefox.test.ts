// A shorter run, in a second engine.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { launchFirefox } from "../scripts/browser";
import { serve } from "../scripts/serve";
import { Tab } from "./support/tab";

const [browser, host] = await Promise.all([launchFirefox(), serve("dist")]);
after(async () => {
  await browser.close();
  host.close();
});

async function visit(address: string) {
  const tab = new Tab(await browser.newPage());
  await tab.page.goto(address);
  await tab.ready();
  return tab;
}

test("in Firefox, a task is played by pressing and dragging, and outlasts a reload", async () => {
  const tab = await visit(`${host.address}#learn=game`);
  await tab.reaches("Task 1 of 8");
  await tab.move(0, 1);
  await tab.peg(0).dragTo(tab.peg(2), { steps: 4 });
  await tab.comesTo(() => tab.position(), "- 0 1");
  await tab.move(1, 2);
  await tab.reload();
  assert.equal(await tab.tasksDone(), 1);
});

test("in Firefox, the word graph arrives, and long work is stopped", async () => {
  const tab = await visit(host.address);
  assert.match(await tab.type("move 0 1; path Jewish Jamaican"), /3 steps/);
  await tab.prompt.fill("diameter");
  await tab.prompt.press("Enter");
  await tab.press("Stop");
  await tab.press("Board");
  assert.equal(await tab.position(), "12 0 -");
});

test("in Firefox, hanoi.html checks and presents a lesson", async () => {
  const tab = await visit(pathToFileURL("dist/hanoi.html").href);
  await tab.button("Teach").click();
  await tab.sees("The lesson passes its check.");
  await tab.page.getByRole("textbox", { name: "Lesson text" }).waitFor();
  await tab.button("Present").click();
  await tab.sees("1 / 5");
});

test("in Firefox, Python runs, is stopped by the clock, and has no storage", async () => {
  const tab = await visit(host.address);
  assert.match(await tab.type("def down(n): return n and down(n - 1)\ncall down(900)"), /returns 0/);
  assert.match(await tab.type("call 9**9**9"), /4 seconds/);
  assert.match(await tab.type("call __import__('js').indexedDB.open('hanoi')"), /SecurityError/);
});
