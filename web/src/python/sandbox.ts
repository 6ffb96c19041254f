// Students' Python, as the page sees it. It runs in a frame that can reach neither their progress nor the network.

import { signal } from "@preact/signals";
import { proxy, transfer, wrap, type Remote } from "comlink";

import { pythonFile, unpacked } from "../engine/assets";
import type { Bytes, Headway, PythonOutput, PythonJob } from "../engine/types";
import type { FrameApi, Parts } from "./frame";

const NOT_STARTED = "Python could not start in this browser. Try again, or in a newer one.";

export const isPythonStarted = signal(false);

let sandbox: Promise<Remote<FrameApi>> | undefined;
let queue: Promise<unknown> = Promise.resolve();

async function unpack(packed: Bytes): Promise<Parts> {
  const all = await unpacked(packed);
  const [runnerEnd, wasmEnd, libraryEnd] = PYTHON_PART_ENDS;
  return [
    all.slice(0, runnerEnd),
    all.slice(runnerEnd, wasmEnd),
    all.slice(wasmEnd, libraryEnd),
    all.slice(libraryEnd),
  ];
}

async function open(): Promise<Remote<FrameApi>> {
  const packed = await pythonFile.get();
  const frame = document.createElement("iframe");
  frame.setAttribute("sandbox", "allow-scripts");
  frame.hidden = true;
  frame.title = "Python";
  // A frame with no origin is out of the service worker's reach, so a page of its own would not open offline.
  frame.srcdoc = SANDBOX_PAGE;
  try {
    const loaded = new Promise((resolve) => frame.addEventListener("load", resolve));
    document.body.append(frame);
    const [parts] = await Promise.all([unpack(packed), loaded]);
    const { port1, port2 } = new MessageChannel();
    frame.contentWindow?.postMessage(null, "*", [port2]);
    const api = wrap<FrameApi>(port1);
    await api.load(
      transfer(
        parts,
        parts.map((part) => part.buffer),
      ),
    );
    isPythonStarted.value = true;
    return api;
  } catch {
    frame.remove();
    throw new Error(NOT_STARTED);
  }
}

/** After a failure, the next call tries again. */
function startPython(): Promise<Remote<FrameApi>> {
  sandbox ??= open().catch((error: unknown) => {
    sandbox = undefined;
    throw error;
  });
  return sandbox;
}

/** Gets ready while the student is still writing. A failure is told only to a run. */
export function warmPython(): void {
  if (!IS_ONE_FILE) startPython().catch(() => undefined);
}

/** The student's code could have sent the line, so it is believed only if it has the right shape. */
function headwayIn(line: string, elapsedMs: number): Headway | undefined {
  try {
    const { done, total, findings } = (JSON.parse(line) as { headway: Record<string, unknown> }).headway;
    const share = Number(done) / Number(total);
    return share >= 0 && share <= 1 && typeof findings === "string"
      ? { share, findings, elapsedMs }
      : undefined;
  } catch {
    return undefined;
  }
}

/** Fails with a message for the student. */
export function runPython(
  job: PythonJob,
  abort: AbortSignal,
  onHeadway?: (headway?: Headway) => void,
): Promise<PythonOutput> {
  const turn = async (): Promise<PythonOutput> => {
    const api = await startPython();
    abort.throwIfAborted();
    const stop = (): void => void api.stop();
    abort.addEventListener("abort", stop);
    try {
      const started = performance.now();
      const report = (line: string): void => onHeadway?.(headwayIn(line, performance.now() - started));
      return await api.run(job, proxy(report));
    } catch {
      throw new Error(NOT_STARTED);
    } finally {
      abort.removeEventListener("abort", stop);
    }
  };
  const output = queue.then(turn);
  queue = output.catch(() => undefined);
  return output;
}
