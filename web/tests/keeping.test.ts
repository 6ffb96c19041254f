// Work is never lost: not to a reload, a second tab, a stop, a crash or refused storage.

import assert from "node:assert/strict";
import { test } from "node:test";

import { fixture, Native } from "./support/native";
import { newProfile, openTab, visit } from "./support/site";

const FIRST_TASK = "learn game; 0 1; 0 2; 1 2";
const FOUR_FROM_THREE = "use 3 0 1; 0 2; use 3 1 2";
const THREE_DISKS = "0 2; 0 1; 2 1; 0 2; 1 0; 1 2; 0 2";

test("a reload brings back the task, the board, the transcript and the history", async () => {
  const tab = await visit();
  await tab.type(`${FIRST_TASK}; skip`);
  await tab.goOn();
  await tab.move(0, 2);
  await tab.reload();
  await tab.reaches("Task 3 of 8");
  assert.equal(await tab.position(), "12 - 0");
  assert.equal((await tab.commands()).at(-1), "move 0 2");
  await tab.button("Prompt").click();
  await tab.prompt.press("ArrowUp");
  assert.equal(await tab.prompt.inputValue(), `${FIRST_TASK}; skip`);
});

test("work outlasts the crash of its tab", async () => {
  const tab = await visit();
  await tab.type(FIRST_TASK);
  const controls = await tab.page.context().newCDPSession(tab.page);
  controls.send("Page.crash").catch(() => undefined);
  await tab.page.waitForEvent("crash");
  assert.equal(await (await openTab(tab.page.context())).tasksDone(), 1);
});

test("work done at once in two tabs is all kept", async () => {
  const one = await visit();
  const other = await openTab(one.page.context());
  await Promise.all([one.type(FIRST_TASK), other.type(`learn recursion; ${FOUR_FROM_THREE}`)]);
  await Promise.all([one.goOn(), other.goOn()]);
  await Promise.all([
    one.type(`skip; ${THREE_DISKS}`),
    other.type("task write-helper; try helper(m-1, a, c), move(a, b), helper(m-1, c, b)"),
  ]);
  assert.equal(await (await openTab(one.page.context())).tasksDone(), 4);
  assert.match(
    new Native({ "a.json": await one.handIn("Ann") }).run(["grade", "a.json"]),
    /recursion,four-from-three,done/,
  );
});

test("students who share a machine each have their own work", async () => {
  const tab = await visit();
  await tab.switchTo("Ann");
  await tab.type(FIRST_TASK);
  await tab.switchTo("Ben");
  assert.equal(await tab.tasksDone(), 0);
  await tab.switchTo("ann");
  await tab.reload();
  assert.equal(await tab.tasksDone(), 1);
});

test("with storage refused, a student is told once, and can work and hand in", async () => {
  const profile = await newProfile();
  await profile.addInitScript(`for (const name of ["indexedDB", "sessionStorage", "caches"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("Refused.", "SecurityError"); } });
  }`);
  const tab = await openTab(profile);
  await tab.sees("not saving your work");
  await tab.press("Dismiss");
  await tab.type(FIRST_TASK);
  await tab.type("leave");
  assert.match(await tab.type("path cat dog"), /shortest path/);
  assert.match(
    new Native({ "a.json": await tab.handIn("Ann") }).run(["grade", "a.json"]),
    /Ann,game,two,done/,
  );
  assert.equal(await tab.page.getByText("not saving your work").count(), 0);
});

test("hand-ins move both ways between the page and the command", async () => {
  const native = new Native();
  native.run([], `learn recursion\n${FOUR_FROM_THREE}\n`);
  native.run(["handin", "--name", "Ann", "-o", "ann.json"]);

  const tab = await visit();
  await tab.type(FIRST_TASK);
  await tab.button("Course").click();
  await tab.choose("Restore from a hand-in", { "ann.json": native.read("ann.json") });
  await tab.press(/^Both are mine/);
  await tab.sees("Restored the work of Ann on 1 task");

  const elsewhere = new Native({ "both.json": await tab.handIn("Ann") });
  assert.equal(JSON.parse(elsewhere.run(["restore", "both.json", "--json"])).done, 2);
});

test("saved games move both ways too", async () => {
  const tab = await visit();
  await tab.drop({ "old.json": fixture("stored/save-1.json") });
  await tab.sees(/18,446,744,073,709,551,615/);
  await tab.type("new 3; move 0 1; save mine.json");
  const { text } = await tab.download("Download mine.json");
  assert.equal(
    JSON.parse(new Native({ "a.json": text }).run(["--json", "-c", "load a.json"])).position,
    "12 0 -",
  );
});

test("long work shows its progress, and is stopped without losing the game", async () => {
  const tab = await visit();
  await tab.move(0, 1);
  await tab.prompt.fill("diameter");
  await tab.prompt.press("Enter");
  await tab.page.locator('progress[aria-label="Working"][value]').waitFor();
  await tab.sees(/the diameter is \d+ to .* left/);
  await tab.press("Stop");
  await tab.sees("Stopped. Your game is as it was before.");
  await tab.press("Undo");
  assert.equal(await tab.position(), "012 - -");
});

