// The Grade screen, which must give what the command gives.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { fixture, Native } from "./support/native";
import { DESKTOP, visit } from "./support/site";
import type { Tab } from "./support/tab";

const SAMPLE = fixture("stored/lesson-1.md");
const OLD = fixture("stored/handin-1.json");
const ZONE = "America/New_York";

async function gradeScreen(): Promise<Tab> {
  const tab = await visit("#teach", { ...DESKTOP, timezoneId: ZONE });
  await tab.button("Grade").click();
  return tab;
}

const row = (tab: Tab, name: RegExp): Promise<void> => tab.page.getByRole("row", { name }).waitFor();
const by = (student: string): string => JSON.stringify({ ...(JSON.parse(OLD) as object), student });

test("a platform's zip, a roster and a due time give the command's report and tables", async () => {
  const files = {
    "sample.md": SAMPLE,
    "class.zip": readFileSync("../tests/fixtures/moodle.zip"),
    "roster.csv": "First name,Surname\nAnn,Lee\nBen,Ríos\nCy,Wu\n",
  };
  const tab = await gradeScreen();
  await tab.choose("Choose files", files);
  await row(tab, /^Cy Wu 0 of 12 0 nothing/);
  await tab.page.getByLabel("Due on").fill("2026-10-05");
  await row(tab, /^Ben Ríos .* 2026-10-06 00:30 late/);
  await tab.page.getByLabel("At (or by midnight)").fill("17:00");
  await row(tab, /^Ann Lee .* 2026-10-05 21:00 late/);

  const native = new Native(files, ZONE);
  const command = ["grade", "--lesson", "sample.md", "--roster", "roster.csv", "--due", "2026-10-05 17:00"];
  for (const [button, name, ...flags] of [
    ["Download the report", "report.html"],
    ["CSV by student", "students.csv", "--by", "student"],
    ["CSV by task", "tasks.csv", "--by", "task"],
    ["CSV of answers and marks", "marks.csv", "--by", "answer"],
    ["CSV of every result", "grades.csv"],
  ] as const) {
    native.run([...command, ...flags, "-o", name, "class.zip"]);
    assert.deepEqual(await tab.download(button), { name, text: native.read(name) });
  }
});

test("files of one name are all graded, a bad one is named, and names stay text", async () => {
  const tab = await gradeScreen();
  await tab.drop({ "cut.json": OLD.slice(0, -20) });
  await tab.sees(/cut\.json: This file is incomplete/);
  await tab.drop({ "sample.md": SAMPLE, "work.json": by("Ann") });
  await row(tab, /^Ann /);
  await tab.drop({ "work.json": by("<img src=x>") });
  await row(tab, /^<img src=x> .* work \(2\)\.json$/);
  await tab.sees(/cut\.json: This file is incomplete/);
  await tab.sees(/are identical/);

  await tab.button("Clear 4 files").click();
  await tab.page.locator(".report").waitFor({ state: "detached" });
});

