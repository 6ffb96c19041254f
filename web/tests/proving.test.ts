// A proof, written in its own pane.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, visit } from "./support/site";

test("a proof is written with the keys, mended, taken back, and outlives a reload", async () => {
  const tab = await visit("", PHONE);
  const field = tab.page.getByLabel("Your answer");
  const give = async (answer: string) => {
    await field.fill(answer);
    await tab.press("Check");
  };
  await tab.type("define S(n) = S(n-1) + n, S(0) = 0; prove S(n) = n(n+1)/2");
  await give("0");
  await give("S(k+1) = (k+1)(k+2)/2");
  for (const key of ["=", "S", "(", "k", ")", "+", "k"]) await tab.button(key).tap();
  await tab.press("Check");
  assert.match(await tab.reply(), /At k = 0/);
  assert.equal(await field.inputValue(), " = S(k)+k");

  await give("= S(k) + k + 1");
  await give("= S(k) + 1 + k");
  await tab.press("Take back a line");
  await tab.reload();
  assert.equal(await tab.stage.locator(".written tr").count(), 2);
  await give("= k(k+1)/2 + k + 1");
  await give("= (k+1)(k+2)/2");
  assert.match(await tab.reply(), /Proved\./);
  assert.equal(await tab.stage.locator(".written td mfrac").count(), 2);
});
