// What passes between the sandboxed frame and each of its workers.

import type { Bytes, PythonJob } from "../engine/types";

export interface Start {
  wasm: WebAssembly.Module;
  library: Bytes;
  /** The memory of a Python that has started and has run the harness, which would take seconds to do again. */
  snapshot: Bytes;
}

export type ToRunner = { start: Start } | { run: PythonJob };

/** Once a student's code is running, it could send anything at all. */
export type FromRunner = { isReady: true } | { text: string } | { hasEnded: true };
