// No network, one file on a stick, and a browser that is too old.

import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { ASKED_FOR } from "./support/asked-for";
import { scratchFolder } from "./support/native";
import { copyOfSite, newProfile, openTab, siteAddress, visit } from "./support/site";

test("after one visit everything works with no network", async (t) => {
  const host = await copyOfSite(t);
  const first = await visit(host.address);
  await first.untilKept();
  await first.page.close();
  host.close();
  await first.page.context().setOffline(true);

  const tab = await openTab(first.page.context(), `${host.address}index.html?from=chat#learn=words`);
  await tab.reaches("Task 1 of 5");
  assert.match(await tab.type("answer rabbit mouse keyboard"), /Correct/);
  await tab.button("Teach").click();
  await tab.page.getByRole("textbox", { name: "Lesson text" }).waitFor();
});

test("a word graph that cannot be fetched is explained, and is fetched when it can be", async () => {
  const profile = await newProfile({ serviceWorkers: "block" });
  await profile.route("**/words-*", (route) =>
    route.fulfill({ body: "<p>Sign in to the school's network</p>" }),
  );
  const tab = await openTab(profile);
  assert.match(await tab.type("path cat dog"), /has not been downloaded/);
  await tab.move(0, 1);
  await profile.unrouteAll();
  assert.match(await tab.type("path cat dog"), /shortest path/);
});

test("hanoi.html needs no other file", async () => {
  const file = `${scratchFolder()}/hanoi.html`;
  copyFileSync("dist/hanoi.html", file);
  const tab = await openTab(await newProfile({ offline: true }), pathToFileURL(file).href);
  assert.match(await tab.type("path Jewish Jamaican"), /3 steps/);
  await tab.type("learn game; 0 1; 0 2; 1 2");
  await tab.reload();
  assert.equal(await tab.tasksDone(), 1);
  await tab.button("Teach").click();
  await tab.sees("The lesson passes its check.");
});

test("a browser that is too old is told which will do", async () => {
  for (const takeAway of Object.values(ASKED_FOR)) {
    const page = await (await newProfile()).newPage();
    await page.addInitScript(takeAway);
    await page.goto(siteAddress());
    assert.match(
      await page.locator("body").innerText(),
      /^This browser is too old.*Edge 109, Firefox 113, Safari 16.4/,
    );
  }
});
