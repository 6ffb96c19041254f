// Each way of answering that the course has, by pressing. Rust's tests finish the whole course.

import assert from "node:assert/strict";
import { test } from "node:test";

import { answer, ANSWERS, pressOption } from "./support/answers";
import { Native } from "./support/native";
import { DESKTOP, newProfile, openTab, PHONE, visit } from "./support/site";

/** By lesson. */
const TRIED: Record<string, string[]> = {
  game: ["two", "legal", "four-clear", "big-moment"],
  recursion: ["climb", "write-helper", "predict"],
  bfs: ["by-eye", "lists", "whose-turn", "run-bfs", "run-dfs"],
  induction: ["enough"],
  searching: ["find-path", "words"],
  words: ["rabbit"],
  puzzles: ["flood", "knight", "measure"],
  triangle: ["walk"],
  proving: ["odd-numbers", "find-it", "refute"],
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
      for (const id of ids) {
        await tab.openTask(lesson, id);
        await answer(tab, lesson, id);
        await tab.page.locator(".is-win").waitFor();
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
  assert.equal(
    await tab.page.locator(".lesson-card").count(),
    Object.keys(ANSWERS).filter((id) => !id.startsWith("bank-")).length,
  );
  await tab.press(/Start here/);
  assert.deepEqual(await tab.commands(), ["learn game"]);
});

test("the test has no hints, and its end leads back to a lesson, whose misses are then due", async () => {
  const tab = await visit("", PHONE);
  await tab.type("learn final; task 2");
  await tab.button("Skip").waitFor();
  assert.equal(await tab.button("Hint").count(), 0);
  await tab.type("task 3; skip");
  await tab.sees("That is the end of the test");
  await tab.press(tab.page.locator(".way-back", { hasText: "Writing proofs" }).getByText("Practise it"));
  await tab.sees("Practice: 0 right, 0 due");
  await tab.press("Skip");
  await tab.press("End the practice");
  await tab.page.locator(".lesson-card", { hasText: /Writing proofs.*1 due/ }).waitFor();
  await tab.button("Practise what is due (1)").waitFor();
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
