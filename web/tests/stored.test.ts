// What released versions left in browsers and in links. Add new samples, and never change one.

import assert from "node:assert/strict";
import { test } from "node:test";

import { fixture } from "./support/native";
import { newProfile, openTab, siteAddress, visit } from "./support/site";

/** Runs in the page, and writes a sample as its version of the site did. */
const PLANT = `async (text) => {
  const revive = (_, value) => {
    if (value?.base64 !== undefined) return Uint8Array.from(atob(value.base64), (byte) => byte.charCodeAt(0));
    return value?.map instanceof Array ? new Map(value.map) : value;
  };
  const { name, version, stores } = JSON.parse(text, revive);
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => {
    for (const [storeName, entries] of Object.entries(stores)) {
      const store = opening.result.createObjectStore(storeName);
      for (const [key, value] of entries) store.put(value, key);
    }
  };
  await new Promise((isDone) => (opening.onsuccess = isDone));
  opening.result.close();
}`;

async function planted(sample: string) {
  const profile = await newProfile();
  const blank = await profile.newPage();
  await blank.goto(`${siteAddress()}service-worker.js`);
  await blank.evaluate(`(${PLANT})(${JSON.stringify(fixture(`stored/${sample}`))})`);
  return openTab(profile);
}

test("the browser's storage of version 1 opens whole", async () => {
  const tab = await planted("browser-1.json");
  await tab.button(/^Sample Student: student/).waitFor();
  assert.equal(await tab.page.locator("html").getAttribute("data-theme"), "dark");
  await tab.reaches("Task 3 of 8");
  assert.equal(await tab.position(), "12 - 0");
  assert.equal((await tab.commands()).at(-1), "move 0 2");

  assert.match(await tab.type("leave; path Kingston Linstead"), /2 steps/);
  await tab.type("load mine.json");
  assert.equal(await tab.position(), "123 0 -");
  assert.equal(await tab.tasksDone(), 2);
  await tab.button("Teach").click();
  await tab.sees("One task of each kind");
  await tab.sees("Beside it: towns.csv");
});

test("so does one with code, a written answer and a maze", async () => {
  const tab = await planted("browser-1-code.json");
  await tab.reaches("Task 5 of");
  await tab.button("Earlier versions").click();
  await tab.press(tab.page.getByRole("region", { name: "Version 1" }).getByRole("button"));
  await tab.comesTo(() => tab.code(), "def backwards(word): return 'half done'");
  await tab.type("task factorial");
  await tab.comesTo(() => tab.code(), "def factorial(n): return n * factorial(n - 1) if n else 1");
  await tab.type("learn essay.md; task why");
  assert.equal(await tab.page.getByLabel("In your own words").inputValue(), "FINAL");
  assert.match(await tab.type("leave; graph; show; python"), /14 nodes.*1 move made.*def double/s);

  await tab.button("Teach").click();
  await tab.sees("Beside it: towns.csv");
  await tab.openSettings();
  await tab.button("Guest").click();
  await tab.isWorkingAs("Guest");
  assert.equal(await tab.tasksDone(), 1);
});

test("a link of version 1 opens its lesson", async () => {
  const tab = await visit(fixture("stored/link-1.txt").trim());
  await tab.reaches("Task 1 of 12");
  assert.deepEqual(await tab.commands(), ["learn shared/sample.md"]);
});

test("a saved notebook is restored, and is graded with the code that it never checked", async () => {
  const notebook = { "ann.ipynb": fixture("stored/notebook-1.ipynb") };
  const tab = await openTab(await newProfile());
  await tab.drop(notebook);
  await tab.sees("Restored the work of Ann Lee");
  await tab.button("Teach").click();
  await tab.button("Grade").click();
  await tab.drop({ ...notebook, "sums.md": fixture("stored/notebook-1.md") });
  await tab.sees("8 of 9");
});
