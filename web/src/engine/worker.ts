// The engine's own thread. Long work is stopped by ending it.

import { expose } from "comlink";

import start, { Connection } from "../../generated/hanoi_wasm";
import type { Headway, RequestName } from "./types";

const PROGRESS_INTERVAL_MS = 100;

let connection: Connection;
let lastReport = 0;
let workStarted = 0;

/** Bytes cross beside the JSON, which has only their numbers. */
function attach(_: string, value: unknown): unknown {
  return value instanceof Uint8Array ? { attachment: connection.attach(value) } : value;
}

function detach(_: string, value: { attachment?: number } | null): unknown {
  return value?.attachment === undefined ? value : connection.detach(value.attachment);
}

const api = {
  async load(module: WebAssembly.Module, onProgress: (headway: Headway) => void): Promise<void> {
    await start({ module_or_path: module });
    connection = new Connection({
      isDue: () => performance.now() - lastReport >= PROGRESS_INTERVAL_MS,
      progress(share, findings) {
        lastReport = performance.now();
        onProgress({ share, findings, elapsedMs: lastReport - workStarted });
      },
    });
  },

  /** Holds a lock for as long as this thread lives, since a thread that is killed sends no event. */
  holdLock(name: string): Promise<void> {
    return new Promise((isHeld, isRefused) => {
      navigator.locks.request(name, () => new Promise(() => isHeld())).catch(isRefused);
    });
  },

  /** `Thread.send` gives this its types. */
  send(name: RequestName, argument: unknown): unknown {
    workStarted = performance.now();
    const response = connection.send(JSON.stringify({ [name]: argument }, attach));
    return (JSON.parse(response, detach) as Record<RequestName, unknown>)[name];
  },
};

export type WorkerApi = typeof api;

expose(api);
