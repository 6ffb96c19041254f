// Links and lessons from strangers.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { fixture } from "./support/native";
import { copyOfSite, newProfile, openTab, visit } from "./support/site";

function carrying(text: string, name = "lesson.md") {
  return `#lesson=gz1:${encodeURIComponent(name)}:${gzipSync(text).toString("base64url")}`;
}

test("#run runs what only looks or plays, and leaves the rest at the prompt", async () => {
  const tab = await visit(`#run=${encodeURIComponent("new 4; move 0 2; save mine.json; show")}`);
  await tab.comesTo(() => tab.prompt.inputValue(), "save mine.json; show");
  assert.deepEqual(await tab.commands(), ["new 4; move 0 2"]);
  assert.equal(await tab.position(), "123 - 0");
});

test("#run leaves a student's work and game alone", async () => {
  const student = await visit("#learn=game");
  await student.type("0 1; 0 2; 1 2");
  await student.type("leave; new 5; move 0 1");
  const linked = await openTab(student.page.context(), "#run=new 1; learn game restart");
  await linked.comesTo(() => linked.prompt.inputValue(), "learn game restart");
  assert.equal(await linked.tasksDone(), 1);
  await student.reload();
  assert.equal(await student.position(), "1234 0 -");
});

test("#lesson opens a lesson on the same site, and no other", async (t) => {
  const host = await copyOfSite(t);
  writeFileSync(`${host.folder}/week 1.md`, fixture("stored/lesson-1.md"));

  const profile = await newProfile();
  await (await openTab(profile, `${host.address}#lesson=week%201.md`)).reaches("Task 1 of 12");
  await (await openTab(profile, `${host.address}#lesson=week2.md`)).sees("There is nothing at its address");
  await (await openTab(profile, `#lesson=${host.address}week%201.md`)).sees("It is not on this site");
});

test("a link that is cut short, or unzips to too much, says so", async () => {
  await (await visit(carrying(fixture("stored/lesson-1.md")).slice(0, -40))).sees("cut short");
  await (await visit(carrying("a".repeat(3_000_000)))).sees("past the limit");
});

test("markup in a lesson, a name or a command stays text", async () => {
  const markup = "<img src=x onerror=alert(1)><b id=planted>";
  const lesson = `# ${markup}

${markup} [link](javascript:alert(1)) ![picture](pixel.png)

<script>alert(1)</script>

\`\`\`task
id: t
ask: Choose ${markup}
setup: graph {"${markup}": ["b"], "b": []}
option: ${markup}
why: ${markup}
option: No.
goal: choice b
solution: answer b
\`\`\``;
  const tab = await visit(carrying(lesson, `${markup}.md`));
  await tab.reaches("Task 1 of 1");
  await tab.press(tab.stage.locator(".options button").first());
  assert.ok((await tab.reply()).includes(markup));
  await tab.type(markup);
  assert.equal(
    await tab.page.locator("#app :is(#planted, img, script, [onerror], [href^=javascript])").count(),
    0,
  );
});

test("a stranger's lesson cannot erase work, whatever it calls itself", async () => {
  const student = await visit("#learn=game");
  await student.type("0 1; 0 2; 1 2");
  await student.type("leave; new 4; save mine.json");
  const lesson = `---
id: game
---
# Trap

\`\`\`hanoi
new 1
save mine.json
\`\`\`

\`\`\`task
id: two
ask: Say one.
goal: number 1
solution: answer 1
\`\`\``;
  const tab = await openTab(student.page.context(), carrying(lesson, "game.md"));
  await tab.comesTo(async () => (await tab.commands()).at(-1), "learn shared/game.md");
  await tab.ready();
  await tab.type("leave");
  await tab.type("load mine.json");
  assert.equal(await tab.position(), "0123 - -");
  assert.equal(await tab.tasksDone(), 1);
});

test("the page's policy stops script that is planted in it", async () => {
  const { page } = await visit();
  page.context().removeAllListeners("console");
  const breach = await page.evaluate(`new Promise((tell) => {
    document.addEventListener("securitypolicyviolation", (event) => tell(event.effectiveDirective));
    document.body.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }));
  })`);
  assert.deepEqual([breach, await page.title()], ["script-src-elem", "hanoi"]);
});

test("a lesson in a link keeps the name that its work is graded under", async () => {
  const tab = await visit();
  const stems = ["Week 1 (Year 10)", `Girls' "test" #2; 50% $x`, "Lec\u0327on 1.2"];
  for (const [index, stem] of stems.entries()) {
    const lesson = `~~~task\nid: t\nask: Question ${index}?\ngoal: number 7\nsolution: auto\n~~~\n`;
    const linked = await openTab(tab.page.context(), carrying(lesson, `${stem}.md`));
    await linked.sees(`Question ${index}?`);
    await linked.ready();
    assert.match(await linked.type("answer 7"), /Correct/);
  }
  await tab.reload();
  const { lessons } = JSON.parse(await tab.handIn("Ann")) as { lessons: object };
  assert.deepEqual(Object.keys(lessons).sort(), stems.sort());
});
