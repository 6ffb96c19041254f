// The stepper: playing, the keys and the slider, and the room that its pictures have.

import assert from "node:assert/strict";
import { test } from "node:test";

import { model } from "./support/native";
import { SCREENS } from "./support/screens";
import { DESKTOP, PHONE, visit } from "./support/site";
import type { Tab } from "./support/tab";

async function eventOf(tab: Tab): Promise<number> {
  return Number(await tab.page.getByRole("slider", { name: "Step" }).inputValue());
}

async function untilItMoves(tab: Tab): Promise<void> {
  const from = await eventOf(tab);
  await tab.comesTo(async () => (await eventOf(tab)) > from, true);
}

test("Watch plays the solver with its code, stack and tree, leaves one line, and offers to play again", async () => {
  const tab = await visit("", PHONE);
  await tab.press("Watch");
  await tab.button("Pause").waitFor();
  for (const part of [".code", ".stack", ".call-tree svg.hanoi-picture"])
    await tab.stage.locator(part).waitFor();
  await tab.page.getByLabel("Speed").selectOption("16");
  await tab.button("Play again").waitFor();
  assert.equal(await tab.position(), "- - 012");
  assert.deepEqual(await tab.commands(), ["trace solve", "step to 21"]);

  await tab.page.getByLabel("Speed").selectOption("0.5");
  await tab.press("Play again");
  await tab.button("Pause").waitFor();
  assert.ok((await eventOf(tab)) < 21);
});

test("a pause is kept through a reload, and playing ends with any command or out of sight", async () => {
  const tab = await visit();
  await tab.type("new 9");
  await tab.press("Watch");
  await untilItMoves(tab);
  await tab.press("Pause");
  const paused = await eventOf(tab);
  assert.deepEqual((await tab.commands()).slice(1), ["trace solve", `step to ${paused}`]);
  await tab.reload();
  assert.equal(await eventOf(tab), paused);

  const leave = async () => {
    await tab.press("Course");
    await tab.page.getByRole("navigation").getByRole("button").first().click();
  };
  for (const interrupt of [() => tab.type("count 3"), () => tab.press("Step back"), leave]) {
    await tab.press("Play the steps");
    await untilItMoves(tab);
    await interrupt();
    await tab.button("Play the steps").waitFor();
  }

  await tab.press("Play the steps");
  await tab.press("Close the trace");
  await tab.press("Step through");
  await tab.button("Play the steps").waitFor();
  assert.equal(await eventOf(tab), 0);
});

test("searches and a student's own code play to their ends", async () => {
  const tab = await visit();
  await tab.type("trace solve");
  await tab.page.getByLabel("Speed").selectOption("16");
  for (const method of ["BFS", "DFS"]) {
    await tab.type("graph example");
    await tab.press(tab.node("A"));
    await tab.press(`Watch ${method}`);
    await tab.sees(`${method} reached 8 nodes.`);
  }
  await tab.type(`${model("writing", "factorial")}trace call factorial(3)`);
  await tab.press("Play the steps");
  await tab.button("Play again").waitFor();
});

test("the arrows step and Space plays, unless there is text to move through", async () => {
  const tab = await visit();
  const press = async (key: string) => {
    await tab.page.keyboard.press(key);
    await tab.ready();
  };
  await tab.type("new 9; trace solve");
  for (const key of ["ArrowLeft", "ArrowRight", "ArrowRight", "ArrowLeft", "Shift+ArrowRight"])
    await press(key);
  assert.deepEqual((await tab.commands()).slice(1), ["step", "step", "back", "step over"]);

  await tab.prompt.fill("ab");
  for (const key of ["ArrowLeft", "Space"]) await press(key);
  assert.equal(await tab.prompt.inputValue(), "a b");
  assert.equal((await tab.commands()).length, 5);

  await tab.prompt.fill("");
  await press("Space");
  await untilItMoves(tab);
  await press("Space");
  await tab.button("Play the steps").waitFor();
  assert.equal(await tab.prompt.inputValue(), "");
});

test("in a presentation, the arrows step only from inside the stage", async () => {
  const tab = await visit();
  await SCREENS["slide"]!(tab);
  const slides = () => tab.page.getByRole("navigation", { name: "Slides" }).textContent();
  const first = await slides();
  await tab.prompt.fill("trace solve");
  await tab.prompt.press("Enter");
  await tab.button("Step forward").press("ArrowRight");
  await tab.comesTo(() => eventOf(tab), 1);
  assert.equal(await slides(), first);

  await tab.page.locator(".presenter").focus();
  await tab.comesTo(async () => {
    await tab.page.keyboard.press("ArrowRight");
    return (await slides()) !== first;
  }, true);
});

test("the slider moves the board, the code, the stack and the tree together, both ways", async () => {
  const tab = await visit();
  await tab.press("Step through");
  const slideTo = async (step: number) => {
    await tab.page.getByRole("slider", { name: "Step" }).fill(String(step));
    await tab.comesTo(async () => (await tab.commands()).at(-1), `step to ${step}`);
    await tab.ready();
    const tree = await tab.stage.locator(".call-tree g:has(> .marked)").first().textContent();
    const texts = [".code [aria-current]", ".stack"].map((part) => tab.stage.locator(part).textContent());
    return [await tab.position(), tree, ...(await Promise.all(texts))];
  };
  const early = await slideTo(4);
  const late = await slideTo(12);
  assert.deepEqual([early[0], late[0]], ["12 - 0", "- 01 2"]);
  for (const [index, part] of early.entries()) assert.notEqual(late[index], part);
  assert.deepEqual(await slideTo(4), early);
});

/** Parts of a picture that are outside its frame or under a control, and code that runs off its side. */
const MISFITS = `(() => {
  const all = (selector) => [...document.querySelectorAll(".stage :is(" + selector + ")")];
  const box = (part) => part.getBoundingClientRect();
  const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const holds = (a, b) => a.left <= b.left + 1 && b.right <= a.right + 1 && a.top <= b.top + 1 && b.bottom <= a.bottom + 1;
  const parts = all("[data-node], [data-call], [data-move]").filter((part) =>
    !holds(box(part.closest(".fitted")), box(part)) || all("button").some((button) => meet(box(button), box(part))));
  const code = all(".stage-code").filter((frame) => frame.scrollWidth > frame.clientWidth);
  return [...parts, ...code].map((part) => part.textContent.trim().slice(0, 40));
})()`;

test("pictures and code fit their room, and no button covers a node", async () => {
  const tab = await visit();
  for (const line of [
    "graph example",
    "graph hanoi 3",
    "graph knight",
    "graph jugs 3 5",
    "graph maze 21 31",
    "graph example; trace bfs A; step 4",
    "trace solve; step 9",
    "new 5; trace solve; step 40",
    "new 20; trace solve; step 4000",
    "def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)\ntrace call fib(5); step 20",
  ]) {
    await tab.type(line);
    for (const { viewport } of [PHONE, DESKTOP]) {
      await tab.page.setViewportSize(viewport);
      await tab.comesTo(async () => [line, await tab.page.evaluate(MISFITS)], [line, []]);
    }
  }
});
