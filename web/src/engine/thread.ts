// One worker, from its start to its end.

import { signal } from "@preact/signals";
import { proxy, wrap, type Remote } from "comlink";

import { runPython } from "../python/sandbox";
import { engineModule, wordsFile } from "./assets";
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
  readonly awaited = signal<"words" | "python" | undefined>(undefined);
  hasWords = false;
  ending: Ended | undefined;

  private readonly worker: Worker;
  private readonly api: Remote<WorkerApi>;
  private readonly ready: Promise<void>;
  private readonly life = new AbortController();
  private readonly unanswered = new Set<(ending: Ended) => void>();

  /** `onDeath` is called if the thread ends unasked. */
  constructor(private readonly onDeath: () => void = () => undefined) {
    scriptAddress ??= URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
    this.worker = new Worker(scriptAddress);
    this.worker.addEventListener("error", () => this.end(false));
    this.api = wrap<WorkerApi>(this.worker);
    const onProgress = proxy((headway: Headway) => void (this.progress.value = headway));
    this.ready = engineModule().then((module) => this.api.load(module, onProgress));
    // Where there are no locks, a silent death looks like long work, which can be stopped.
    this.watch().catch(() => undefined);
  }

  private async watch(): Promise<void> {
    const name = `hanoi-worker-${entropy()}`;
    await this.api.holdLock(name);
    await navigator.locks.request(name, () => this.end(false));
  }

  stop(): void {
    this.end(true);
  }

  private end(wasAskedFor: boolean): void {
    if (this.ending) return;
    this.ending = new Ended(wasAskedFor);
    this.worker.terminate();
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
    const answer = this.ready.then(
      () => this.api.send(name, argument[0] ?? null) as Promise<ResponseTo<Name>>,
    );
    answer.catch(() => this.end(false));
    return this.untilEnded(answer);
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
