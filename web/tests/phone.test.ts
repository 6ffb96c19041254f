// Tasks on a small phone, with its keyboard down and up.

import assert from "node:assert/strict";
import { test } from "node:test";

import { answer, ANSWERS } from "./support/answers";
import { outOfView } from "./support/in-view";
import { newProfile, openTab, PHONE, visit } from "./support/site";
import type { Tab } from "./support/tab";

const FIELD = [".entry-field textarea", ".entry-field .primary"];
const EDITOR = [".code-editor", ".code-run .primary"];

/** Text is fitted to its room a frame after that changes. */
async function resize(tab: Tab, height: number) {
  await tab.page.setViewportSize({ width: 360, height });
  await tab.comesTo(() => tab.page.locator(".app").evaluate((app) => app.clientHeight), height);
  await tab.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
}

async function withKeyboard<T>(tab: Tab, look: () => Promise<T>): Promise<T> {
  await tab.page.getByLabel("Your answer").or(tab.editor).focus();
  await resize(tab, 330);
  const seen = await look();
  await resize(tab, 640);
  return seen;
}

async function sameGraphs() {
  const profile = await newProfile(PHONE);
  await profile.addInitScript("crypto.getRandomValues = (numbers) => numbers.fill(1)");
  return openTab(profile);
}

/** One of each kind of goal, with what it is answered by, and for one that is typed, a wrong answer that leaves it open. */
const KINDS: [lesson: string, task: string, input: string[], wrong?: string][] = [
  ["game", "two", [".pane button.peg"]],
  ["game", "four-clear", [".pane button.peg", ".board.still"]],
  ["game", "legal", [".options button"]],
  ["game", "big-moment", FIELD, "1, ("],
  ["recursion", "climb", [".pane button.peg", ".handful"]],
  ["recursion", "mend", FIELD, "move(a, b)"],
  ["recursion", "predict", ["button.peg"]],
  ["counting", "five", FIELD, "lots"],
  ["induction", "enough", [".line-builder li"]],
  ["bfs", "by-eye", [".fitted", ".building"]],
  ["bfs", "lists", [".fitted", ...FIELD], "{"],
  ["bfs", "whose-turn", [".options button"]],
  ["bfs", "run-bfs", [".fitted", ".building"]],
  ["bfs", "how-far", [".only-lists", ...FIELD], "("],
  ["bfs", "long-way", FIELD, "A-B"],
  ["words", "rabbit", [".next-steps", ".building"]],
  ["writing", "skip-two", EDITOR, ""],
  ["proving", "odd-numbers", [".proof-so-far", ...FIELD], "7"],
  ["proving", "find-it", FIELD, "n"],
  ["proving", "refute", FIELD, "1"],
];

test("each kind of task has its question, its input and its verdict in view", async () => {
  const tab = await sameGraphs();
  const hidden: string[] = [];
  for (const [lesson, id, input, wrong] of KINDS) {
    const look = async (moment: string, selectors: string[]) =>
      hidden.push(...(await outOfView(tab, selectors)).map((selector) => `${id}, ${moment}: ${selector}`));
    await tab.openTask(lesson, id);
    if (input === EDITOR) await tab.editor.waitFor();
    await look("as it opens", [".ask", ...input, ".card-footer button"]);

    if (wrong !== undefined) {
      if (wrong) await tab.page.getByLabel("Your answer").fill(wrong);
      await tab.pressAgain(wrong ? "Check" : "Submit");
      await look("after a miss", [".ask", ...input, ".remark"]);
      await withKeyboard(tab, async () => {
        const question = id === "odd-numbers" ? ".bearings" : ".ask";
        const keys = (await tab.stage.locator(".keys").count()) > 0 ? [".keys button"] : [];
        const controls = input.filter((selector) => selector !== ".proof-so-far");
        await look("with the keyboard up", [question, ...controls, ...keys, ".remark"]);
        const others = tab.page.locator(".top, .lesson-bar, .card-footer, .log, .prompt form");
        assert.equal(await others.filter({ visible: true }).count(), 0, id);
      });
    }

    await answer(tab, lesson, id);
    // What was answered stays. What it was answered with may go.
    const judged =
      id === "odd-numbers"
        ? [".proof-so-far"]
        : input.filter((selector) => !/primary|handful|next-steps|building/.test(selector));
    await look("once it is right", [".ask", ...judged, ".is-win .verdict", ".card-footer .primary"]);
  }
  assert.deepEqual(hidden, []);
});

