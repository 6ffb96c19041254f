// The oldest browsers that the docs, the bundler and the page's first script name are those that its features need.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { loadPyodide } from "pyodide";

import { fingerprint, OLDEST_BROWSERS } from "../scripts/pieces";
import { snapshot } from "../scripts/python";
import { ASKED_FOR } from "./support/asked-for";
import { firstVersion, scriptFeatures, styleFeatures, wasmFeatures } from "./support/features";

const { chrome, edge, firefox, safari, ios } = OLDEST_BROWSERS;
const OLDEST = [
  ["chrome", chrome],
  ["chrome_android", chrome],
  ["edge", edge],
  ["firefox", firefox],
  ["firefox_android", firefox],
  ["safari", safari],
  ["safari_ios", ios],
] as const;

/** What the engine's HTML, the page's policy and the libraries need, which no scan here sees. */
const UNSEEN = [
  "api.MathMLElement",
  "html.elements.dialog",
  "http.headers.Content-Security-Policy.script-src.wasm-unsafe-eval",
  // CodeMirror's styles.
  "api.ShadowRoot.adoptedStyleSheets",
  // Pyodide.
  "webassembly.BigInt-to-i64-integration",
  "javascript.builtins.FinalizationRegistry",
];

/** The page works without these, and without their values. */
const OPTIONAL = [
  // Only its speed.
  "css.at-rules.property",
  "css.properties.contain-intrinsic-block-size",
  "css.properties.content-visibility",
  // Only the dropping of a folder.
  "api.DataTransferItem.webkitGetAsEntry",
  // Only its looks.
  "css.properties.-webkit-tap-highlight-color",
  "css.properties.cursor",
  "css.properties.math-style",
  "css.properties.resize",
  "css.properties.scrollbar-width",
  "css.properties.zoom",
  "css.selectors.has",
  // Only a handout's margins and page breaks.
  "css.at-rules.page",
  "css.properties.break-after",
  "css.properties.break-before",
  "css.properties.orphans",
  "css.properties.widows",
  // A handout can be downloaded instead.
  "api.Window.print",
  // A file's bare name stands in.
  "api.File.webkitRelativePath",
];

test("each oldest browser is the first to have all that the site needs", () => {
  const wasm = ["generated/engine.wasm", "node_modules/pyodide/pyodide.asm.wasm"].flatMap(wasmFeatures);
  const used = new Set([...styleFeatures(), ...scriptFeatures(), ...wasm, ...UNSEEN]);
  assert.deepEqual(
    OPTIONAL.filter((feature) => !used.has(feature)),
    [],
  );
  const needed = [...used].filter(
    (feature) => !OPTIONAL.some((optional) => `${feature}.`.startsWith(`${optional}.`)),
  );
  for (const [browser, oldest] of OLDEST) {
    const tooNew = needed.filter((feature) => firstVersion(feature, browser) > oldest);
    assert.deepEqual(tooNew, [], `${browser} ${oldest} lacks these.`);
    assert.equal(Math.max(...needed.map((feature) => firstVersion(feature, browser))), oldest, browser);
  }
});

test("the page asks for what just the older ones lack, and the docs name the same ones", () => {
  for (const [browser, oldest] of OLDEST) {
    const versions = Object.keys(ASKED_FOR).map((feature) => firstVersion(feature, browser));
    assert.equal(Math.max(...versions), oldest, browser);
  }
  const docs = readFileSync("../docs/browser.md", "utf8");
  for (const row of [`Chrome, Edge | ${chrome}`, `Firefox | ${firefox}`, `iPad | ${safari}`]) {
    assert.ok(docs.includes(`${row} |`), row);
  }
});

test("Python's snapshot is the same each time, and starts where wasm has no garbage collection", async (t) => {
  const harness = "import random, time; began = time.time(), time.monotonic()";
  const taken = await snapshot(harness);
  assert.equal(fingerprint(await snapshot(harness)), fingerprint(taken));

  // Only Pyodide's small helpers are compiled in this way, and each instruction of garbage collection begins with 0xfb.
  const older = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      if (bytes.includes(0xfb)) throw new WebAssembly.CompileError();
      return new Module(bytes);
    },
  });
  t.mock.method(WebAssembly, "Module", older);
  const python = await loadPyodide({ _loadSnapshot: taken });
  assert.equal(python.runPython("'a'.upper()"), "A");
});
