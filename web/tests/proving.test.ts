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
  await tab.press("Why?");
  assert.match(await tab.reply(), /We suppose that/);
  await tab.press("Done");
  await tab.stage.getByText("Proved.").waitFor();
  assert.equal(await tab.stage.locator(".written td mfrac").count(), 2);
});

test("a task asks for working, and its finished proof opens again and is printed alone", async () => {
  const tab = await visit("", PHONE);
  await tab.type("learn proving");
  await tab.type("task squares; 32, 25; 2^(k+1) = 2*2^k > 2k^2");
  await tab.page.getByLabel("Your answer").fill("> (k+1)^2");
  await tab.press("Check");
  assert.match(await tab.reply(), /Show the working/);
  await tab.type(">= k^2 + 5k > (k+1)^2");
  await tab.reload();
  await tab.type("task squares");

  await tab.page.evaluate("window.print = () => {}");
  await tab.press("Print");
  await tab.page.emulateMedia({ media: "print" });
  const printed = await tab.page.locator("body").innerText();
  assert.match(printed, /^Claim[^]*by the hypothesis[^]*Proved\.\s*$/);
});
