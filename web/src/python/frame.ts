// The script of the sandboxed frame, which has no origin, no storage and no network. It starts and stops workers.

import { expose } from "comlink";

import type { Bytes, PythonOutput, PythonJob } from "../engine/types";
import type { FromRunner, Start, ToRunner } from "./messages";

export type Parts = [runner: Bytes, wasm: Bytes, library: Bytes, snapshot: Bytes];

let runnerAddress: string;
let start: Start;
/** The worker for the next job, which starts while the student reads the last answer. */
let spare: Promise<Worker>;
let stopRun: (() => void) | undefined;

function tell(worker: Worker, message: ToRunner): void {
  worker.postMessage(message);
}

function startSpare(): void {
  const worker = new Worker(runnerAddress);
  tell(worker, { start });
  spare = new Promise((resolve, reject) => {
    worker.onerror = reject;
    worker.onmessage = ({ data }: MessageEvent<FromRunner>) =>
      "isReady" in data ? resolve(worker) : reject(new Error("Python did not start."));
  });
  // A failure is told to the job that needs it.
  spare.catch(() => worker.terminate());
}

/** Is given each line that begins so, as it comes. */
type OnHeadway = (line: string) => void;
const HEADWAY = '{"headway"';

function collectOutput(worker: Worker, job: PythonJob, onHeadway: OnHeadway): Promise<PythonOutput> {
  return new Promise((resolve) => {
    let text = "";
    const end = (isOutOfTime: boolean): void => {
      clearTimeout(clock);
      clearTimeout(silence);
      worker.terminate();
      stopRun = undefined;
      resolve({ text, is_out_of_time: isOutOfTime });
    };
    let clock: ReturnType<typeof setTimeout> | undefined;
    let silence = setTimeout(end, job.start_seconds * 1000, true);
    stopRun = () => end(false);
    worker.onerror = () => end(false);
    worker.onmessage = ({ data }: MessageEvent<{ text?: unknown } | null>) => {
      if (typeof data?.text !== "string" || text.length > job.memory_bytes) return end(false);
      text += data.text;
      clock ??= setTimeout(end, job.seconds * 1000, true);
      clearTimeout(silence);
      silence = setTimeout(end, job.quiet_seconds * 1000, true);
      if (data.text.startsWith(HEADWAY)) onHeadway(data.text);
      if (data.text === "\n") end(false);
    };
    tell(worker, { run: job });
  });
}

const api = {
  async load([runner, wasm, library, snapshot]: Parts): Promise<void> {
    runnerAddress = URL.createObjectURL(new Blob([runner], { type: "text/javascript" }));
    start = { wasm: await WebAssembly.compile(wasm), library, snapshot };
    startSpare();
    await spare;
  },

  /** One at a time. */
  async run(job: PythonJob, onHeadway: OnHeadway): Promise<PythonOutput> {
    try {
      return await collectOutput(await spare, job, onHeadway);
    } finally {
      startSpare();
    }
  },

  stop: (): void => stopRun?.(),
};

export type FrameApi = typeof api;

addEventListener("message", ({ source, ports: [port] }) => {
  if (source === parent && port) expose(api, port);
});
