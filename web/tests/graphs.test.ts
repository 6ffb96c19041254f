// Searching by pressing, the triangle, word paths, and a student's own graphs.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, visit } from "./support/site";

test("BFS is run by pressing nodes, as the queue, the parents and the layers fill in", async () => {
  const tab = await visit();
  await tab.press("Graph");
  await tab.press("Example");
  await tab.press(tab.node("B"));
  await tab.press("Run BFS yourself");
  for (const name of "BACD") await tab.press(tab.node(name));
  await tab.press("Check");

  assert.deepEqual((await tab.commands()).slice(1), ["quiz bfs B", "answer B", "answer A C D"]);
  const queue = tab.stage.getByRole("group", { name: "Queue" }).locator(".chip");
  assert.deepEqual(await queue.allTextContents(), ["A", "C", "D"]);
  assert.deepEqual(await tab.stage.locator(".layers li:has(.swatch)").allTextContents(), [
    "0 B",
    "1 A from B C from B D from B",
  ]);
});

test("asking for the board or the graph brings it into view, though it has not changed", async () => {
  const tab = await visit();
  await tab.type("graph example");
  await tab.type("show");
  assert.equal(await tab.position(), "012 - -");
  assert.equal(await tab.node("B").count(), 0);
  await tab.type("graph");
  assert.equal(await tab.node("B").count(), 1);
});

test("the focus stays on a node as the search is drawn again", async () => {
  const tab = await visit();
  await tab.type("quiz bfs A H");
  await tab.node("A").press("Enter");
  await tab.ready();
  await tab.page.keyboard.press("Tab");
  await tab.page.keyboard.press("Enter");
  assert.equal(await tab.button("B").getAttribute("aria-pressed"), "true");
  assert.equal(await tab.button("A, current, distance 0").count(), 1);
});

test("a move after a path on the triangle brings the board back", async () => {
  const tab = await visit();
  await tab.type('graph hanoi 3; path "012 - -" "- - 012"');
  assert.equal(await tab.peg(0).count(), 0);
  await tab.type("move 0 1");
  assert.equal(await tab.position(), "12 0 -");
});

test("the triangle marks the live board, and pressing a position goes there", async () => {
  const tab = await visit();
  await tab.type("new 2; graph hanoi 2");
  const marked = () => tab.stage.locator(".live").getAttribute("data-node");
  await tab.move(0, 1);
  assert.equal(await marked(), "1 0 -");
  await tab.press(tab.node("- - 01"));
  await tab.comesTo(marked, "- - 01");
  assert.equal(await tab.position(), "- - 01");
});

test("a word path is drawn among its neighbours", async () => {
  const tab = await visit();
  assert.match(await tab.type("path Jewish Jamaican"), /Jewish.*Armenian.*Ethiopian.*Jamaican/);
  await tab.node("Ethiopian").waitFor();
  assert.ok((await tab.stage.locator("[data-node]").count()) > 8);
});

test("the first page's suggestions work in any order", async () => {
  const tab = await visit();
  const suggestions = tab.page.getByRole("list", { name: "Things to try" }).getByRole("button");
  // Each of the three comes after each.
  for (const index of [0, 0, 1, 1, 2, 2, 0, 2, 1, 0]) {
    await tab.press(suggestions.nth(index));
    await (index === 2 ? tab.node("Ethiopian") : tab.button("Pause")).waitFor();
  }
  assert.equal(await tab.page.locator(".log .error").count(), 0);
});

test("on a phone, a small graph's nodes are big enough to press, and a large picture can be enlarged", async () => {
  const tab = await visit("", PHONE);
  await tab.type("graph example");
  assert.ok((await tab.node("B").boundingBox())!.width >= 32);
  await tab.type("graph maze 21 31");
  const small = (await tab.node("S").boundingBox())!.width;
  await tab.press("Enlarge the picture");
  assert.ok((await tab.node("S").boundingBox())!.width > 2 * small);
});

test("a graph is loaded by dropping it, choosing it or pasting it", async () => {
  const tab = await visit();
  await tab.drop({ "my towns.csv": "\uFEFFKingston,Portmore\r\nPortmore,Spanish Town\r\n" });
  await tab.press(tab.node("Kingston"));
  await tab.press(tab.node("Spanish Town"));
  assert.deepEqual(await tab.commands(), ['graph load "my towns.csv"', 'path Kingston "Spanish Town"']);
  assert.match(await tab.reply(), /2 steps/);

  await tab.press("Graph");
  await tab.press("Yours…");
  await tab.choose("Choose a file", { "wide.csv": Buffer.from("\uFEFFLucea,Negril\n", "utf16le") });
  await tab.node("Negril").waitFor();

  await tab.press("Yours…");
  await tab.page.getByLabel("Paste it here").fill("{'x': ['y'], 'y': ['x']}");
  await tab.press("Load the graph");
  await tab.node("y").waitFor();
});

test("a file that is no graph is explained, and the graph stays", async () => {
  const tab = await visit();
  await tab.type("graph example");
  await tab.drop({ "broken.json": '{"A": ["B"' });
  await tab.page.locator(".log .error").waitFor();
  assert.match(await tab.reply(), /broken\.json/);
  await tab.node("H").waitFor();
});