test("Stop pressed again, while the game is being brought back, does not lose it", async () => {
  const tab = await visit();
  await tab.type("move 0 1; graph words");
  for (const pauseMs of [0, 10, 30, 80, 200]) {
    await tab.prompt.fill("diameter");
    await tab.prompt.press("Enter");
    await tab.button("Stop").evaluate((stop: HTMLElement, pause) => {
      stop.click();
      return new Promise((isDone) => setTimeout(() => isDone(stop.isConnected && stop.click()), pause));
    }, pauseMs);
    await tab.ready();
    assert.match(await tab.type("show"), /1 move made/);
  }
  await tab.reload();
  assert.match(await tab.type("show"), /1 move made/);
});

test("a game that needs the word graph, when that cannot be had, is set aside and not saved over", async () => {
  const profile = await newProfile({ serviceWorkers: "block" });
  await profile.addInitScript(`Object.defineProperty(window, "caches", { value: undefined })`);
  const tab = await openTab(profile);
  await tab.type("move 0 1; graph words");
  await profile.route("**/words-*", (route) => route.abort());
  await tab.reload();
  await tab.type("new 5");
  await profile.unrouteAll();
  await tab.reload();
  await tab.press("Bring it back");
  await tab.comesTo(async () => /1 move made/.test(await tab.type("show")), true);
  await tab.press("Bring it back");
  await tab.comesTo(() => tab.position(), "01234 - -");
  await tab.switchTo("Ben");
  assert.equal(await tab.page.locator(".notice").count(), 0);
});

/** Holds back the answer to each `indexedDB.open`, until `letStorageOpen` is called. */
const SLOW_STORAGE = `{
  const isLetOpen = new Promise((resolve) => (window.letStorageOpen = resolve));
  const listen = IDBOpenDBRequest.prototype.addEventListener;
  IDBOpenDBRequest.prototype.addEventListener = function (type, listener) {
    listen.call(this, type, type === "success" ? (event) => isLetOpen.then(() => listener(event)) : listener);
  };
}`;

test("storage that opens late gets the work done meanwhile, and loses none that it had", async () => {
  const tab = await visit();
  await tab.type(`${FIRST_TASK}; leave; new 5; move 0 1`);
  await tab.page.addInitScript(
    `if (!sessionStorage.wasSlow) { sessionStorage.wasSlow = 1; ${SLOW_STORAGE} }`,
  );
  await tab.reload();
  await tab.sees("not saving your work");
  await tab.type(`learn recursion; ${FOUR_FROM_THREE}`);
  await tab.page.evaluate("letStorageOpen()");
  await tab.page.getByText("not saving your work").waitFor({ state: "detached" });
  await tab.reload();
  await tab.press("Bring it back");
  await tab.comesTo(() => tab.position(), "1234 0 -");
  assert.equal(await tab.tasksDone(), 2);
});

test("work done as the guest, for want of storage, is offered to the last student", async () => {
  const first = await visit();
  await first.switchTo("Ann");
  await first.page.context().addInitScript(SLOW_STORAGE);
  const tab = await openTab(first.page.context());
  await tab.type(FIRST_TASK);
  await tab.page.evaluate("letStorageOpen()");
  await tab.press("I am Ann");
  await tab.isWorkingAs("Ann");
  assert.equal(await tab.tasksDone(), 1);
});

test("a connection that is closed is opened again without a word, and lasting storage is asked for", async () => {
  const profile = await newProfile();
  await profile.addInitScript(`
    if (navigator.storage) navigator.storage.persist = async () => (window.hasAsked = true);
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...rest) {
      window.connection = this;
      return transaction.apply(this, rest);
    };`);
  const tab = await openTab(profile);
  await tab.page.evaluate("connection.close()");
  await tab.type(FIRST_TASK);
  assert.equal(await tab.page.locator(".notice").count(), 0);
  assert.equal(await tab.page.evaluate("hasAsked"), true);
  assert.equal(await (await openTab(profile)).tasksDone(), 1);
});

test("a game or a maze that a button or a stray paste has replaced comes back with Undo", async () => {
  const tab = await visit();
  await tab.move(0, 1);
  for (const button of ["One disk more", "One disk fewer", "Reset"]) {
    await tab.press(button);
    await tab.press("Undo");
    assert.equal(await tab.position(), "12 0 -");
  }
  await tab.type("graph maze 5 7; maze clear; maze wall r1c3 r2c3");
  const paste = `{
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "see,you");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }`;
  for (const replace of [() => tab.press("Maze"), () => tab.press("Clear"), () => tab.page.evaluate(paste)]) {
    const cells = () => tab.stage.locator("[data-node]").count();
    await replace();
    await tab.comesTo(async () => (await cells()) === 13, false);
    await tab.press("Undo");
    assert.equal(await cells(), 13);
  }
  assert.match(await tab.type("show"), /1 move made/);
});

test("a worker that dies is restarted, and that is said", async () => {
  const tab = await visit();
  await tab.type(`${FIRST_TASK}; skip; move 0 2`);
  await tab.page.workers()[0]!.evaluate("void setTimeout(() => close())");
  await tab.sees("has been restarted");
  await tab.move(0, 1);
  assert.equal(await tab.position(), "2 1 0");
  await tab.reaches("Task 3 of 8");
});
