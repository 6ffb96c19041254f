// The kinds of task that an instructor can set, and what follows a wrong answer.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Native } from "./support/native";
import { newProfile, openTab, PHONE, visit } from "./support/site";
import type { Tab } from "./support/tab";

function lessonOf(task: string) {
  return `# Own\n\n\`\`\`\`task\nid: t\n${task}\n\`\`\`\`\n`;
}

async function taking(task: string, options?: typeof PHONE) {
  const tab = await visit("", options);
  await tab.drop({ "own.md": lessonOf(task) });
  await tab.reaches("Task 1 of 1");
  await tab.ready();
  return tab;
}

async function check(tab: Tab, answer: string | number) {
  await tab.page.getByLabel("Your answer").fill(String(answer));
  await tab.pressAgain("Check");
  const verdict = await tab.page.locator(".remark").textContent();
  await tab.goOn();
  return verdict ?? "";
}

const DOUBLE = `vary: n = 100 to 999
ask: Double $n.
goal: number 2 * $n
mastery: yes
wrong: $n + 2
why: That adds 2.
solution: auto`;

async function numberAsked(tab: Tab) {
  return Number(/Double (\d+)/.exec((await tab.stage.locator(".ask").textContent()) ?? "")?.[1]);
}

test("a miss brings a fresh instance and an empty field, and two misses call for two in a row", async () => {
  const tab = await taking(DOUBLE);
  const first = await numberAsked(tab);
  assert.match(await check(tab, first + 2), /That adds 2/);
  assert.notEqual(await numberAsked(tab), first);
  assert.equal(await tab.page.getByLabel("Your answer").inputValue(), "");

  assert.match(await check(tab, 0), /Worked out/);
  assert.match(await check(tab, `2 x ${await numberAsked(tab)}`), /That is one/);
  const last = await numberAsked(tab);
  await tab.reload();
  assert.equal(await numberAsked(tab), last);
  await check(tab, 2 * last);
  await tab.button("Task 1, done").waitFor();
});

test("several options are ticked, and checked together", async () => {
  const tab = await taking(
    "ask: Which are even?\noption: 2\noption: 3\noption: 4\ngoal: choices a c\nsolution: auto",
    PHONE,
  );
  const options = tab.stage.getByRole("group", { name: "Options" }).getByRole("button");
  for (const index of [2, 1, 0, 1]) await options.nth(index).tap();
  await tab.press("Check");
  assert.match(await tab.reply(), /^answer a cCorrect/);
});

test("written words reach the instructor whole, and as text", async () => {
  const task = "ask: Why does it stop?\ngoal: text";
  const tab = await taking(task);
  const field = tab.page.getByLabel("In your own words");
  assert.deepEqual(
    [await field.getAttribute("autocorrect"), await field.getAttribute("spellcheck")],
    ["on", "true"],
  );
  await field.fill("n shrinks; # then\n<b>0</b>");
  await tab.press("Save");
  await tab.button("Task 1, written").waitFor();

  const native = new Native({ "own.md": lessonOf(task), "ann.json": await tab.handIn("Ann") });
  const { tasks } = JSON.parse(native.run(["grade", "--json", "--lesson", "own.md", "ann.json"]));
  assert.equal(tasks[0].written[0].text, "n shrinks; # then\n<b>0</b>");
});

test("a graph to be written down is shown only as a picture", async () => {
  const tab = await taking(
    "ask: Write it.\nsetup: graph [('B', 'A'), ('B', 'C')]\ngoal: graph as matrix\nsolution: auto",
  );
  assert.equal(await tab.stage.locator("svg.hanoi-picture").count(), 1);
  assert.equal(await tab.stage.locator(".neighbours").count(), 0);
  await tab.sees("in the order A B C");
  assert.match(await check(tab, "[[0, 1, 0], [1, 0, 1], [0, 1, 0]]"), /Correct/);
});

test("a question keeps its code and lays out its maths", async () => {
  const tab = await taking(
    "ask: Pay $5 and $6 for $2^n$.\n\n  ```python\n  if n:\n      go()\n  ```\ngoal: value None\nsolution: auto",
  );
  const ask = tab.stage.locator(".ask");
  assert.equal((await ask.locator(".python p").allTextContents()).join("\n"), "if n: \n    go() ");
  assert.equal(await ask.locator("math msup").count(), 1);
  assert.match((await ask.textContent()) ?? "", /^Pay \$5 and \$6 for/);
});

test("practice counts right answers, and finishes no task", async () => {
  const tab = await taking(DOUBLE);
  await tab.type("practice");
  for (let round = 0; round < 3; round += 1) await check(tab, 2 * (await numberAsked(tab)));
  await tab.page.getByRole("heading", { name: "3 right" }).waitFor();
  await tab.press("End the practice");
  await tab.type("learn own.md");
  await tab.button("Task 1, open").waitFor();
});

test("a phone stays on its task when the word graph arrives", async () => {
  const profile = await newProfile({ ...PHONE, serviceWorkers: "block" });
  let release: () => void = () => undefined;
  const isReleased = new Promise<void>((resolve) => (release = resolve));
  await profile.route("**/words-*", (route) => isReleased.then(() => route.continue()));
  const tab = await openTab(profile, "#learn=game");
  const arrival = tab.page.waitForEvent("requestfinished", (request) => request.url().includes("words-"));
  release();
  await arrival;
  // Nothing announces that the engine has been handed the graph.
  await tab.page.waitForTimeout(2000);
  assert.ok(await tab.peg(0).isVisible());
});

test("a question's board stays in view, and a tower on the wrong peg is not solved", async () => {
  const tab = await taking("ask: How many?\nsetup: new 2\ngoal: number 3\nsolution: auto");
  const asked = tab.stage.getByRole("img", { name: /^Asked/ });
  assert.equal(await asked.count(), 0);
  await tab.move(0, 1);
  assert.match((await asked.getAttribute("aria-label")) ?? "", /Peg 0[^.]*0[^.]*1/);

  await tab.type("learn game; task legal");
  assert.equal(await tab.stage.locator(".board").count(), 0);
  await tab.stage.getByRole("img", { name: /^A board with 4 disks/ }).waitFor();

  await tab.type("task three-to-middle; 0 2; 0 1; 2 1; 0 2; 1 0; 1 2; 0 2");
  assert.equal(await tab.position(), "- - 012");
  assert.equal(await tab.stage.locator(".solved, .solved-word, .tally.good").count(), 0);
});

test("an answer to last week's wording is shown as that, and the question is asked", async () => {
  const tab = await taking("ask: Why recurse?\ngoal: text");
  await tab.type("answer It is shorter.");
  await tab.goOn();
  await tab.sees("0 of 1 task done and 1 written");
  await tab.drop({ "own.md": lessonOf("ask: Why queue?\ngoal: text") });
  await tab.sees("it was to another wording: Why recurse?");
  await tab.sees("You wrote: It is shorter.");
  assert.equal(await tab.stage.locator("textarea").inputValue(), "");
});
