// Whose work is whose, on a device that several students share.

import assert from "node:assert/strict";
import { test } from "node:test";

import { fixture } from "./support/native";
import { openTab, visit } from "./support/site";

const FIRST_TASK = "learn game; 0 1; 0 2; 1 2";

test("another student's hand-in is asked about, and can be kept apart", async () => {
  const tab = await visit();
  await tab.switchTo("Ben");
  const handIn = { "theirs.json": fixture("stored/course-1.json") };
  await tab.drop(handIn);
  await tab.sees("the work here is that of Ben");
  await tab.press("Cancel");
  assert.equal(await tab.tasksDone(), 0);

  await tab.drop(handIn);
  await tab.press(/^Keep it apart/);
  await tab.sees(/Restored the work of .* on 65 tasks/);
  await tab.switchTo("Ben");
  assert.equal(await tab.tasksDone(), 0);
});

test("a guest takes her work along, is renamed, removed and brought back, and other tabs follow", async () => {
  const tab = await visit();
  await tab.type(`${FIRST_TASK}; skip; move 0 2`);
  const other = await openTab(tab.page.context());
  await tab.openSettings();
  await tab.page.getByLabel("take it with me").check();
  await tab.page.getByLabel("New student").fill("Anne");
  await tab.button("Start").click();
  await Promise.all([tab.isWorkingAs("Anne"), other.isWorkingAs("Anne")]);
  await other.page.close();
  assert.equal(await tab.position(), "12 - 0");

  await tab.openSettings();
  await tab.page.getByText("Rename or remove Anne").click();
  await tab.page.getByLabel("New name").fill("Ann");
  await tab.button("Rename").click();
  await tab.isWorkingAs("Ann");
  await tab.reload();
  assert.equal(await tab.tasksDone(), 1);

  await tab.openSettings();
  await tab.page.getByText("Rename or remove Ann").click();
  await tab.button("Remove Ann").click();
  await tab.isWorkingAs("Guest");
  assert.equal(await tab.tasksDone(), 0);
  await tab.openSettings();
  await tab.page.getByText("Removed students").click();
  assert.equal(await tab.button(/^Anne?$/).count(), 0);
  await tab.button("Bring back").click();
  await tab.isWorkingAs("Ann");
  assert.equal(await tab.tasksDone(), 1);
});

test("a tab that was away during a rename comes back under the new name", async () => {
  const away = await visit();
  await away.switchTo("Ann");
  await away.type(FIRST_TASK);
  const other = await openTab(away.page.context());
  await away.page.goto("about:blank");
  await other.openSettings();
  await other.page.getByText("Rename or remove Ann").click();
  await other.page.getByLabel("New name").fill("Bea");
  await other.button("Rename").click();
  await other.isWorkingAs("Bea");
  await away.page.goBack();
  await away.isWorkingAs("Bea");
  assert.equal(await away.tasksDone(), 1);
});
