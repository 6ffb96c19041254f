// Playing by pointer, touch and keyboard, and the prompt.

import assert from "node:assert/strict";
import { test } from "node:test";

import type { Locator } from "playwright-core";

import { DESKTOP, PHONE, visit } from "./support/site";

async function middleOf(target: Locator) {
  const box = (await target.boundingBox())!;
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

test("pressing two pegs makes a move, which shows as its command", async () => {
  const tab = await visit();
  await tab.move(0, 1);
  assert.equal(await tab.position(), "12 0 -");
  await tab.press("Undo");
  assert.equal(await tab.position(), "012 - -");
  assert.deepEqual(await tab.commands(), ["move 0 1", "undo"]);
});

test("a disk is dragged with a mouse", async () => {
  const tab = await visit();
  await tab.peg(0).dragTo(tab.peg(2), { steps: 4 });
  await tab.comesTo(() => tab.position(), "12 - 0");
  assert.deepEqual(await tab.commands(), ["move 0 2"]);
});

test("a finger taps and drags", async () => {
  const tab = await visit("", PHONE);
  await tab.peg(0).tap();
  await tab.peg(2).tap();
  await tab.comesTo(() => tab.position(), "12 - 0");

  const screen = await tab.page.context().newCDPSession(tab.page);
  const [from, to] = [await middleOf(tab.peg(0)), await middleOf(tab.peg(1))];
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await tab.comesTo(() => tab.position(), "2 1 0");
});

test("the keyboard alone plays", async () => {
  const tab = await visit();
  await tab.peg(0).focus();
  for (const key of ["Enter", "Tab", "Space", "0", "2"]) await tab.page.keyboard.press(key);
  await tab.comesTo(() => tab.position(), "2 0 1");
});

test("an illegal move is explained over its peg, and changes nothing", async () => {
  const tab = await visit();
  await tab.move(0, 1);
  await tab.move(0, 1);
  const refusal = tab.stage.getByText(/larger/);
  const [said, peg] = [await middleOf(refusal), (await tab.peg(1).boundingBox())!];
  assert.ok(peg.x < said.x && said.x < peg.x + peg.width);
  assert.equal(await tab.position(), "12 0 -");
});

test("a disk glides, unless less motion is asked for", async () => {
  for (const [reducedMotion, glides] of [
    ["no-preference", true],
    ["reduce", false],
  ] as const) {
    const tab = await visit("", { ...DESKTOP, reducedMotion });
    await tab.page.evaluate(`{
      const animate = Element.prototype.animate;
      Element.prototype.animate = function (...how) { document.title = "glided"; return animate.apply(this, how); };
    }`);
    await tab.type("move 0 2");
    assert.equal((await tab.page.title()) === "glided", glides);
  }
});

test("a stopped animation leaves the board as it was seen", async () => {
  const tab = await visit();
  await tab.type("new 6");
  await tab.type("animate");
  await tab.comesTo(async () => (await tab.position()) !== "012345 - -", true);
  await tab.press("Stop");
  const seen = await tab.position();
  await tab.type(`show; expect position = "${seen}"`);
  assert.notEqual(seen, "- - 012345");
  assert.equal(await tab.page.locator(".log .error").count(), 0);
});

test("the prompt has history and completion", async () => {
  const tab = await visit();
  await tab.type("move 0 1");
  await tab.type("show");
  await tab.prompt.press("ArrowUp");
  await tab.prompt.press("ArrowUp");
  assert.equal(await tab.prompt.inputValue(), "move 0 1");

  await tab.prompt.fill("learn indu");
  await tab.button("induction").waitFor();
  await tab.prompt.press("Tab");
  assert.equal(await tab.prompt.inputValue(), "learn induction ");
});

test("numbers that JavaScript would round stay exact", async () => {
  const tab = await visit();
  await tab.type("new 64; trace solve; step 2^60+1");
  await tab.press("Step forward");
  const slider = tab.page.getByRole("slider", { name: "Step" });
  assert.match((await slider.getAttribute("aria-valuetext"))!, new RegExp(`^Step ${2n ** 60n + 2n} of`));
  await tab.type("reset; solve");
  await tab.reload();
  assert.match(await tab.type("show"), /18,446,744,073,709,551,615 moves/);
});
