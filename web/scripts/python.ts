// The site's Python: one packed file to download, and the page of the frame that it runs in.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { readFile, rename, rm, writeFile } from "node:fs/promises";

import { loadPyodide } from "pyodide";

import { allowed, bundle, fingerprint, only } from "./pieces";

/** `web/build` has built it. */
const PACKER = "../target/glue/debug/examples/pack";

export interface PackedPython {
  name: string;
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
  // No two snapshots are quite alike, so it is named for what they are made from. Then it is seldom fetched again.
  const name = `python-${fingerprint(Buffer.concat([...parts, Buffer.from(harness)]))}.bin`;
  if (!existsSync(`generated/${name}`)) {
    await writeFile("generated/python", Buffer.concat([...parts, await snapshot(harness)]));
    execFileSync(PACKER, ["generated/python", "generated/python.xz"]);
    await Promise.all([rename("generated/python.xz", `generated/${name}`), rm("generated/python")]);
  }
  let end = 0;
  const partEnds = parts.map((part) => (end += part.length));
  return { name, bytes: await readFile(`generated/${name}`), partEnds };
}

async function snapshot(harness: string): Promise<Uint8Array> {
  // With a fixed seed, a set has the same order in every run.
  const pyodide = await loadPyodide({
    env: { PYTHONHASHSEED: "0" },
    _sysExecutable: "python",
    _makeSnapshot: true,
  });
  pyodide.runPython('__name__ = "harness"');
  pyodide.runPython(harness);
  return pyodide.makeMemorySnapshot();
}

/** The frame is under the page's policy as well as its own, so that must allow its `script` too. */
export async function sandboxPage(): Promise<{ html: string; script: string }> {
  const script = only(await bundle("python/frame.ts", {}), /\.js$/).text;
  const policy = `default-src 'none'; script-src ${allowed(script)} 'wasm-unsafe-eval'; worker-src blob:`;
  const html = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy}"><script>${script}</script>`;
  return { html, script };
}