test("every field of the course has its whole question in view with the keyboard up", async () => {
  const tab = await sameGraphs();
  const hidden: string[] = [];
  let fields = 0;
  for (const [lesson, tasks] of Object.entries(ANSWERS)) {
    for (const { task } of tasks.filter(({ typed }) => /^(answer|try|guess)/.test(typed))) {
      await tab.openTask(lesson, task);
      if (!(await tab.page.getByLabel("Your answer").isVisible())) continue;
      fields += 1;
      const question = (await tab.stage.locator(".bearings").count()) > 0 ? ".bearings" : ".ask";
      const found = await withKeyboard(tab, () => outOfView(tab, [question, ...FIELD]));
      hidden.push(...found.map((selector) => `${lesson} ${task}: ${selector}`));
    }
  }
  assert.ok(fields > 40);
  assert.deepEqual(hidden, []);
});

test("a question that has room is not shrunk while it slides in", async () => {
  const tab = await visit("", { ...PHONE, reducedMotion: "no-preference" });
  await tab.openTask("counting", "five");
  assert.equal(await tab.stage.evaluate((stage) => stage.style.getPropertyValue("--fit")), "1");
});

test("the app keeps to the part of the window that the keyboard leaves, even where the window keeps its size", async () => {
  const tab = await visit("", PHONE);
  await tab.openTask("counting", "five");
  await tab.page.getByLabel("Your answer").focus();
  await tab.page.evaluate(`
    Object.defineProperties(visualViewport, { height: { value: 330 }, offsetTop: { value: 120 } });
    visualViewport.dispatchEvent(new Event("resize"))`);
  const app = await tab.page.locator(".app").boundingBox();
  assert.deepEqual([app?.y, app?.height], [120, 330]);
  assert.equal(await tab.button("Skip").isVisible(), false);
});

test("an answer is given by the keys alone, and one that mends something starts filled in", async () => {
  const tab = await visit("", PHONE);
  await tab.openTask("proving", "odd-numbers");
  for (const key of ["7", "Rub out", "1", "Check"]) await tab.button(key).tap();
  await tab.sees("Right.");
  await tab.openTask("recursion", "mend");
  assert.match(
    await tab.page.getByLabel("Your answer").inputValue(),
    /^helper\(m-1, a, b\), .*helper\(m-1, c, b\)$/,
  );
});

test("the editor has its keys, wraps a long line, and in free play asks for the call that it lacks", async () => {
  const tab = await visit("", PHONE);
  await tab.press("Python");
  const code = `def f(n):\n    return n * 2  # ${"a long comment ".repeat(5)}\nif 1 `;
  await tab.write(code);
  await resize(tab, 330);
  for (const key of [">", "!", "#", "Undo the last change", "Redo the last change"])
    await tab.button(key).tap();
  assert.equal(await tab.code(), `${code}>!#`);
  assert.ok(await tab.page.locator(".cm-scroller").evaluate((part) => part.scrollWidth <= part.clientWidth));
  await tab.write("def f(n):\n    return n * 2");

  await tab.button("Try it").tap();
  await tab.sees("Which call should be tried?");
  await tab.page.locator("[aria-label='Call to try']:focus").fill("f(21)");
  await tab.editor.focus();
  await tab.button("Try it").tap();
  await tab.sees("42");
  await tab.editor.focus();
  await tab.button("Done").tap();
  await tab.prompt.waitFor();
});

test("a finger puts scrambled lines in order", async () => {
  const tab = await visit("", PHONE);
  await tab.openTask("induction", "enough");
  for (const letter of "ec")
    await tab.stage.locator(`.options button:has(.letter:text-is("${letter}"))`).tap();
  const middle = async (letter: string) => {
    const { x, y, width, height } = (await tab.button(new RegExp(`^Move line ${letter}`)).boundingBox())!;
    return { x: x + width / 2, y: y + height / 2 };
  };
  const [from, to, finger] = [
    await middle("c"),
    await middle("e"),
    await tab.page.context().newCDPSession(tab.page),
  ];
  await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
  await finger.send("Input.dispatchTouchEvent", {
    type: "touchMove",
    touchPoints: [{ ...to, y: to.y - 10 }],
  });
  await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await tab.comesTo(() => tab.stage.locator(".placed .letter").allTextContents(), ["c", "e"]);
});

test("a verdict on code leaves the editor and Submit in view, even under code that is given", async () => {
  const tab = await visit("", PHONE);
  await tab.openTask("cost", "merge-sort");
  await tab.write("def merge_sort(items):\n    return merge_sort(items)");
  await tab.press("Submit");
  assert.deepEqual(await outOfView(tab, [...EDITOR, ".remark"]), []);
});
