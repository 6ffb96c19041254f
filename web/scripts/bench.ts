// Measures the page against its targets, and prints the table that is in docs/performance.md.
// It needs `web/build` and `cargo build --release` to have been run, and an idle machine.
// With --first-visit it prints only the first rows, which need only `web/build`.

import { execFileSync } from "node:child_process";
import { readdir, readFile, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";

import type { Page } from "playwright-core";

import { launchChromium } from "./browser";
import { serve } from "./serve";

const RUNS = 5;
const MEGABIT = 1_000_000 / 8;
const PAUSE_MS = 1_000;
const LONG_SESSION = 5_000;
const EVERYDAY_COMMANDS = [
  "move 0 1",
  "undo",
  "solve",
  "reset",
  "trace solve",
  "step",
  "stop",
  "proof",
  "path cat banana",
];

const [browser, host] = await Promise.all([launchChromium(), serve("dist")]);

function median(values: number[]): number {
  return [...values].sort((one, other) => one - other)[Math.floor(values.length / 2)] ?? NaN;
}

async function medianOf(runs: number, measure: () => Promise<number> | number): Promise<number> {
  const values: number[] = [];
  for (let run = 0; run < runs; run += 1) values.push(await measure());
  return median(values);
}

function report(measure: string, value: string, target: string): void {
  console.log(`| ${measure} | ${value} | ${target} |`);
}

/** Runs in the page. The time from Enter until the reply is in the page, or until it has also been painted. */
async function timeInPage({ line, untilPainted }: { line: string; untilPainted: boolean }): Promise<number> {
  const box = document.querySelector<HTMLTextAreaElement>(".prompt textarea");
  if (!box) throw new Error("The page has no prompt.");
  const [latest, ready] = ["[role=log] > :last-child", "[data-ready=true]"];
  box.value = line;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  await new Promise((isDrawn) => setTimeout(isDrawn));

  const earlier = document.querySelector(latest);
  const started = performance.now();
  await new Promise<void>((isAnswered) => {
    const observer = new MutationObserver(() => {
      // A reply that only opens a card has no words.
      if (
        document.querySelector(latest) === earlier ||
        !document.querySelector(`${latest} .output, ${ready}`)
      )
        return;
      observer.disconnect();
      isAnswered();
    });
    observer.observe(document.body, { childList: true, subtree: true, attributeFilter: ["data-ready"] });
    box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  });
  if (untilPainted) await new Promise((isPainted) => requestAnimationFrame(() => setTimeout(isPainted)));
  const elapsed = performance.now() - started;
  while (!document.querySelector(ready)) await new Promise((isLater) => setTimeout(isLater));
  if (document.querySelector(`${latest} .error`))
    throw new Error(document.querySelector(latest)?.textContent);
  return elapsed;
}

async function time(page: Page, line: string, untilPainted = true): Promise<number> {
  await page.locator("[data-ready=true]").waitFor({ state: "attached" });
  return page.evaluate(timeInPage, { line, untilPainted });
}

/** A first visit, on a slow link and processor. Bytes are counted as a host that gzips would send them. */
async function firstVisit(): Promise<{ seconds: number; bytes: number; wholeSeconds: number }> {
  const page = await browser.newPage();
  const controls = await page.context().newCDPSession(page);
  await controls.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await controls.send("Network.enable");
  const link = { offline: false, latency: 40, downloadThroughput: 10 * MEGABIT, uploadThroughput: MEGABIT };
  await controls.send("Network.emulateNetworkConditions", link);
  await page.goto(host.address, { waitUntil: "commit" });
  const playable = await page.waitForFunction(
    () => document.querySelector("button.peg") && performance.now(),
  );
  const milliseconds = Number(await playable.jsonValue());

  const fetched = await page.evaluate(
    (before) =>
      performance
        .getEntriesByType("resource")
        .filter((entry) => entry.startTime < before)
        .map((entry) => entry.name),
    milliseconds,
  );
  const rest = await page.waitForFunction(
    () =>
      (performance.getEntriesByType("resource") as PerformanceResourceTiming[]).find(({ name }) =>
        name.includes("/rest-"),
      )?.responseEnd,
  );
  const wholeSeconds = Number(await rest.jsonValue()) / 1000;
  await page.close();
  let bytes = 0;
  // Those two are asked for as the board is drawn. `tests/fetching.test.ts` plays without them.
  for (const address of new Set([
    host.address,
    ...fetched.filter((name) => /^http(?!.*\/(rest|words)-)/.test(name)),
  ])) {
    bytes += gzipSync(await (await fetch(address)).arrayBuffer()).length;
  }
  return { seconds: milliseconds / 1000, bytes, wholeSeconds };
}

async function sizeOf(kind: string): Promise<number> {
  const name = (await readdir("dist")).find((name) => name.startsWith(`${kind}-`) && name.endsWith(".bin"));
  return (await stat(`dist/${name}`)).size;
}

function timeNatively(line: string): number {
  const started = performance.now();
  execFileSync(resolve("../target/release/hanoi"), ["-c", line], {
    env: { RAYON_NUM_THREADS: "1" },
    stdio: "ignore",
  });
  return performance.now() - started;
}

async function slowestEverydayReply(page: Page): Promise<number> {
  const times = EVERYDAY_COMMANDS.map((): number[] => []);
  for (let run = 0; run < 3 * RUNS; run += 1) {
    for (const [index, line] of EVERYDAY_COMMANDS.entries()) times[index]?.push(await time(page, line));
  }
  return Math.max(...times.map(median));
}

async function compareWithNative(page: Page, measure: string, line: string, runs: number): Promise<void> {
  const inPage = await medianOf(runs, () => time(page, line, false));
  const native = await medianOf(runs, () => timeNatively(line));
  const ratio = (inPage / native).toFixed(1);
  report(measure, `${inPage.toFixed(0)} ms against ${native.toFixed(0)} ms: ${ratio} times`, "3 times");
}

/** The slowest of the course's functions. Python has started, and a student pauses between commands. */
async function slowestSubmit(page: Page, fixture: string): Promise<number> {
  type Answers = Record<string, { task: string; typed: string }[]>;
  const course = JSON.parse(await readFile(`../tests/fixtures/${fixture}`, "utf8")) as Answers;
  const times: number[] = [];
  for (const [lesson, tasks] of Object.entries(course).filter(([id]) => !/^(bank-|final)/.test(id))) {
    for (const { task, typed } of tasks.filter(({ typed }) => typed.endsWith("submit"))) {
      await time(page, `learn ${lesson}; task ${task}`);
      await time(page, typed.replace(/submit$/, ""));
      const once = async (): Promise<number> => {
        await time(page, `learn ${lesson}; task ${task}`);
        await page.waitForTimeout(PAUSE_MS);
        return time(page, "submit");
      };
      times.push(await medianOf(3, once));
    }
  }
  await time(page, "leave");
  return Math.max(...times);
}

async function measurePython(): Promise<void> {
  const page = await browser.newPage();
  await page.goto(host.address);
  await time(page, "path cat dog");
  const starting = await time(page, "call 1");
  report("Python, fetched on first use", megabytes(await sizeOf("python")), "5.5 MB");
  report("The first `call`, with no delay in the link", `${(starting / 1000).toFixed(1)} s`, "");
  report(
    "`submit`, the slowest of the course's functions",
    `${(await slowestSubmit(page, "course-answers.json")).toFixed(0)} ms`,
    "1 s",
  );
  const blaming = await slowestSubmit(page, "course-slips.json");
  report("The slowest wrong recursion, with blame", `${blaming.toFixed(0)} ms`, "1 s");

  await time(page, "def count(n): return 1 if n < 3 else count((n - 1) // 2) + count(n // 2) + 1");
  await page.waitForTimeout(PAUSE_MS);
  const opening = await time(page, "trace call count(131071)");
  report("`trace call`, opening a run of 131,071 calls", `${(opening / 1000).toFixed(1)} s`, "");
  const steps: number[] = [];
  for (const line of ["step to 200000", "step", "step over", "back"])
    steps.push(await medianOf(RUNS, () => time(page, line)));
  report("Its slowest step, on screen", `${Math.max(...steps).toFixed(0)} ms`, "100 ms");
  await page.close();
}

console.log("| Measure | Found | Target |\n|---|---|---|");
const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(2)} MB`;
report("Fetched before the first move", megabytes((await firstVisit()).bytes), "1.2 MB");
const visits = [];
for (let run = 0; run < RUNS; run += 1) visits.push(await firstVisit());
report("Playable on a first visit", `${median(visits.map(({ seconds }) => seconds)).toFixed(2)} s`, "2 s");
report("The rest of the engine, fetched at once after that", megabytes(await sizeOf("rest")), "");
report("It has arrived", `${median(visits.map(({ wholeSeconds }) => wholeSeconds)).toFixed(2)} s`, "");
if (process.argv.includes("--first-visit")) {
  await browser.close();
  process.exit();
}

await measurePython();

const page = await browser.newPage();
const words = page.waitForResponse(/words-/);
await page.goto(host.address);
report(
  "The word graph, fetched once the page is playable",
  megabytes(Number((await words).headers()["content-length"])),
  "4 MB",
);
await time(page, "path cat dog");
report(
  "The slowest everyday reply, on screen",
  `${(await slowestEverydayReply(page)).toFixed(0)} ms`,
  "100 ms",
);
await compareWithNative(page, "`path`, 50,000 times", "for n in 1 to 50000: path Jewish Jamaican", RUNS);
await compareWithNative(page, "`diameter` of the word graph", "diameter", 3);

for (let count = 0; count < LONG_SESSION; count += 2) {
  await time(page, "move 0 1", false);
  await time(page, "move 1 0", false);
}
const afterwards = await slowestEverydayReply(page);
report("The slowest everyday reply, after 5,000 commands", `${afterwards.toFixed(0)} ms`, "as before");

await browser.close();
host.close();
