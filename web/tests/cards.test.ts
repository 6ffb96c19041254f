// Going through a lesson. Rust's tests cut it into cards, and word them.

import assert from "node:assert/strict";
import { test } from "node:test";

import { newProfile, openTab, PHONE, visit } from "./support/site";
import type { Tab } from "./support/tab";

async function winFirstTask(tab: Tab) {
  for (const [from, to] of ["01", "02", "12"]) await tab.move(from!, to!);
}

function focused(tab: Tab): Promise<string> {
  return tab.page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent");
}

test("the course begins with a move, and a win keeps its tower until Continue, even over a reload", async () => {
  const tab = await visit("", PHONE);
  await tab.press("Start the course");
  await tab.button("Peg 2, empty, the goal").waitFor();
  assert.equal(await tab.prompt.isVisible(), false);
  await winFirstTask(tab);
  await tab.reload();
  await tab.sees("Correct!");
  assert.equal(await tab.position(), "- - 01");

  await tab.button("Continue").dblclick();
  await tab.ready();
  await tab.sees("That puzzle is the Towers of Hanoi.");
  await tab.pressAgain("Back");
  assert.equal(await tab.position(), "01 - -");
  await tab.pressAgain("Next");
  await tab.sees("That puzzle is the Towers of Hanoi.");
});

test("a wrong option stays marked beside its reason, and a dot opens a task with its story", async () => {
  const tab = await visit("#learn=bfs", PHONE);
  await tab.press(/^Task 3/);
  await tab.sees("With a million nodes and no picture");
  await tab.press("Go to the task");
  await tab.press(/Take F, the newest/);
  await tab.sees("F leads to G, and G to H.");
  assert.match((await tab.stage.locator(".tried").textContent()) ?? "", /Take F, the newest/);
  await tab.pressAgain("Try again");
  assert.equal(await tab.page.locator(".tried, .remark").count(), 0);
});

test("a lesson's end says what was learnt and what is next, and the lesson can be read again", async () => {
  const tab = await visit("", PHONE);
  await tab.openTask("game", "five-first");
  await tab.press("Skip");
  await tab.sees("What you found");
  await tab.button("Next: Recursion").waitFor();
  await tab.pressAgain("Read again");
  await tab.sees("Move both disks");
});

test("by keyboard, the focus is on the next thing to do, and the prompt is one press away", async () => {
  const tab = await visit("#learn=game");
  const press = async (key: string) => {
    await tab.page.keyboard.press(key);
    await tab.ready();
  };
  assert.match(await focused(tab), /^Peg 0/);
  for (const key of "010212") await press(key);
  assert.equal(await focused(tab), "Continue");
  while ((await focused(tab)) === "Continue") for (const key of ["Shift", "Enter"]) await press(key);
  assert.match(await focused(tab), /From peg/);
  assert.match(
    (await tab.page.locator(".lesson > [role=status]").textContent()) ?? "",
    /Which moves do the rules/,
  );

  await press("/");
  await tab.page.keyboard.type("task big-moment\n");
  await tab.sees("How many disks are on pegs");
  await press("Escape");
  assert.deepEqual([await focused(tab), await tab.prompt.isVisible()], ["Your answer", false]);
});

test("pasted lines go on from task to task, as they do in a terminal", async () => {
  const tab = await visit();
  await tab.type("learn game\n0 1\n0 2\n1 2\nskip\n0 2");
  await tab.button("Task 2, skipped").waitFor();
  assert.equal(await tab.position(), "12 - 0");
});

test("in free play, one key leads from the prompt to the board", async () => {
  const tab = await visit();
  await tab.prompt.press("Escape");
  assert.match(await focused(tab), /^Peg 0/);
});

test("Python is fetched as a lesson that needs it begins, unless the browser asks to save data", async () => {
  for (const saveData of [false, true]) {
    const profile = await newProfile({ ...PHONE, serviceWorkers: "block" });
    await profile.addInitScript(
      `Object.defineProperty(navigator, "connection", { value: { saveData: ${saveData} } })`,
    );
    const fetched: string[] = [];
    profile.on("request", (request) => /python-\w+\.bin/.test(request.url()) && fetched.push(request.url()));
    const tab = await openTab(profile, "#learn=game");
    await winFirstTask(tab);
    assert.equal(fetched.length, 0);
    await tab.type("learn writing");
    await tab.goOn();
    await tab.comesTo(async () => fetched.length, saveData ? 0 : 1);
  }
});

test("a lesson that needs the word graph waits for it, with progress", async () => {
  const profile = await newProfile({ ...PHONE, serviceWorkers: "block" });
  let letThrough = () => {};
  const held = new Promise<void>((resolve) => (letThrough = resolve));
  await profile.route(/words-\w+\.bin/, (route) => held.then(() => route.continue()));
  const tab = await openTab(profile, "#course");
  await tab.page.locator(".lesson-card", { hasText: /words/i }).first().click();
  await tab.button("Continue").click();
  await tab.page.getByRole("progressbar", { name: "Getting the word graph" }).waitFor();
  letThrough();
  await tab.ready();
  await tab.sees(/from rabbit to keyboard/);
});
