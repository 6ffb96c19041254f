// A worker in the sandboxed frame. It does one job, so that no run leaves anything behind for the next.

import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import lock from "pyodide/pyodide-lock.json";

import type { PythonJob } from "../engine/types";
import type { FromRunner, Start, ToRunner } from "./messages";

const PAGE_BYTES = 65_536;

const send = (message: FromRunner): void => postMessage(message);

/** Pyodide fetches its files, which nothing in this frame may do. So they are handed to it in that guise. */
async function load({ wasm, library, snapshot }: Start): Promise<PyodideAPI> {
  const realFetch = fetch;
  Object.assign(globalThis, {
    fetch: () => Promise.resolve(new Response(library)),
    importScripts: undefined,
  });
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: wasm,
    instance: await WebAssembly.instantiate(wasm, imports),
  });
  const pyodide = await loadPyodide({
    indexURL: "sandbox:/",
    packageBaseUrl: "sandbox:/",
    lockFileContents: JSON.stringify({ info: lock.info, packages: {} }),
    createPyodideModule,
    stdout: () => undefined,
    stderr: () => undefined,
    _loadSnapshot: snapshot,
  });
  Object.assign(globalThis, { fetch: realFetch });
  return pyodide;
}

/** Python takes memory that will not grow for a `MemoryError`. */
function boundMemory(bytes: number): void {
  const { prototype } = WebAssembly.Memory;
  // eslint-disable-next-line @typescript-eslint/unbound-method -- It is called with its own `this`.
  const grow = prototype.grow;
  prototype.grow = function (this: WebAssembly.Memory, pages: number): number {
    if (this.buffer.byteLength + pages * PAGE_BYTES > bytes) throw new RangeError("Out of memory.");
    return grow.call(this, pages);
  };
}

function run(pyodide: PyodideAPI, { job, memory_bytes }: PythonJob): void {
  boundMemory(memory_bytes);
  const serve = pyodide.runPython("lambda job, send: serve(json.loads(job), send)") as (
    ...args: unknown[]
  ) => void;
  serve(job, (text: string) => send({ text }));
}

let loaded: PyodideAPI | undefined;

async function take(message: ToRunner): Promise<void> {
  if ("run" in message) return loaded && run(loaded, message.run);
  loaded = await load(message.start);
  send({ isReady: true });
}

// The harness ends by making Python exit, which JavaScript sees as an exception.
addEventListener("message", ({ data }: MessageEvent<ToRunner>) => {
  take(data).catch(() => send({ hasEnded: true }));
});
