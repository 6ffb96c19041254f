// A teacher's lesson on its way to students: links, zips, and the card that it leaves under Course.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { Native } from "./support/native";
import { copyOfSite, newProfile, openTab, visit } from "./support/site";
import type { Tab } from "./support/tab";

const LESSON = `# Roads

![The island](map.svg)

~~~task
id: far
ask: How far is C from A?
setup: source start.hanoi
goal: number 2
solution: auto
~~~
`;
const FILES = {
  "week1.md": LESSON,
  "start.hanoi": "graph load roads.txt",
  "roads.txt": "A B\nB C\n",
  "map.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"></svg>',
};

function zipOf(files: Record<string, string>): Buffer {
  const native = new Native(files);
  native.run(["share", "week1.md", "-o", "week1.zip"]);
  return readFileSync(native.path("week1.zip"));
}

async function inEditor(files: Record<string, string>): Promise<Tab> {
  const tab = await visit("#teach");
  await tab.choose("Open", files);
  await tab.sees("Beside it:");
  return tab;
}

async function doesTheTask(tab: Tab): Promise<void> {
  await tab.page.getByAltText("The island").first().waitFor();
  await tab.reaches("Task 1 of 1");
  assert.match(await tab.type("answer 2"), /Correct/);
}

test("a link and a zip from the editor carry the lesson's files", async () => {
  const teacher = await inEditor(FILES);
  await teacher.button("Share").click();
  await doesTheTask(await visit(await teacher.page.getByLabel("Link", { exact: true }).inputValue()));

  const [download] = await Promise.all([
    teacher.page.waitForEvent("download"),
    teacher.button("Download the zip").click(),
  ]);
  const native = new Native({ [download.suggestedFilename()]: readFileSync(await download.path()) });
  assert.match(native.run(["learn", "week1.zip"], "2"), /Correct/);
  assert.equal((await teacher.download("Download the notebook")).name, "week1.ipynb");
});

test("Share says to send the zip when a link would be too long, and refuses a lesson that fails", async () => {
  const large = FILES["map.svg"].replace("</", `<!-- ${randomBytes(60_000).toString("hex")} --></`);
  const teacher = await inEditor({ ...FILES, "map.svg": large });
  await teacher.button("Share").click();
  await teacher.sees("too long for a link. Send the zip.");

  const careless = await inEditor({ ...FILES, "start.hanoi": "graph load raods.txt" });
  await careless.button("Share").click();
  await careless.sees("fails its check");
  assert.equal(await careless.button("Download the zip").count(), 0);
});

test("#lesson finds the files that are hosted beside it, and opens a zip", async (t) => {
  const host = await copyOfSite(t);
  mkdirSync(`${host.folder}/my class`);
  for (const [name, text] of Object.entries(FILES)) writeFileSync(`${host.folder}/my class/${name}`, text);
  writeFileSync(`${host.folder}/week1.zip`, zipOf(FILES));
  for (const address of ["my%20class/week1.md", "week1.zip"])
    await doesTheTask(await openTab(await newProfile(), `${host.address}#lesson=${address}`));
});

test("a teacher's lesson has a card, stays open for the next student, and gives way to its correction", async () => {
  const tab = await visit("#course");
  await tab.choose("Open your teacher's lesson", { "week1 (1).zip": zipOf(FILES) });
  await tab.sees("Roads");
  await tab.reload();
  await doesTheTask(tab);
  await tab.switchTo("Ben");
  await tab.reaches("Task 1 of 1");

  await tab.openCourse();
  const corrected = zipOf({ ...FILES, "week1.md": LESSON.replace("# Roads", "# Roads, corrected") });
  await tab.choose("Open your teacher's lesson", { "week1.zip": corrected });
  await tab.sees("Roads, corrected");
  await tab.type("leave");
  await tab.reload();
  await tab.openCourse();
  assert.equal(await tab.button(/^Roads/).count(), 1);
  await tab.press(/^Roads, corrected 0 of 1 done/);
  await doesTheTask(tab);
});

test("a card has its own graph, though another lesson has since brought one of that name", async () => {
  const tab = await visit();
  await tab.drop(FILES);
  await tab.sees("Roads");
  await tab.drop({ "week2.md": "# Rivers\n\nType `graph load roads.txt`.", "roads.txt": "X Y\n" });
  await tab.sees("Rivers");
  await tab.openCourse();
  await tab.press(/^Roads/);
  await tab.reaches("Task 1 of 1");
  await tab.node("C").waitFor();
});

test("Try it starts afresh each time, and does none of a student's work", async () => {
  const tab = await inEditor(FILES);
  for (let round = 0; round < 2; round += 1) {
    await tab.button("Try it").click();
    await doesTheTask(tab);
    await tab.button("Back to the editor").click();
  }
  await tab.button("Course").click();
  assert.equal(await tab.button(/^Roads/).count(), 0);
  await tab.drop(FILES);
  await doesTheTask(tab);
});

test("the editor does not open a students' copy", async () => {
  const tab = await visit("#teach");
  await tab.choose("Open", { "week1.zip": zipOf(FILES) });
  await tab.sees("is packed for students");
});
