// One engine, from its start to its end.

import { signal } from "@preact/signals";
import { proxy, wrap, type Remote } from "comlink";

import { runPython } from "../python/sandbox";
import { engineModule, restOfEngine, wholeEngine, wordsFile } from "./assets";
import type { TimedRequest } from "./exchange";
import type { ArgumentOf, Headway, PageWork, PythonJob, Reply, RequestName, ResponseTo } from "./types";
import type { WorkerApi } from "./worker";

/** Why a request got no answer. */
export class Ended extends Error {
  constructor(readonly wasAskedFor: boolean) {
    super(wasAskedFor ? "Stopped." : "The engine stopped by itself.");
  }
}

export function entropy(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
}

let scriptAddress: string | undefined;

export class Thread {
  /** How far the present work has got, if it has said. */
  readonly progress = signal<Headway | undefined>(undefined);
  readonly awaited = signal<"engine" | "words" | "python" | undefined>(undefined);
  hasWords = false;
  ending: Ended | undefined;

  private worker: Worker | undefined;
  private api: Promise<Remote<WorkerApi>>;
  /** All that has been answered, for as long as the worker has only the engine's first part. */
  private history: TimedRequest[] | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private readonly life = new AbortController();
  private readonly unanswered = new Set<(ending: Ended) => void>();

  /** `onDeath` is called if the thread ends unasked. */
  constructor(private readonly onDeath: () => void = () => undefined) {
    this.history = restOfEngine.arrived.peek() < 1 ? [] : undefined;
    this.api = this.startWorker(this.history ? engineModule() : wholeEngine());
  }

  /** In place of any before it. */
  private async startWorker(module: Promise<WebAssembly.Module>): Promise<Remote<WorkerApi>> {
    scriptAddress ??= URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
    this.worker?.terminate();
    const worker = (this.worker = new Worker(scriptAddress));
    const noteDeath = (): void => {
      if (this.worker === worker) this.end(false);
    };
    worker.addEventListener("error", noteDeath);
    const api = wrap<WorkerApi>(worker);
    const lock = `hanoi-worker-${entropy()}`;
    api
      .holdLock(lock)
      .then(() => navigator.locks.request(lock, noteDeath))
      // Where there are no locks, a silent death looks like long work, which can be stopped.
      .catch(() => undefined);
    const onProgress = proxy((headway: Headway) => void (this.progress.value = headway));
    await api.load(await module, onProgress);
    return api;
  }

  stop(): void {
    this.end(true);
  }

  private end(wasAskedFor: boolean): void {
    if (this.ending) return;
    this.ending = new Ended(wasAskedFor);
    this.worker?.terminate();
    this.life.abort();
    for (const reject of this.unanswered) reject(this.ending);
    if (!wasAskedFor) this.onDeath();
  }

  private untilEnded<T>(promise: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.ending) reject(this.ending);
      this.unanswered.add(reject);
      void promise.then(resolve, reject).finally(() => this.unanswered.delete(reject));
    });
  }

  /** Fails only with `Ended`. A request that throws has trapped, after which the engine cannot be trusted. */
  send<Name extends RequestName>(name: Name, ...argument: ArgumentOf<Name>): Promise<ResponseTo<Name>> {
    const answer = this.queue.then(() => this.answer(name, argument[0] ?? null));
    this.queue = answer.catch(() => this.end(false));
    return this.untilEnded(answer as Promise<ResponseTo<Name>>);
  }

  private async answer(name: RequestName, argument: unknown): Promise<unknown> {
    const api = await this.api;
    const request = { name, argument, moment: Date.now() };
    if (!this.history) return api.send(request);
    if (restOfEngine.arrived.value < 1) {
      try {
        const response = await api.send(request);
        this.history.push(request);
        return response;
      } catch {
        // It needs the rest. If it has trapped for another reason, it will do so again.
      }
    }
    await this.moveToWholeEngine(this.history);
    return this.answer(name, argument);
  }

  /** A new worker is asked all that the old one was, which brings it to the same state. */
  private async moveToWholeEngine(history: TimedRequest[]): Promise<void> {
    this.progress.value = undefined;
    this.awaited.value = "engine";
    await this.untilEnded(wholeEngine()).finally(() => (this.awaited.value = undefined));
    this.life.signal.throwIfAborted();
    this.history = undefined;
    this.api = this.startWorker(wholeEngine());
    await (await this.api).replay(history);
  }

  /** Does some work to its end, answering its requests on the way. Each part of the reply is passed on. */
  async work(
    work: PageWork,
    onReply: (part: Reply) => Promise<void> | void,
    run = runPython,
  ): Promise<Reply> {
    this.progress.value = undefined;
    const sent = await this.send("work", work);
    const reply = { ...sent, changed: new Map(sent.changed) };
    this.hasWords ||= "words" in work;
    await onReply(reply);
    if (reply.outcome !== "waiting") return reply;

    this.progress.value = undefined;
    this.awaited.value = reply.python ? "python" : "words";
    const answer = reply.python ? this.pythonAnswer(reply.python, run) : wordsAnswer();
    const next = await this.untilEnded(answer).finally(() => (this.awaited.value = undefined));
    return this.work(next, onReply, run);
  }

  private pythonAnswer(job: PythonJob, run: typeof runPython): Promise<PageWork> {
    return run(job, this.life.signal, (headway) => (this.progress.value = headway)).then(
      (python) => ({ python }),
      (error: Error) => ({ refusal: error.message }),
    );
  }
}

function wordsAnswer(): Promise<PageWork> {
  return wordsFile.get().then(
    (words) => ({ words }),
    (error: Error) => ({ refusal: error.message }),
  );
}
