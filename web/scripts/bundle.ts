// Writes web/dist from the sources and from the wasm that `web/build` has generated.

import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename } from "node:path";

import type { BuildOptions, OutputFile } from "esbuild";

import { harness, initSync, packWords } from "../generated/hanoi_wasm";
import { kept, pack } from "./kept";
import {
  allowed,
  bundle,
  fingerprint,
  HANDOUT_SHEETS,
  only,
  OLDEST_BROWSERS,
  serviceWorker,
  type Contents,
} from "./pieces";
import { packPython, sandboxPage } from "./python";
import { split } from "./split";

const wasm = await readFile("generated/engine.wasm");
initSync({ module: wasm });
const parts = await split(wasm);
const engine = await kept("first", [parts.first], () => pack(parts.first));
const rest = await kept("rest", [parts.rest], () => pack(parts.rest));
const words = packWords(
  await readFile("../data/word_neighbors.json.gz"),
  await readFile("../data/words_edition_1.json.gz"),
);
const [python, sandbox] = await Promise.all([packPython(harness()), sandboxPage()]);
// Not .gz or .xz, which some hosts would unzip on the way.
const engineFile = `engine-${fingerprint(engine)}.bin`;
const restFile = `rest-${fingerprint(rest)}.bin`;
const wordsFile = `words-${fingerprint(words)}.bin`;
const pythonFile = `python-${fingerprint(python.bytes)}.bin`;

const values = {
  WORKER_SCRIPT: only(await bundle("engine/worker.ts", {}), /\.js$/).text,
  ENGINE_FILE: engineFile,
  REST_FILE: restFile,
  REST_BYTES: rest.length,
  WORDS_FILE: wordsFile,
  WORDS_BYTES: words.length,
  PYTHON_FILE: pythonFile,
  PYTHON_BYTES: python.bytes.length,
  PYTHON_PART_ENDS: python.partEnds,
  SANDBOX_PAGE: sandbox.html,
};
const { chrome, firefox, safari } = OLDEST_BROWSERS;
const tooOld =
  "This browser is too old to run hanoi, or has WebAssembly switched off. " +
  `Try Chrome or Edge ${chrome}, Firefox ${firefox}, Safari ${safari}, or anything newer.`;
const support = only(await bundle("support.ts", { TOO_OLD: tooOld }, { target: "es5" }), /\.js$/).text;
const template = await readFile("src/index.html", "utf8");
const icon = `data:image/svg+xml;base64,${(await readFile("src/icon.svg")).toString("base64")}`;
// A handout is printed from a frame, which is under the page's policy too.
const handoutStyle = (await Promise.all(HANDOUT_SHEETS.map((file) => readFile(file, "utf8")))).join("");

function page(
  sources: { script: string; style: string; connect: string },
  head: string[],
  body: string[],
): string {
  const policy = [
    "default-src 'none'",
    `script-src ${sources.script} ${allowed(support)} 'wasm-unsafe-eval'`,
    `style-src ${sources.style} ${allowed(handoutStyle)}`,
    `connect-src ${sources.connect}`,
    "img-src data:",
    "worker-src 'self' blob:",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return template
    .replace(
      "<!-- policy -->",
      () => `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" />`,
    )
    .replace("<!-- head -->", () => [`<link rel="icon" href="${icon}" />`, ...head].join("\n    "))
    .replace("<!-- body -->", () => [`<script>${support}</script>`, ...body].join("\n    "));
}

async function site(): Promise<Map<string, Contents>> {
  const options: BuildOptions = { format: "esm", splitting: true, entryNames: "[name]-[hash]" };
  const built = await bundle("main.tsx", { ...values, IS_ONE_FILE: false }, options);
  const manifest = JSON.stringify({
    name: "hanoi",
    // Some hosts answer "." with a list of the folder's files.
    start_url: "index.html",
    display: "standalone",
    icons: [{ src: icon, sizes: "any", type: "image/svg+xml" }],
  });
  const manifestFile = `app-${fingerprint(manifest)}.webmanifest`;
  const main = only(built, /^main.*\.js$/);
  // The others are shared by the editors, which come later.
  const isNeededAtOnce = (file: OutputFile): boolean =>
    basename(file.path).startsWith("chunk-") && main.text.includes(basename(file.path));
  const shared = built.filter(isNeededAtOnce).map((file) => basename(file.path));
  const head = [
    `<link rel="preload" href="${engineFile}" as="fetch" crossorigin />`,
    `<link rel="stylesheet" href="${basename(only(built, /^main.*\.css$/).path)}" />`,
    `<script type="module" src="${basename(main.path)}"></script>`,
    ...shared.map((name) => `<link rel="modulepreload" href="${name}" />`),
    `<link rel="manifest" href="${manifestFile}" />`,
  ];
  const index = page(
    { script: `'self' ${allowed(sandbox.script)}`, style: "'self'", connect: "'self'" },
    head,
    [],
  );

  const files = new Map<string, Contents>(built.map((file) => [basename(file.path), file.contents]));
  files.set(engineFile, engine).set(restFile, rest).set(manifestFile, manifest);
  files.set("service-worker.js", await serviceWorker(index, files));
  return files.set("index.html", index).set(wordsFile, words).set(pythonFile, python.bytes);
}

async function oneFile(): Promise<string> {
  const built = await bundle("main.tsx", { ...values, IS_ONE_FILE: true }, { format: "esm" });
  // Inside a script, this would begin a comment that hides the closing tag.
  const script = only(built, /\.js$/).text.replaceAll("<!--", "\\x3c!--");
  const style = only(built, /\.css$/).text;
  const inside = (name: string, bytes: Uint8Array): string =>
    `<script type="text/plain" id="${name}">${Buffer.from(bytes).toString("base64")}</script>`;
  const body = [
    inside(engineFile, engine),
    inside(restFile, rest),
    inside(wordsFile, words),
    `<script type="module">${script}</script>`,
  ];
  return page(
    { script: allowed(script), style: allowed(style), connect: "data:" },
    [`<style>${style}</style>`],
    body,
  );
}

const files = (await site()).set("hanoi.html", await oneFile());
await rm("dist", { recursive: true, force: true });
await mkdir("dist");
for (const [name, contents] of files) await writeFile(`dist/${name}`, contents);
console.log(`Wrote ${files.size} files to web/dist.`);
