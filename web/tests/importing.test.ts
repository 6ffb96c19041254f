// Opening a lab notebook under Teach.

import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./support/site";
import type { Tab } from "./support/tab";

const GIF = "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7";

function lab(answer: string): string {
  const cells = [
    {
      cell_type: "markdown",
      source: "# Stairs\n\n![A stair](attachment:a.gif)\n\nHow many steps are there?",
      attachments: { "a.gif": { "image/gif": GIF } },
    },
    { cell_type: "code", source: `steps = ${answer}\ncheck_1(steps)` },
  ];
  return JSON.stringify({ cells, nbformat: 4 });
}

function showsImage(tab: Tab): Promise<void> {
  const image = tab.page.getByRole("region", { name: "Preview" }).getByAltText("A stair");
  return tab.comesTo(() => image.evaluate((element: HTMLImageElement) => element.naturalWidth), 1);
}

test("a notebook becomes a draft, with its to-dos at their lines and its images beside it", async () => {
  const tab = await visit("#teach");
  await tab.choose("Open", { "stairs.ipynb": lab("...") });
  await tab.button(/^Line \d+ To do \(cell 2\)/).click();
  await tab.page.locator(".cm-lint-marker-error").waitFor();
  await showsImage(tab);
  await tab.reload();
  assert.match((await tab.download(/^stairs-\w+\.gif$/)).text, /^GIF89a/);
});

test("a filled-in copy that comes with it gives the solutions, and a damaged one is refused", async () => {
  const tab = await visit("#teach");
  await tab.choose("Open", { "cut.ipynb": lab("...").slice(0, -30) });
  await tab.sees("it was cut short");
  await tab.choose("Open", { "stairs-solved.ipynb": lab("5"), "stairs.ipynb": lab("...") });
  await tab.sees("goal: value 5");
  await tab.sees("The lesson passes its check.");
});

test("an embedded image is folded in the editor, and kept", async () => {
  const text = `# Big\n\n![A stair](data:image/gif;base64,${GIF}${"A".repeat(2_000_000)})\n`;
  const tab = await visit("#teach");
  await tab.choose("Open", { "big.md": text });
  await tab.sees("base64,(image data))");
  await showsImage(tab);
  assert.equal((await tab.download("Download")).text, text);
});

test("a lesson that comes in its folder finds its files, and is chosen before any notes", async () => {
  const task = "id: t\nask: How far?\nsetup: graph load data/roads.txt\ngoal: number 1\nsolution: auto";
  const tab = await visit("#teach");
  await tab.choose("Open", {
    "week/README.md": "# Read me",
    "week/roads.md": `\`\`\`task\n${task}\n\`\`\`\n`,
    "week/data/roads.txt": "A B\n",
  });
  await tab.comesTo(() => tab.page.getByLabel("File name").inputValue(), "roads.md");
  await tab.sees("How far?");
  await tab.sees("The lesson passes its check.");
});
