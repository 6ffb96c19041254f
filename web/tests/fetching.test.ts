// How much is fetched, and what a student sees while the rest of the engine is slow to come, or does not.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import type { Route } from "playwright-core";

import { newProfile, openTab, visit } from "./support/site";
import type { Tab } from "./support/tab";

const REST = "**/rest-*.bin";
const GETTING = "Getting the rest of hanoi";
const UNREACHABLE = "The rest of hanoi cannot be reached.";
/** The engine's first part has nothing for proofs. */
const NEEDS_REST = "define S(n) = sum of k for k = 1 to n; prove S(n) = n(n+1)/2";

/** A profile to which the rest of the engine comes only once it is let through. */
async function withSlowRest() {
  const profile = await newProfile({ serviceWorkers: "block" });
  let letThrough = () => {};
  const isLetThrough = new Promise<void>((resolve) => (letThrough = resolve));
  await profile.route(REST, (route) => isLetThrough.then(() => route.continue()).catch(() => undefined));
  return { profile, letThrough };
}

/** Does not wait for the reply. */
async function begin(tab: Tab, line: string) {
  await tab.prompt.fill(line);
  await tab.prompt.press("Enter");
}

test("under 1.2 MB is fetched before the first move, and Python is under 5.5 MB", () => {
  const page = readFileSync("dist/index.html", "utf8");
  const first = ["index.html", ...readdirSync("dist").filter((name) => page.includes(`"${name}"`))];
  assert.ok(first.some((name) => name.startsWith("engine-")));
  const bytes = first.reduce((sum, name) => sum + gzipSync(readFileSync(`dist/${name}`)).length, 0);
  assert.ok(bytes < 1_200_000, `The first fetch is ${bytes} bytes.`);

  const python = readFileSync(`dist/${readdirSync("dist").find((name) => /^python.*bin$/.test(name))}`);
  assert.ok(python.length < 5_500_000, `Python is ${python.length} bytes.`);
});

test("the board, a link to a lesson and a reload need only the engine's first part", async () => {
  const { profile } = await withSlowRest();
  const tab = await openTab(profile);
  await tab.move(0, 2);
  await tab.press("Hint");
  await tab.reload();
  assert.equal(await tab.position(), "12 - 0");
  await tab.press("Step through");

  const linked = await openTab(profile, "#learn=game");
  await linked.reaches("Task 1 of 8");
  await linked.move(0, 1);
  await linked.move(0, 2);
  await linked.move(1, 2);
  await linked.reload();
  await linked.reaches("Task 2 of 8");
  assert.equal(await linked.tasksDone(), 1);
});

test("a line that needs the rest waits for it, and then is done once, as if it had been there", async () => {
  const before = ["learn game; 0 1; 0 2; 1 2", "leave", "new 3", "move 0 2"];
  const line = `move 0 1; ${NEEDS_REST}`;
  const after = ["stop", "undo", "undo", "undo"];

  const usual = await visit();
  await usual.untilKept();
  for (const each of [...before, line, ...after]) await usual.type(each);

  const { profile, letThrough } = await withSlowRest();
  const tab = await openTab(profile);
  for (const each of before) await tab.type(each);
  await begin(tab, line);
  await tab.sees(GETTING);
  for (const each of after) await begin(tab, each);
  letThrough();
  await tab.ready();
  const transcript = ({ page }: Tab) => page.locator(".log > .entry").allTextContents();
  assert.deepEqual(await transcript(tab), await transcript(usual));
  await tab.reload();
  assert.equal(await tab.tasksDone(), 1);
});

test("the wait can be stopped, and the game goes on", async () => {
  const { profile, letThrough } = await withSlowRest();
  const tab = await openTab(profile);
  await tab.move(0, 2);
  await begin(tab, `move 0 1; ${NEEDS_REST}`);
  await tab.sees(GETTING);
  await tab.press("Stop");
  await tab.sees("Stopped. Your game is as it was before.");
  assert.equal(await tab.position(), "12 - 0");
  await tab.move(0, 1);
  letThrough();
  assert.match(await tab.type("path Jewish Jamaican"), /3 steps/);
  assert.match(await tab.type("undo"), /1 move made/);
});

const FAILURES: Record<string, (route: Route) => Promise<void>> = {
  "no connection": (route) => route.abort(),
  "a sign-in page": (route) => route.fulfill({ body: "<p>Sign in to the school's network</p>" }),
  "a damaged file": async (route) => {
    const body = await (await route.fetch()).body();
    await route.fulfill({ body: body.fill(0, 50_000, 50_100) });
  },
};

for (const [failure, answer] of Object.entries(FAILURES)) {
  test(`with ${failure} in place of the rest, a saved proof waits, says why, and comes back`, async () => {
    const profile = await newProfile({ serviceWorkers: "block" });
    const tab = await openTab(profile);
    await tab.type(NEEDS_REST);
    const shown = await tab.stage.textContent();
    await profile.route(REST, answer);
    // Leaving while it waits loses nothing.
    for (let reloads = 0; reloads < 2; reloads += 1) {
      await tab.page.reload();
      await tab.sees(UNREACHABLE);
    }
    await profile.unrouteAll({ behavior: "ignoreErrors" });
    await tab.ready();
    assert.equal(await tab.stage.textContent(), shown);
  });
}

test("Python has its ordinary modules, and their help", async () => {
  const modules =
    `abc argparse array asyncio bisect calendar cmath collections contextlib copy csv dataclasses datetime
    decimal difflib doctest enum fractions functools graphlib hashlib heapq inspect io itertools json logging math numbers
    operator os pathlib pickle pprint queue random re secrets statistics string sys textwrap time timeit traceback typing
    unicodedata unittest unittest.mock urllib.parse uuid`.split(/\s+/);
  const tab = await visit();
  await tab.type(`def imported(name): return __import__(name) and True\n`);
  // A few at a time, as a run is stopped by the clock.
  for (let start = 0; start < modules.length; start += 4) {
    const some = JSON.stringify(modules.slice(start, start + 4));
    assert.match(await tab.type(`call all(map(imported, ${some}))`), /returns True/, some);
  }
  assert.match(await tab.type("call __import__('statistics').median([1, 9, 4])"), /returns 4/);
  assert.match(await tab.type("call __import__('random').choice.__doc__"), /Choose a random element/);
  assert.match(await tab.type("call 'é'.encode('cp1252')[0]"), /returns 233/);
});
