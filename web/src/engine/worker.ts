// The engine's own thread. Long work is stopped by ending it.

import { expose } from "comlink";

import start, { Connection } from "../../generated/hanoi_wasm";
import { exchange, type TimedRequest } from "./exchange";
import type { Headway } from "./types";

const PROGRESS_INTERVAL_MS = 100;

let connection: Connection;
let lastReport = 0;
let workStarted = 0;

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
  send(request: TimedRequest): unknown {
    workStarted = performance.now();
    return exchange(connection, request);
  },

  /** For requests whose responses the page has had already. */
  replay(requests: TimedRequest[]): void {
    lastReport = Infinity;
    for (const request of requests) exchange(connection, request);
    lastReport = 0;
  },
};

export type WorkerApi = typeof api;

expose(api);
