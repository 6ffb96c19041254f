// Writing, sharing, presenting and printing.

import assert from "node:assert/strict";
import { test } from "node:test";

import { outOfView } from "./support/in-view";
import { fixture, Native } from "./support/native";
import { openTab, visit } from "./support/site";
import type { Tab } from "./support/tab";

const SAMPLE = fixture("stored/lesson-1.md");

async function withLesson(text = SAMPLE) {
  const tab = await visit("#teach");
  await tab.choose("Open", { "sample.md": text });
  await tab.page
    .getByRole("region", { name: "Preview" })
    .getByText("One task of each kind")
    .first()
    .waitFor();
  return tab;
}

test("the preview and the check follow the typing, with each message at its line", async () => {
  const tab = await withLesson(SAMPLE.replace("goal: number 3", "goal: number 4"));
  await tab
    .button(/^Line \d+/)
    .first()
    .click();
  await tab.page.locator(".cm-lint-marker-error").waitFor();

  await tab.page.keyboard.press("ControlOrMeta+a");
  await tab.page.keyboard.insertText("# Fresh\n\n```hanoi\ncount 10\n```\n");
  await tab.sees("The lesson passes its check.");
  await tab.page.getByRole("region", { name: "Preview" }).getByText("1,023").first().waitFor();
  await tab.reload();
  assert.match((await tab.download("Download")).text, /^# Fresh/);
});

test("every lesson is kept in a list, and so are both versions of one that two tabs change", async () => {
  const one = await withLesson();
  const other = await openTab(one.page.context(), "#teach");
  const text = (tab: Tab) => tab.page.getByRole("textbox", { name: "Lesson text" });
  const write = async (tab: Tab, words: string) => {
    await text(tab).press("ControlOrMeta+a");
    await tab.page.keyboard.insertText(words);
  };
  await text(other).waitFor();
  await write(one, "# One");
  await one.page
    .getByRole("region", { name: "Preview" })
    .getByRole("heading", { name: "One", exact: true })
    .waitFor();
  await write(other, "# Other");
  await other.sees("Both versions are under Your lessons");
  await other.choose("Open", { "second.md": "# Second" });
  await other.comesTo(() => text(other).textContent(), "# Second");
  await text(other).press("ControlOrMeta+z");
  await other.reload();

  const kept = [];
  for (let index = 0; index < 3; index += 1) {
    await other.button("Your lessons").click();
    await other.page.locator(".kept-lesson > :first-child").nth(index).click();
    kept.push((await other.download("Download")).text);
  }
  assert.deepEqual(kept, ["# Second", "# Other", "# One"]);
});

test("a lesson outlasts Select all and a key, and a database that fails for a while", async () => {
  const tab = await withLesson();
  await tab.page.getByRole("textbox", { name: "Lesson text" }).press("ControlOrMeta+a");
  await tab.page.keyboard.insertText("x");
  await tab.reload();
  await tab.page.getByRole("textbox", { name: "Lesson text" }).press("End");
  await tab.setStorageBroken(true);
  await tab.page.evaluate("dispatchEvent(new Event('focus'))");
  await tab.sees("not saving your work");
  await tab.page.keyboard.insertText(" and more");
  await tab.setStorageBroken(false);
  await tab.page.getByText("not saving your work").waitFor({ state: "detached" });
  assert.equal((await tab.download("Download")).text, "x and more");

  await tab.button("Your lessons").click();
  await tab.button("Open a copy").click();
  assert.equal((await tab.download("Download")).text, SAMPLE);
});

test("a shared link carries the lesson to a student, whose hand-in the command grades", async () => {
  const teacher = await withLesson();
  await teacher.button("Share").click();
  const link = teacher.page.getByLabel("Link", { exact: true });
  await teacher.comesTo(async () => (await link.inputValue()).includes("#lesson="), true);

  const student = await visit(await link.inputValue());
  await student.reaches("Task 1 of 12");
  await student.type("0 1; 0 2; 1 2");
  const native = new Native({ "sample.md": SAMPLE, "a.json": await student.handIn("Ann") });
  assert.match(native.run(["grade", "--lesson", "sample.md", "a.json"]), /Ann,sample,two-disks,done/);
});

test("a clicker's keys turn the slides, and presenting does none of a student's work", async () => {
  const tab = await withLesson();
  await tab.button("Present").click();
  const slide = async () =>
    Number(/\d+/.exec(await tab.page.getByRole("navigation", { name: "Slides" }).innerText()));
  await tab.comesTo(slide, 1);
  for (const [key, expected] of [
    ["PageDown", 2],
    ["ArrowRight", 3],
    ["PageUp", 2],
  ] as const) {
    await tab.page.keyboard.press(key);
    await tab.comesTo(slide, expected);
  }
  const size = await tab.page
    .locator(".slide-column")
    .last()
    .evaluate((log) => parseFloat(getComputedStyle(log).fontSize));
  assert.ok(size >= 24, `${size}px`);
  await tab.page.keyboard.press("Escape");
  assert.equal(await tab.tasksDone(), 0);
});

test("a slide is shown whole, a solution has its question, and the keys work after a typed command", async () => {
  const code = Array.from({ length: 24 }, (_, line) => `    n += ${line}`).join("\n");
  const paragraphs = Array.from(
    { length: 12 },
    (_, number) => `One task of each kind, ${number}. ${"More words. ".repeat(15)}`,
  );
  const task = "```task\nid: t\nask: Write f.\ngoal: function f\ncase: f(0) -> 276\n```";
  const solution = `\`\`\`python solution\ndef f(n):\n${code}\n    return n\n\`\`\``;
  const tab = await withLesson([...paragraphs, task, solution].join("\n\n"));
  await tab.button("Present").click();
  await tab.page.locator(".slide-text").waitFor();
  const seen: string[] = [];
  while (await tab.page.locator(".slide-text").isVisible()) {
    assert.deepEqual(await outOfView(tab, [".slide-text p"]), []);
    seen.push(...(await tab.page.locator(".slide-text p:visible").allTextContents()));
    await tab.press("Next slide");
  }
  assert.deepEqual(
    seen,
    paragraphs.map((text) => text.trim()),
  );

  await tab.type("show");
  await tab.page.locator(".presenter:focus").waitFor();
  await tab.page.keyboard.press("ArrowRight");
  await tab.page.locator(".slide-question", { hasText: "Write f." }).waitFor();
  assert.deepEqual(await outOfView(tab, [".slide-text .code li"]), []);
  assert.equal(await tab.page.locator(".slide .board").count(), 0);
});

test("the handout is the one that the command writes", async () => {
  const tab = await withLesson();
  await tab.button("Handout").click();
  await tab.page.frameLocator("iframe").getByText("How many pegs are there?").waitFor();
  const [download] = await Promise.all([
    tab.page.waitForEvent("download"),
    tab.page.getByRole("dialog").getByRole("button", { name: "Download" }).click(),
  ]);
  const native = new Native({ "sample.md": SAMPLE });
  native.run(["handout", "sample.md", "-o", "sample.html"]);
  assert.equal(
    Buffer.concat(await (await download.createReadStream()).toArray()).toString(),
    native.read("sample.html"),
  );
});

test("a test has its versions, and none of the prose", async () => {
  const tab = await withLesson(`${SAMPLE}\nThe answer was three.\n`);
  await tab.button("Handout").click();
  const sheet = tab.page.frameLocator("iframe");
  await sheet.getByText("The answer was three.").waitFor();
  await tab.page.getByLabel("As a test").check();
  await tab.page.getByLabel("Versions").fill("3");
  await tab.comesTo(() => sheet.getByText("How many pegs are there?").count(), 3);
  assert.equal(await sheet.getByText("The answer was three.").count(), 0);
});

test("each new lesson has an id of its own", async () => {
  const idOfNew = async () => /^id: .*/m.exec((await (await visit("#teach")).download("Download")).text)?.[0];
  const [one, other] = [await idOfNew(), await idOfNew()];
  assert.match(one ?? "", /^id: my-lesson-[0-9a-f]{6}$/);
  assert.notEqual(one, other);
});
