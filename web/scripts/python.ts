// The site's Python: one packed file to download, and the page of the frame that it runs in.

import { execFileSync } from "node:child_process";
import crypto from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, rename, rm, writeFile } from "node:fs/promises";
import { mock } from "node:test";

import { loadPyodide } from "pyodide";

import { allowed, bundle, fingerprint, only } from "./pieces";

/** `web/build` has built it. */
const PACKER = "../target/glue/debug/examples/pack";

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
    await readFile("node_modules/pyodide/python_stdlib.zip"),
  ];
  // Packing is slow, so the result is kept under the name of what it was made from.
  const packed = `generated/python-${fingerprint(Buffer.concat([...parts, Buffer.from(harness)]))}.xz`;
  if (!existsSync(packed)) {
    await writeFile("generated/python", Buffer.concat([...parts, await snapshot(harness)]));
    execFileSync(PACKER, ["generated/python", "generated/python.xz"]);
    await Promise.all([rename("generated/python.xz", packed), rm("generated/python")]);
  }
  let end = 0;
  const partEnds = parts.map((part) => (end += part.length));
  return { bytes: await readFile(packed), partEnds };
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
  mock.method(Date, "now", () => 0);
  mock.method(performance, "now", () => 0);
  mock.method(crypto, "randomFillSync", (bytes: Uint8Array) => bytes.fill(0));
  mock.method(WebAssembly, "Module", WITHOUT_TRAMPOLINE);
  try {
    // With a fixed seed, a set has the same order in every run.
    const pyodide = await loadPyodide({
      env: { PYTHONHASHSEED: "0" },
      _sysExecutable: "python",
      _makeSnapshot: true,
    });
    pyodide.runPython('__name__ = "harness"');
    // Compiling it whole takes more memory than Python starts with, and what that leaves behind packs badly.
    for (const definition of harness.split("\n\n\n"))
      pyodide.runPython(`from __future__ import annotations\n${definition}`);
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
