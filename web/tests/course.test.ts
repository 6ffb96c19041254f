// Each way of answering that the course has, by pressing. Rust's tests finish the whole course.

import assert from "node:assert/strict";
import { test } from "node:test";

import { fixture, Native } from "./support/native";
import { DESKTOP, newProfile, openTab, PHONE, visit } from "./support/site";
import type { Tab } from "./support/tab";

const ANSWERS: Record<string, { task: string; typed: string }[]> = JSON.parse(fixture("course-answers.json"));

async function isShowing(tab: Tab, selector: string) {
  return (await tab.stage.locator(selector).count()) > 0;
}

async function pressOption(tab: Tab, letter: string) {
  await tab.pressAgain(tab.stage.locator(`.options button:has(.letter:text-is("${letter}"))`));
}

async function pressPath(tab: Tab, names: string[]) {
  const isDrawn = await isShowing(tab, "[data-node]");
  // A position is typed with slashes and drawn with spaces, but the jugs' states keep theirs.
  const node = (name: string) => tab.node(name).or(tab.node(name.replaceAll("/", " ")));
  for (const name of names.slice(1)) await tab.press(isDrawn ? node(name) : name);
}

async function submit(tab: Tab, code: string) {
  await tab.write(code);
  await tab.press("Submit");
}

async function give(tab: Tab, line: string) {
  const [verb, ...words] = line.split(" ");
  const answer = words.join(" ");
  if (verb === "move") return tab.move(words[0]!, words[1]!);
  if (!["answer", "try", "guess"].includes(verb!)) return tab.type(line);

  if (await isShowing(tab, ".proof-builder, .several")) {
    for (const letter of words) await pressOption(tab, letter);
    return tab.press("Check");
  }
  if (await isShowing(tab, ".options")) return pressOption(tab, answer);
  if (await isShowing(tab, "input")) {
    await tab.page.getByLabel("Your answer").fill(answer);
    return tab.press("Check");
  }
  if (await isShowing(tab, ".board")) return tab.move(words[0]!, words[1]!);
  if (await isShowing(tab, ".search")) {
    const isList = await isShowing(tab, ".building");
    for (const name of words.filter((word) => word !== "-")) await tab.pressAgain(tab.node(name));
    return isList && tab.pressAgain(/^(Check|Nobody joins)$/);
  }
  return answer === "none" ? tab.press("No path") : pressPath(tab, answer.replaceAll('"', "").split(" -> "));
}

/** By lesson. */
const TRIED: Record<string, string[]> = {
  game: ["two", "legal", "four-clear", "big-moment"],
  recursion: ["write-helper", "predict"],
  bfs: ["by-eye", "lists", "whose-turn", "run-bfs", "run-dfs"],
  induction: ["enough"],
  searching: ["find-path", "words"],
  words: ["rabbit"],
  puzzles: ["flood", "knight", "measure"],
  triangle: ["walk"],
  proving: ["odd-numbers", "find-formula", "refute"],
};

for (const [device, options, half] of [
  ["phone", PHONE, 0],
  ["desktop", DESKTOP, 1],
] as const) {
  test(`tasks of each kind are done on a ${device}, and the command grades them`, async () => {
    const profile = await newProfile(options);
    // The answers are for the random graphs of this seed.
    await profile.addInitScript("crypto.getRandomValues = (numbers) => numbers.fill(1)");
    const tab = await openTab(profile);
    const lessons = Object.entries(TRIED).filter((_, index) => index % 2 === half);
    for (const [lesson, ids] of lessons) {
      await tab.type(`learn ${lesson}`);
      for (const id of ids) {
        const { typed } = ANSWERS[lesson]!.find(({ task }) => task === id)!;
        await tab.type(`task ${id}`);
        if (await tab.button(/^Go to task/).isVisible()) await tab.press(/^Go to task/);
        if (typed.endsWith("submit")) await submit(tab, typed.replace(/submit$/, ""));
        else if (await isShowing(tab, ".code-pane")) await tab.press("Try it");
        else for (const line of typed.split(/\n|; /)) await give(tab, line);
      }
    }
    assert.equal(await tab.page.locator(".log .output:not(.lesson-text) > .error").count(), 0);
    const tasks = lessons.flatMap(([lesson, ids]) => ids.map((id) => `${lesson},${id}`));
    assert.equal(await tab.tasksDone(), tasks.length);
    const grades = new Native({ "ann.json": await tab.handIn("Ann") }).run(["grade", "ann.json"]);
    for (const task of tasks) assert.ok(grades.includes(`Ann,${task},done,`), task);
  });
}

test("the list of lessons has every lesson that has answers here", async () => {
  const tab = await visit("#course");
  assert.equal(await tab.page.locator(".lesson-card").count(), Object.keys(ANSWERS).length);
  await tab.press(/Start here/);
  assert.deepEqual(await tab.commands(), ["learn game"]);
});

test("hint, retry and skip are buttons", async () => {
  const tab = await visit("#learn=game");
  await tab.press("Hint");
  await tab.move(0, 2);
  await tab.press("Retry");
  assert.equal(await tab.position(), "01 - -");
  await tab.press("Skip");
  await tab.button("Task 1, skipped").waitFor();
  assert.deepEqual(await tab.commands(), ["learn game", "hint", "move 0 2", "retry", "skip"]);
});

test("the lines of a proof are put in order by keys and by dragging", async () => {
  const tab = await visit();
  await tab.type("learn induction; task enough");
  for (const letter of "ecgda") await pressOption(tab, letter);
  const grip = (letter: string) => tab.button(new RegExp(`^Move line ${letter}`));
  await grip("c").press("ArrowUp");
  await grip("a").dragTo(grip("d"), { steps: 4, targetPosition: { x: 5, y: 2 } });
  await tab.press("Check");
  assert.match(await tab.reply(), /^answer c e g a dCorrect/);
});
