// Work that is half done when a reload, a slip of the hand or another tab comes.

import assert from "node:assert/strict";
import { test } from "node:test";

import { model } from "./support/native";
import { openTab, visit } from "./support/site";

test("a task's editor has its own code and its own undo, which outlasts stepping", async () => {
  const tab = await visit();
  const solution = model("writing", "factorial");
  await tab.type("learn writing; task factorial");
  await tab.write(solution);
  await tab.press("Submit");
  await tab.goOn();
  await tab.comesTo(async () => (await tab.code()).split("\n")[0], "def skip_two(n):");
  const starter = await tab.code();
  for (let presses = 0; presses < 2; presses += 1) await tab.editor.press("ControlOrMeta+z");
  assert.equal(await tab.code(), starter);

  await tab.write("def skip_two(n): return 0");
  await tab.press("Step through");
  await tab.press("Close the trace");
  await tab.editor.press("ControlOrMeta+z");
  assert.equal(await tab.code(), starter);
  await tab.type("task factorial");
  await tab.comesTo(() => tab.code(), solution);

  await tab.write("oops");
  await tab.reload();
  await tab.comesTo(() => tab.code(), "oops");
  await tab.button("Earlier versions").click();
  await tab.press(
    tab.page.getByRole("region", { name: "Version 1" }).filter({ hasText: "passed" }).getByRole("button"),
  );
  await tab.comesTo(() => tab.code(), solution);
});

test("two tabs that write functions at once keep them all", async () => {
  const one = await visit();
  const other = await openTab(one.page.context());
  await Promise.all([one.press("Python"), other.press("Python")]);
  await Promise.all([one.write("def f(): return 1"), other.write("def g(): return 2")]);
  await Promise.all([one.type("edit"), other.type("edit")]);
  await one.type("edit");
  assert.deepEqual((await one.code()).split(/\n+/).sort(), ["def f(): return 1", "def g(): return 2"]);
});

test("a half-ordered proof, a typed answer and the prompt outlast a reload, each with its own question", async () => {
  const tab = await visit();
  await tab.type("learn induction; task enough");
  for (let lines = 0; lines < 2; lines += 1) await tab.press(tab.stage.locator(".options button").first());
  await tab.button("Prompt").click();
  await tab.prompt.fill("half a thou");
  await tab.reload();
  assert.deepEqual(await tab.stage.locator(".placed .letter").allTextContents(), ["a", "b"]);
  assert.equal(await tab.prompt.inputValue(), "half a thou");

  const field = tab.page.getByLabel("Your answer");
  await tab.type("learn counting; task five");
  await field.fill("2 * 15 +");
  await tab.reload();
  assert.equal(await field.inputValue(), "2 * 15 +");
  await tab.type("task rule");
  assert.equal(await field.inputValue(), "");
});

test("a double tap answers one question, however soon the next one comes", async () => {
  const task = (id: string, rest: string) =>
    `\`\`\`task\nid: ${id}\nask: Go.\n${rest}\nsolution: auto\n\`\`\`\n`;
  const choice = "option: Yes\noption: No\ngoal: choice a";
  const tab = await visit();
  await tab.drop({
    "own.md": ["a", "b", "c"].map((id) => task(id, id === "a" ? "goal: number 1" : choice)).join(""),
  });
  await tab.page.getByLabel("Your answer").fill("1");
  await tab.button("Check").evaluate((check: HTMLElement) => [check.click(), check.click()]);
  await tab.reaches("Task 2 of 3");

  const { x, y } = (await tab.stage.locator(".options button").first().boundingBox())!;
  await tab.page.keyboard.press("Shift");
  const controls = await tab.page.context().newCDPSession(tab.page);
  const began = Date.now() / 1000;
  for (const timestamp of [began, began + 0.2]) {
    for (const type of ["mousePressed", "mouseReleased"] as const) {
      const press = { type, timestamp, x: x + 9, y: y + 9, button: "left", clickCount: 1 } as const;
      await controls.send("Input.dispatchMouseEvent", press);
    }
    await tab.sees("Correct!");
    await tab.ready();
  }
  await tab.button("Task 3, open").waitFor();
  assert.deepEqual(await tab.commands(), ["learn own.md", "answer 1", "answer a"]);
});

test("a written answer is there to be mended, and its earlier drafts to be brought back", async () => {
  const tab = await visit();
  await tab.drop({ "own.md": "```task\nid: why\nask: Why?\ngoal: text\n```\n" });
  const field = tab.page.getByLabel("In your own words");
  for (const words of ["first draft", "FINAL"]) {
    await field.fill(words);
    await tab.press("Save");
    await tab.type("task why");
  }
  assert.equal(await field.inputValue(), "FINAL");
  await tab.button("Earlier versions").click();
  await tab.press("Bring back");
  await tab.type("task why");
  assert.equal(await field.inputValue(), "first draft");
});

test("code typed while the database fails outlasts a reload", async () => {
  const tab = await visit();
  await tab.press("Python");
  await tab.setStorageBroken(true);
  const parts = ["def f(): return 1", "def g(): return 2"];
  for (const code of [parts[0]!, parts.join("\n")]) {
    await tab.write(code);
    await tab.type("edit");
  }
  await tab.reload();
  await tab.press("Python");
  await tab.comesTo(async () => (await tab.code()).split(/\n+/), parts);
  assert.equal(await tab.page.evaluate("Object.keys(localStorage).join().includes('code')"), false);
});

test("a draft shows the answer that another tab has saved since, and no version can replace it", async () => {
  const one = await visit();
  await one.drop({ "own.md": "```task\nid: why\nask: Why?\ngoal: text\n```\n" });
  await one.page.getByLabel("In your own words").fill("first dra");
  const other = await openTab(one.page.context());
  await other.type("answer FINAL");
  await one.reload();
  await one.sees("Saved so far: FINAL");
  assert.equal(await one.page.getByLabel("In your own words").inputValue(), "first dra");
  assert.equal(await one.button("Earlier versions").count(), 0);
});

test("Enter pressed twice skips one task", async () => {
  const tab = await visit();
  await tab.type("learn game");
  await tab.button("Skip").focus();
  const controls = await tab.page.context().newCDPSession(tab.page);
  const began = Date.now() / 1000;
  for (const timestamp of [began, began + 0.2]) {
    await controls.send("Input.dispatchKeyEvent", { type: "keyDown", timestamp, key: "Enter", text: "\r" });
    await tab.sees("That puzzle is the Towers of Hanoi.");
    await tab.ready();
  }
  assert.deepEqual(await tab.commands(), ["learn game", "skip"]);
});
