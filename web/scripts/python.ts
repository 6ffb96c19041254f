// The site's Python: one packed file to download, and the page of the frame that it runs in.

import crypto from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { mock } from "node:test";

import { loadPyodide, type PyodideAPI } from "pyodide";

import { kept, pack } from "./kept";
import { allowed, bundle, only } from "./pieces";

const ORIGINAL_LIBRARY = "node_modules/pyodide/python_stdlib.zip";
const STARTING_LIBRARY = "generated/starting-library.zip";

export interface PackedPython {
  bytes: Uint8Array;
  partEnds: number[];
}

/** The worker's script, Pyodide, Python's library and a snapshot, one after another. */
export async function packPython(harness: string): Promise<PackedPython> {
  // Pyodide imports these only when it is run by Node.js.
  const runner = await bundle(
    "python/runner.ts",
    { "import.meta.url": "sandbox:/" },
    { external: ["node:*", "ws"] },
  );
  const parts = [
    only(runner, /\.js$/).contents,
    await readFile("node_modules/pyodide/pyodide.asm.wasm"),
    await library("published"),
  ];
  const sources = [...parts, harness, await readFile("scripts/python.ts")];
  const bytes = await kept("python", sources, async () =>
    pack(Buffer.concat([...parts, await snapshot(harness)])),
  );
  let end = 0;
  const partEnds = parts.map((part) => (end += part.length));
  return { bytes, partEnds };
}

let shortener: Promise<PyodideAPI> | undefined;

/** Python's library as a zip, by the name of the function in `library.py` that makes it. */
async function library(kind: "published" | "precompiled"): Promise<Uint8Array> {
  const script = await readFile("scripts/library.py", "utf8");
  return kept(`${kind}-library`, [script, await readFile(ORIGINAL_LIBRARY)], async () => {
    // What it compiles then has lines but no columns, which only a traceback's underlining would use.
    shortener ??= loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } }).then((pyodide) => {
      pyodide.runPython(script);
      return pyodide;
    });
    return ((await shortener).runPython(`${kind}()`) as { toJs(): Uint8Array }).toJs();
  });
}

/** What C's allocator has, which Pyodide gives no types for. */
interface Heap {
  HEAPU8: Uint8Array;
  _sbrk(bytes: number): number;
  _malloc(bytes: number): number;
  _free(address: number): void;
}

/** Freed memory still holds what was in it. This takes every gap, from the largest, and fills it with zeros. */
function wipeFreeMemory(pyodide: PyodideAPI): void {
  const heap = (pyodide as unknown as { _module: Heap })._module;
  const end = heap._sbrk(0);
  const taken: number[] = [];
  for (const bytes of [65_536, 4096, 512, 128, 60, 28, 12]) {
    for (let address = 0; address + bytes <= end; taken.push(address)) {
      address = heap._malloc(bytes);
      if (!address) throw new Error("Python has no memory to spare.");
      heap.HEAPU8.fill(0, address, address + bytes);
    }
  }
  for (const address of taken) heap._free(address);
}

/** Python keeps the place of each file in its zip, so it must read the one that it will have in the page. */
function changeLibrary(pyodide: PyodideAPI, zip: Uint8Array): void {
  const path = pyodide.runPython("__import__('json').__loader__.archive") as string;
  (pyodide.FS as { writeFile(path: string, bytes: Uint8Array): void }).writeFile(path, zip);
  pyodide.runPython(
    "__import__('importlib').invalidate_caches(); __import__('importlib').util.find_spec('this'); None",
  );
}

/**
 * Where wasm has garbage collection, as from Node.js 22, Pyodide makes a trampoline with it and notes its place in memory.
 * That snapshot would crash Python in every browser without, such as Safari before 18.2.
 */
const WITHOUT_TRAMPOLINE = new Proxy(WebAssembly.Module, {
  construct(Module, [bytes]: [BufferSource]) {
    const module = new Module(bytes);
    if (Module.exports(module).some(({ name }) => name === "trampoline_call"))
      throw new WebAssembly.CompileError();
    return module;
  },
});

/** With no clock and no chance, one Node.js always takes the same one. So a new version seldom has a new Python. */
export async function snapshot(harness: string): Promise<Uint8Array> {
  const published = await library("published");
  // Compiling the modules that Python starts with would scatter them over memory, which then packs badly.
  await writeFile(STARTING_LIBRARY, await library("precompiled"));
  mock.method(Date, "now", () => 0);
  mock.method(performance, "now", () => 0);
  mock.method(crypto, "randomFillSync", (bytes: Uint8Array) => bytes.fill(0));
  mock.method(WebAssembly, "Module", WITHOUT_TRAMPOLINE);
  try {
    // With a fixed seed, a set has the same order in every run.
    const pyodide = await loadPyodide({
      env: { PYTHONHASHSEED: "0" },
      stdLibURL: STARTING_LIBRARY,
      _sysExecutable: "python",
      _makeSnapshot: true,
    });
    pyodide.runPython('__name__ = "harness"');
    // Compiling it whole takes more memory than Python starts with, and what that leaves behind packs badly.
    for (const definition of harness.split("\n\n\n"))
      pyodide.runPython(`from __future__ import annotations\n${definition}`);
    changeLibrary(pyodide, published);
    pyodide.runPython("__import__('gc').collect()");
    wipeFreeMemory(pyodide);
    const memory = pyodide.makeMemorySnapshot();
    // Memory that has grown cannot be put back, and that must fail the build and not the student.
    await loadPyodide({ _loadSnapshot: memory });
    return memory;
  } finally {
    mock.reset();
  }
}

/** The frame is under the page's policy as well as its own, so that must allow its `script` too. */
export async function sandboxPage(): Promise<{ html: string; script: string }> {
  const script = only(await bundle("python/frame.ts", {}), /\.js$/).text;
  const policy = `default-src 'none'; script-src ${allowed(script)} 'wasm-unsafe-eval'; worker-src blob:`;
  const html = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy}"><script>${script}</script>`;
  return { html, script };
}
