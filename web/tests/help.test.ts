// The lines of a function's solution, put in order by pressing them.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, visit } from "./support/site";

test("after the hints, the lines are arranged and checked on a phone, and outlast a reload", async () => {
  const tab = await visit("", PHONE);
  await tab.type("learn writing; task factorial");
  await tab.type("def factorial(n): return 'mine'");
  await tab.type("hint; hint");
  await tab.button("Hint").dblclick();
  await tab.ready();
  assert.match(await tab.reply(), /^hintMore help/);

  const add = (line: string) =>
    tab.pressAgain(tab.stage.locator(".options").getByText(line, { exact: true }));
  for (const line of ["def factorial(n):", "if n == 0:"]) await add(line);
  await tab.press("Submit");
  assert.match(await tab.reply(), /Python cannot read line/);
  await tab.press("Indent");
  await add("return factorial(n - 1) * n");
  await tab.type("edit");
  await tab.comesTo(() => tab.code(), "def factorial(n): return 'mine'");
  await tab.press("Lines");

  await tab.reload();
  await add("return 1");
  await tab.press("Move up");
  await tab.press("Indent");
  await tab.press("Submit");
  assert.match(await tab.reply(), /Correct!.*kept among the versions/);
});