test("ticking lessons chooses what counts", async () => {
  const tab = await gradeScreen();
  await tab.drop({ "sample.md": SAMPLE, "course.json": fixture("stored/course-1.json") });
  await tab.sees("No hand-in has work under the id of sample.md.");
  await tab.page.getByText("Lessons: those of the course").click();
  await tab.page.getByLabel("sample.md").check();
  await row(tab, /^Sample Student 0 of 12/);
  await tab.sees(/is left out, as only the lessons that were named count/);
  await tab.page.getByLabel("game", { exact: true }).check();
  await row(tab, /^game\/two /);
  await tab.page.getByLabel("sample.md").uncheck();
  await tab.page
    .getByRole("row", { name: /^sample\// })
    .first()
    .waitFor({ state: "detached" });
});

test("a folder is graded, and a lesson's own table is not taken for a roster", async () => {
  const native = new Native();
  mkdirSync(native.path("class/ann"), { recursive: true });
  writeFileSync(native.path("class/ann/work.txt"), by("Ann"));
  writeFileSync(native.path("class/ann/notes.md"), "# Sorry");

  const tab = await gradeScreen();
  await tab.drop({ "sample.md": `${SAMPLE}\nTry \`graph load towns.csv\`.\n`, "towns.csv": "Bath,Wells\n" });
  const [chooser] = await Promise.all([
    tab.page.waitForEvent("filechooser"),
    tab.button("Choose a folder").click(),
  ]);
  await chooser.setFiles(native.path("class"));
  await row(tab, /^Ann \d+ of 12 .* class\/ann\/work\.txt$/);
  await tab.sees("Passed over what is not a hand-in: class/ann/notes.md.");
  assert.equal(await tab.page.getByLabel("Roster").inputValue(), "");
});

const ESSAY = `---\nid: hw\n---\n\n# Homework\n\n\`\`\`task\nid: why\nask: Why?\ngoal: text\npoints: 4\n\`\`\`\n`;

/** With the lesson beside them. */
function essays(answers: Record<string, string>): Record<string, string> {
  const native = new Native({ "hw.md": ESSAY });
  const files = Object.entries(answers).map(([name, words]) => {
    native.run(["learn", "hw.md", "--student", name], `answer ${words}\n`);
    native.run(["handin", "--student", name, "--name", name, "-o", `${name}.json`]);
    return [`${name}.json`, native.read(`${name}.json`)] as const;
  });
  return { "hw.md": ESSAY, ...Object.fromEntries(files) };
}

test("answers are marked by keys, and the marks outlast a reload and a late hand-in", async () => {
  const files = essays({
    "Ann Lee": "It halves.",
    Ben: "It <b>doubles</b>.",
    Cy: "It halves too.",
    Dee: "Late.",
  });
  const onTime = Object.fromEntries(Object.entries(files).filter(([name]) => name !== "Dee.json"));
  const tab = await gradeScreen();
  await tab.drop(onTime);
  await tab.button("Mark 3 written answers").click();
  const { keyboard } = tab.page;
  for (const [shown, typed] of [
    ["It halves.", ["1", ".", "5", "Tab", ..."Look"]],
    ["It <b>doubles</b>.", ["4", "4", "Enter", "Backspace"]],
    ["It halves too.", ["a"]],
  ] as const) {
    await tab.page.locator(".to-mark", { hasText: shown }).waitFor();
    await tab.page.locator(".marking input:focus").waitFor();
    for (const key of [...typed, "Enter"]) await keyboard.press(key);
  }
  await row(tab, /^Cy 1\.5 of 4/);
  await row(tab, /^Ben 4 of 4/);

  await tab.page.reload();
  await tab.button("Grade").click();
  await tab.drop(files);
  await tab.button("Mark 1 written answer").waitFor();
  const { text } = await tab.download("CSV of answers and marks");
  assert.match(text, /Ann Lee,hw,why,It halves\.,1\.5,Look\n.*,4,\nCy,.*,1\.5,Look\nDee,hw,why,Late\.,,\n$/);
  assert.equal((await tab.download("A page for each student")).name, "feedback.zip");

  await tab.drop({ "marks.csv": text.replace("Late.,,", "Late.,3,") });
  await row(tab, /^Dee 0 of 4/);
  await tab.button("Take them in").click();
  await row(tab, /^Dee 3 of 4/);
});

test("a near name is merged only when asked, and can be parted again", async () => {
  const tab = await gradeScreen();
  await tab.drop(essays({ "Ann Lee": "It halves.", Annie: "It doubles." }));
  await row(tab, /^Annie /);
  await tab.button("Merge them").click();
  await row(tab, /^Ann Lee .*Annie\.json/);
  await tab.button("Keep them apart").click();
  await row(tab, /^Annie /);
});

test("a lesson is found in a dropped folder, and in the editor", async () => {
  const files = essays({ Ann: "It halves." });
  const native = new Native();
  mkdirSync(native.path("week/work"), { recursive: true });
  writeFileSync(native.path("week/hw.md"), ESSAY);
  writeFileSync(native.path("week/roster.csv"), "Name\nAnn\nBen\n");
  writeFileSync(native.path("week/work/ann.json"), files["Ann.json"] ?? "");
  const tab = await gradeScreen();
  const browser = await tab.page.context().newCDPSession(tab.page);
  const data = { items: [], files: [native.path("week")], dragOperationsMask: 1 };
  const drag = (type: "dragEnter" | "dragOver" | "drop"): Promise<unknown> =>
    browser.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
  await drag("dragEnter");
  await drag("dragOver");
  await tab.sees("Drop a folder");
  // The first of these only enters the cover that has appeared.
  for (const type of ["dragOver", "dragOver", "drop"] as const) await drag(type);
  await row(tab, /^Ann 0 of 4 0 of 1 and 1 written/);
  await row(tab, /^Ben 0 of 4 .* nothing/);

  await tab.button("Clear 3 files").click();
  await tab.button("Write and present").click();
  await tab.drop({ "hw.md": ESSAY });
  await tab.page.getByRole("heading", { name: "Homework" }).waitFor();
  await tab.button("Grade").click();
  await tab.drop({ "ann.json": files["Ann.json"] ?? "" });
  await tab.sees("Lessons: hw.md, from the editor");
  await row(tab, /^Ann 0 of 4/);
});

test("a hand-in from the page carries its time", async () => {
  const before = Date.now() - 1000;
  const tab = await visit("#learn=game", { ...DESKTOP, timezoneId: ZONE });
  await tab.type("skip");
  const time = Date.parse((JSON.parse(await tab.handIn("Ann")) as { time: string }).time);
  assert.ok(before <= time && time <= Date.now(), String(time));
});
