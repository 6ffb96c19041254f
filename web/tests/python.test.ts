// A student's own Python: the editor, the stepper, the judge, and the sandbox that it all runs in.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { fixture, model, Native } from "./support/native";
import { copyOfSite, expectBreaches, newProfile, openTab, PHONE, siteAddress, visit } from "./support/site";

const FIB = "def fib(n):\n    if n < 2:\n        return n\n\n    return fib(n-1) + fib(n-2)\n";

test("code is typed with its indentation, tried, and kept through a reload", async () => {
  const tab = await visit();
  await tab.press("Python");
  await tab.editor.click();
  await tab.page.keyboard.type("def double(n):\nreturn 2 * n");
  await tab.page.getByLabel("Call to try").fill("double(21)");
  await tab.press("Try it");
  assert.equal(await tab.reply(), "call double(21)double(21) returns 42");

  await tab.write("def broken(:");
  assert.match(await tab.type("call broken()"), /cannot read line 1/);
  await tab.reload();
  await tab.press("Python");
  await tab.comesTo(() => tab.code(), "def broken(:");
});

test("a paste is taken whole, and its run is stepped by its tree", async () => {
  const tab = await visit();
  await tab.type(`${FIB}trace call fib(6)`);
  assert.equal(await tab.stage.locator("text", { hasText: "(again)" }).count(), 18);
  await tab.press(tab.stage.locator('[data-call="3"]'));
  await tab.press("Step over");
  assert.match(await tab.reply(), /Stepped over fib\(3\), which returned 2/);
  await tab.reload();
  await tab.press("Step forward");
  assert.match(
    await tab.stage.getByRole("group", { name: "The call stack" }).innerText(),
    /fib\(4\) at line 5\s+fib\(2\)/,
  );

  await tab.press("Close the trace");
  await tab.page.getByLabel("Call to try").fill("fib(2)");
  await tab.press("Predict");
  for (const answer of ["fib(1)", "1", "fib(0)", "0", "1"]) {
    await tab.page.getByLabel("Your answer").fill(answer);
    await tab.press("Check");
  }
  assert.match(await tab.reply(), /You made no mistakes/);
  assert.match(await tab.code(), /def fib/);
});

test("a solver drives the board, and a search lights up the graph beside its queue", async () => {
  const tab = await visit();
  await tab.type(`${model("writing", "towers")}trace call move_tower(3, 0, 2); step 6`);
  assert.equal(await tab.position(), "12 - 0");
  await tab.type(`${model("searching", "distances")}trace call distances(graph, 'A'); step 4`);
  const marks = await Promise.all([..."BCDH"].map((name) => tab.node(name).locator("title").textContent()));
  assert.deepEqual(marks, [
    "B, done, number 2, from A",
    "C, current, number 3, from B",
    "D, waiting, from B",
    "H",
  ]);
  assert.match(await tab.stage.getByRole("group", { name: "Its variables" }).innerText(), /queue = \['D'\]/);
});

