// Writes web/dist from the sources and from the wasm that `web/build` has generated.

import { createHash } from "node:crypto";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename } from "node:path";

import { gzipAsync } from "@gfx/zopfli";
import { build, type BuildOptions, type OutputFile } from "esbuild";

import { initSync, packWords } from "../generated/hanoi_wasm";

type Contents = string | Uint8Array;

const BROWSERS = ["chrome111", "firefox114", "safari16.4"];

function fingerprint(contents: Contents): string {
  return createHash("sha256").update(contents).digest("hex").slice(0, 12);
}

/** As a content security policy names an inline script or style. */
function allowed(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

async function bundle(entry: string, values: object, options: BuildOptions = {}): Promise<OutputFile[]> {
  const define = Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, JSON.stringify(value)]),
  );
  const { outputFiles } = await build({
    entryPoints: [`src/${entry}`],
    outdir: "dist",
    bundle: true,
    minify: true,
    target: BROWSERS,
    define,
    ...options,
    write: false,
  });
  return outputFiles;
}

function only(files: OutputFile[], pattern: RegExp): OutputFile {
  const found = files.find((file) => pattern.test(basename(file.path)));
  if (!found) throw new Error(`The bundle has no file like ${pattern}.`);
  return found;
}

const wasm = await readFile("generated/engine.wasm");
initSync({ module: wasm });
// Zopfli writes ordinary gzip, 5% smaller than zlib does.
const engine = await gzipAsync(wasm, { numiterations: 5 });
const words = packWords(
  await readFile("../data/word_neighbors.json.gz"),
  await readFile("../data/words_edition_1.json.gz"),
);
// Not .gz, which some hosts would unzip on the way.
const [engineFile, wordsFile] = [`engine-${fingerprint(engine)}.bin`, `words-${fingerprint(words)}.bin`];

const values = {
  WORKER_SCRIPT: only(await bundle("engine/worker.ts", {}), /\.js$/).text,
  ENGINE_FILE: engineFile,
  WORDS_FILE: wordsFile,
  WORDS_BYTES: words.length,
};
const support = only(await bundle("support.ts", {}, { target: "es5" }), /\.js$/).text;
const template = await readFile("src/index.html", "utf8");
const icon = `data:image/svg+xml;base64,${(await readFile("src/icon.svg")).toString("base64")}`;
// A handout is printed from a frame, which is under the page's policy too.
const handoutStyle = `\n${await readFile("../src/view/handout/style.css", "utf8")}`;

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
    // For a sandboxed frame of the site's own, in which students' Python can run.
    "frame-src 'self' blob:",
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
    start_url: ".",
    display: "standalone",
    icons: [{ src: icon, sizes: "any", type: "image/svg+xml" }],
  });
  const manifestFile = `app-${fingerprint(manifest)}.webmanifest`;
  const shared = built.map((file) => basename(file.path)).filter((name) => name.startsWith("chunk-"));
  const head = [
    `<link rel="preload" href="${engineFile}" as="fetch" crossorigin />`,
    `<link rel="stylesheet" href="${basename(only(built, /^main.*\.css$/).path)}" />`,
    `<script type="module" src="${basename(only(built, /^main.*\.js$/).path)}"></script>`,
    ...shared.map((name) => `<link rel="modulepreload" href="${name}" />`),
    `<link rel="manifest" href="${manifestFile}" />`,
  ];
  const index = page({ script: "'self'", style: "'self'", connect: "'self'" }, head, []);

  const files = new Map<string, Contents>(built.map((file) => [basename(file.path), file.contents]));
  files.set(engineFile, engine).set(manifestFile, manifest);
  const cached = { SITE_FILES: ["./", ...files.keys()], SITE_VERSION: fingerprint(index) };
  files.set("service-worker.js", only(await bundle("service-worker.ts", cached), /\.js$/).text);
  return files.set("index.html", index).set(wordsFile, words);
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
