// A maze drawn by hand, and a student's own puzzle.

import assert from "node:assert/strict";
import { test } from "node:test";

import type { Locator } from "playwright-core";

import { PHONE, visit } from "./support/site";

/** Playwright itself can only tap. */
async function dragFinger(from: Locator, to: Locator) {
  const browser = await from.page().context().newCDPSession(from.page());
  for (const [type, place] of [
    ["touchStart", from],
    ["touchMove", to],
  ] as const) {
    const { x, y, width, height } = (await place.boundingBox())!;
    await browser.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: [{ x: x + width / 2, y: y + height / 2 }],
    });
  }
  await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test("a maze is drawn by tapping and dragging, outlives a reload, and is searched both ways", async () => {
  const tab = await visit("", PHONE);
  const cell = (name: string) => tab.stage.locator(`[data-cell="${name}"]`);
  await tab.type("graph maze 5 7");
  await tab.press("Clear");
  await dragFinger(cell("r0c3"), cell("r3c3"));
  await tab.comesTo(() => tab.node("r2c3").count(), 0);
  await cell("r1c3").tap();
  await tab.node("r1c3").waitFor();
  assert.deepEqual((await tab.commands()).slice(1), [
    "maze clear",
    "maze draw r0c3 r1c3 r2c3 r3c3",
    "maze draw r1c3",
  ]);

  await tab.reload();
  await tab.press("Watch BFS and DFS");
  await tab.button("Play again").waitFor();
  await tab.sees(/BFS: \d+ cells, path of 6/);
  await tab.sees(/DFS: 7 cells, path of 6/);
});

test("Flood colours the maze on the stage, and a race is stacked on a phone", async () => {
  const tab = await visit("", PHONE);
  await tab.press("Graph");
  await tab.press("Maze");
  await tab.press("Flood");
  assert.ok((await tab.stage.locator(".flooded").count()) > 40);

  await tab.press("Watch BFS and DFS");
  const [bfs, dfs] = await Promise.all([0, 1].map((n) => tab.stage.locator(".picture").nth(n).boundingBox()));
  assert.ok(bfs!.y + bfs!.height <= dfs!.y + 1 && bfs!.width > PHONE.viewport.width / 2);
});

test("a student's function is explored, and its states stay text", async () => {
  const tab = await visit();
  await tab.type("def f(s): return {'<b>': 'go <i>in</i>'}\ngraph explore f from 'a'");
  await tab.press(tab.node("a"));
  await tab.press(tab.node("<b>"));
  assert.match(await tab.reply(), /go <i>in<\/i><b>/);
  assert.match(await tab.type("def g(n): return [n + 1]\ngraph explore g from 0"), /500,000 states/);
});