test("on a phone, a broken function is submitted, stepped through and mended", async () => {
  const tab = await visit("", PHONE);
  await tab.type("learn writing; task skip-two");
  await tab.press("Submit");
  assert.match(await tab.reply(), /skip_two\(1\) does not finish.*is never exactly 0/);
  await tab.press("Step through");
  assert.equal((await tab.commands()).at(-1), "trace case");
  await tab.press("Close the trace");

  await tab.editor.locator(".cm-line").nth(1).tap();
  for (const key of ["End", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Backspace"])
    await tab.page.keyboard.press(key);
  await tab.button("<").tap();
  await tab.button("Submit").tap();
  await tab.sees("Correct!");
});

test("every program gets the verdict that the command gives it", async () => {
  const lesson = fixture("stored/lesson-1-functions.md");
  const programs = fixture("programs.txt")
    .split("=== ")
    .slice(1)
    .filter((program) => !program.includes(": an error\n"));
  // One of each verdict, since each takes a fresh Python.
  const byVerdict = new Map(
    programs.map((program) => [program.slice(program.indexOf(": "), program.indexOf("\n")), program]),
  );
  const tab = await visit();
  await tab.drop({ "f.md": lesson });
  await tab.reaches("Task 1 of 8");
  for (const program of process.env["EVERY_PROGRAM"] ? programs : byVerdict.values()) {
    const [task, code] = [program.slice(0, program.indexOf(":")), program.slice(program.indexOf("\n") + 1)];
    const typed = `task ${task}\npython mine.py\nsubmit`;
    const results = new Native({ "f.md": lesson, "mine.py": code }).run(["learn", "f.md", "--json"], typed);
    const { correct, feedback } = JSON.parse(results.trim().split("\n").at(-1)!);
    await tab.type(`task ${task}`);
    await tab.write(code);
    // Each version of Python words its own exceptions.
    const said = `submit${correct ? "Correct!" : "Not yet."} ${feedback.replaceAll("`", "").split(/Error/)[0]}`;
    assert.equal((await tab.type("submit")).slice(0, said.length), said);
  }
});

test("nothing that runs away costs the game or the code, or is left for the next run", async () => {
  const tab = await visit();
  await tab.type("move 0 1\ndef down(n): return down(n - 1)");
  const runaways = {
    "down(3)": /It was stopped in down\(-997\)/,
    "[0 for _ in iter(int, 1) if False]": /one run of Python/,
    "9**9**9": /4 seconds/,
    "[[0] * 10**7 for _ in iter(int, 1)]": /bytes of memory/,
    "[print('x' * 99) for _ in iter(int, 1)]": /characters printed/,
    "input()": /EOFError/,
    "exit()": /SystemExit/,
    "__import__('os')._exit(0)": /gave no reason/,
    "setattr(__import__('math'), 'pi', 3)": /returns None/,
    "__import__('math').pi": /returns 3.14/,
    'print(\'{"value": "9"}\\n\\n<b>\')': /<b>.*returns None$/,
  };
  for (const [call, reply] of Object.entries(runaways)) assert.match(await tab.type(`call ${call}`), reply);

  await tab.prompt.fill("call 9**9**9");
  await tab.prompt.press("Enter");
  await tab.press("Stop");
  await tab.sees("Your game is as it was before.");
  assert.equal(await tab.position(), "12 0 -");
  assert.match(await tab.type("call down.__name__"), /returns 'down'/);
  await tab.comesTo(async () => tab.page.workers().length <= 2, true);
});

test("running code reaches neither the stored progress nor the network", async () => {
  const tab = await visit();
  expectBreaches();
  const reached: string[] = [];
  tab.page
    .context()
    .on("response", (response) => response.url().includes("from-python") && reached.push(response.url()));
  await tab.type(
    "import js\ndef get(address):\n    request = js.XMLHttpRequest.new()\n    request.open('GET', address, False)\n    request.send()\n",
  );
  assert.match(await tab.type("call js.origin"), /returns 'null'/);
  assert.match(await tab.type("call js.indexedDB.open('hanoi')"), /SecurityError/);
  assert.match(await tab.type("call js.caches"), /SecurityError|AttributeError/);
  assert.match(await tab.type(`call get('${siteAddress()}?from-python')`), /NetworkError/);
  assert.match(await tab.type("call js.eval('1')"), /EvalError/);
  assert.deepEqual(reached, []);
});

test("Python is fetched on first use, and then works with no network", async (t) => {
  const host = await copyOfSite(t);
  const profile = await newProfile();
  const fetched: string[] = [];
  profile.on("request", (request) => fetched.push(request.url()));
  const first = await openTab(profile, host.address);
  await first.untilKept();
  assert.ok(!fetched.some((address) => /python-\w+\.bin/.test(address)));
  await first.type(FIB);
  await first.page.close();
  host.close();
  await profile.setOffline(true);

  const tab = await openTab(profile, host.address);
  await tab.press("Python");
  await tab.comesTo(() => tab.code(), FIB.trimEnd());
  assert.match(await tab.type("call fib(10)"), /returns 55/);
});

test("Python that cannot be had is explained, and its task can be skipped", async () => {
  const profile = await newProfile({ serviceWorkers: "block" });
  await profile.route("**/python-*.bin", (route) => route.fulfill({ body: "<p>Sign in</p>" }));
  const tab = await openTab(profile);
  assert.match(await tab.type("call 1 + 1"), /has not been downloaded/);
  await profile.unrouteAll();
  assert.match(await tab.type("call 1 + 1"), /returns 2/);

  const alone = await visit(pathToFileURL("dist/hanoi.html").href);
  assert.match(await alone.type("learn searching; task two-steps; submit"), /Python cannot be run here/);
  await alone.sees("This task needs Python");
  await alone.press("Skip");
  await alone.reaches("Task 3 of 10");
});

test("a lesson's own Python runs in the sandbox with no question, for a student and for its author", async () => {
  const lesson =
    "```hanoi\ncall 6 * 7\n```\n\n```task\nid: t\nask: Go.\ngoal: function f\ncase: f(2)\n```\n\n```python solution\ndef f(n): return -n\n```\n";
  const tab = await visit();
  await tab.drop({ "own.md": lesson.replace("f(2)", "f(2) -> -2") });
  await tab.sees("6 * 7 returns 42");

  await tab.button("Teach").click();
  await tab.choose("Open", { "own.md": lesson });
  await tab.button("Fill in the cases that have no result").click();
  await tab.sees("case: f(2) -> -2");
  await tab.sees("The lesson passes its check.");
});

test("a dropped file of functions is code, and one of a graph is a graph", async () => {
  const tab = await visit();
  await tab.drop({ "mine.py": FIB, "town.py": "graph = {'A': ['B'], 'B': []}\n" });
  await tab.comesTo(() => tab.commands(), ["python mine.py", "graph load town.py"]);
});

test("a wrong step is blamed, drawn with its smaller calls, and opened for stepping", async () => {
  const tab = await visit();
  await tab.type("learn writing; task backwards");
  await tab.write("def backwards(word):\n    return word and backwards(word[1:]) + word[0] * len(word)");
  await tab.press("Submit");
  assert.match(await tab.reply(), /Your smaller call was right.*So look at the step, on line 2/s);
  for (const mark of ["right", "wrong"])
    assert.equal(await tab.page.locator(`.remark svg rect.${mark}`).count(), 1);
  await tab.press("Step through");
  await tab.page.locator(".stepper .tally", { hasText: /^1 \// }).waitFor();
});

test("a set has the same order here as in any other Python, and a generator is one call", async () => {
  const tab = await visit();
  assert.match(await tab.type("call list({'pear', 'fig', 'date'})"), /\['date', 'fig', 'pear'\]/);
  await tab.drop({ "mine.py": "def down(n):\n    if n:\n        yield n\n        yield from down(n - 1)" });
  await tab.sees("defines down");
  await tab.ready();
  assert.match(await tab.type("trace call down(2); step 2"), /down\(2\) yields 2, and waits/);
});
