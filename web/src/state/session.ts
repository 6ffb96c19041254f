// One live shell: its worker, its transcript, and its way back after a stop or a crash.

import { batch, signal } from "@preact/signals";

import { Ended, Thread, entropy } from "../engine/thread";
import type { Bytes, Checkpoint, Files, Job, Reply, View, Work } from "../engine/types";
import { Animation } from "./animation";
import { Drive } from "./drive";
import { notify } from "./notices";
import { saveSession, type SavedSession } from "./store";
import { tabId } from "./tab";
import { Transcript } from "./transcript";

const REMEMBERED_LINES = 200;
const SAVING_DELAY_MS = 700;

export class Session {
  readonly view = signal<View | undefined>(undefined);
  readonly transcript = new Transcript();
  readonly animation = new Animation();
  readonly drive: Drive;
  /** What is at the prompt. */
  readonly draft = signal("");
  /** What is in the editor, until the engine has it. */
  readonly unsavedCode = signal<string | undefined>(undefined);
  history: string[] = [];
  readonly isBusy = signal(false);
  readonly thread = signal(this.newThread());

  private queue: Promise<unknown> = Promise.resolve();
  private queued = 0;
  /** Goes up at each stop, which drops the commands that were waiting their turn. */
  private stops = 0;
  private checkpoint: Checkpoint | undefined;
  private savingCode: ReturnType<typeof setTimeout> | undefined;
  private isClosed = false;
  private readonly entropy = entropy();

  /** With no student, as for a presentation, nothing is stored. */
  constructor(
    files: Files,
    readonly student?: string,
    private readonly allowsPython = false,
  ) {
    this.drive = new Drive(files, student);
  }

  async begin(saved?: SavedSession): Promise<void> {
    this.history = saved?.history ?? [];
    await this.inTurn(async () => {
      await this.open();
      if (saved && (await this.restore(saved.checkpoint))) this.transcript.entries.value = saved.entries;
      await this.refreshView();
    });
  }

  /** Runs a line, typed or clicked. Gives no reply if it was stopped. */
  send(line: string, replacesLast = false): Promise<Reply | undefined> {
    return this.inTurn(() => this.perform(line.trim() ? line : null, { line }, replacesLast));
  }

  /** `command` is how the job would be started outside the page. */
  start(job: Job, command: string | null): Promise<Reply | undefined> {
    return this.inTurn(() => this.perform(command, job));
  }

  /** Runs the line that `write` makes of these names, each as it must be typed. */
  sendWithNames(names: string[], write: (typed: string[]) => string): Promise<Reply | undefined> {
    return this.inTurn(async () => {
      const line = write(await this.thread.value.call((api) => api.quote(names)));
      return this.perform(line, { line });
    });
  }

  /** Asks the engine something that changes nothing. */
  ask<T>(use: Parameters<typeof Thread.prototype.call<T>>[0]): Promise<T | undefined> {
    return this.queue.then(() => this.thread.value.call(use)).catch(() => undefined);
  }

  /** Runs what was typed or pasted, a line at a time, so that it joins the history. */
  enter(text: string): void {
    void this.inTurn(async () => {
      for (const line of await this.thread.value.call((api) => api.linesOf(text))) {
        this.remember(line);
        await this.perform(line.trim() ? line : null, { line });
      }
    });
  }

  /** The code is saved soon after it is typed, and before any command. */
  typeCode(source: string): void {
    this.unsavedCode.value = source;
    this.savingCode ??= setTimeout(() => void this.flushCode(), SAVING_DELAY_MS);
  }

  /** For when the student may be about to leave. */
  async flushCode(): Promise<void> {
    clearTimeout(this.savingCode);
    this.savingCode = undefined;
    // A stop drops the work that is waiting its turn, and this must still be done.
    while (this.unsavedCode.value !== undefined && !this.isClosed) {
      const stopsBefore = this.stops;
      await this.inTurn(() => this.saveCode(), false);
      if (this.stops === stopsBefore) return;
    }
  }

  remember(line: string): void {
    if (line.trim() && this.history.at(-1) !== line)
      this.history = [...this.history, line].slice(-REMEMBERED_LINES);
  }

  async addFile(name: string, bytes: Bytes): Promise<void> {
    await this.inTurn(async () => {
      await this.drive.keep(name, bytes);
      await this.thread.value.call((api) => api.putFile(name, bytes));
    });
  }

  /** Hands over the word graph before any command has had to wait for it. */
  async supplyWords(words: Bytes): Promise<void> {
    await this.inTurn(async () => {
      if (this.thread.value.hasWords) return;
      const reply = await this.thread.value.work({ words }, () => undefined);
      // A lesson that was stopped while it waited goes on now.
      if (reply.lesson_html) this.transcript.begin(null);
      await this.take(reply);
    }, false);
  }

  /** Shows what other tabs have done. */
  async catchUp(): Promise<void> {
    await this.inTurn(async () => {
      await this.drive.mergeStoredProgress(this.thread.value);
      await this.refreshView();
    }, false);
  }

  /** Stops long work, an animation or an unfinished paste. */
  stop(): void {
    if (this.isBusy.value) {
      this.stops += 1;
      return this.thread.value.stop();
    }
    void this.inTurn(async () => {
      await this.stopAnimation();
      await this.thread.value.call((api) => api.abandon());
      await this.refreshView();
      await this.save();
    });
  }

  close(): void {
    this.isClosed = true;
    this.animation.end();
    this.thread.value.stop();
  }

  private newThread(): Thread {
    return new Thread(() => void this.inTurn(() => Promise.resolve()));
  }

  /** One piece of work at a time, each on a live thread. */
  private inTurn<T>(work: () => Promise<T>, showsAsBusy = true): Promise<T | undefined> {
    const stopsBefore = this.stops;
    const turn = async (): Promise<T | undefined> => {
      try {
        await this.reviveIfEnded();
        return this.stops === stopsBefore && !this.isClosed ? await work() : undefined;
      } catch (error) {
        if (!(error instanceof Ended) && !this.thread.value.ending) throw error;
        await this.reviveIfEnded().catch(() => undefined);
        return undefined;
      } finally {
        this.queued -= Number(showsAsBusy);
        this.isBusy.value = this.queued > 0;
      }
    };
    this.queued += Number(showsAsBusy);
    this.isBusy.value = this.queued > 0;
    const result = this.queue.then(turn);
    this.queue = result.catch(() => undefined);
    return result;
  }

  private async reviveIfEnded(): Promise<void> {
    const ending = this.thread.value.ending;
    // With no view, the engine has never started, and another try would fare no better.
    if (!ending || this.isClosed || (!this.view.value && !ending.wasAskedFor)) return;
    this.animation.end();
    this.thread.value = this.newThread();
    await this.open();
    // If restoring is itself stopped, the next thread starts afresh.
    const checkpoint = this.checkpoint;
    this.checkpoint = undefined;
    const isKept = checkpoint && (await this.restore(checkpoint));
    const cause = ending.wasAskedFor ? "Stopped." : "The engine stopped by itself, and has been restarted.";
    this.transcript.remark(isKept ? `${cause} Your game is as it was before.` : cause);
    await this.refreshView();
  }

  private async open(): Promise<void> {
    const settings = {
      student: this.student || null,
      entropy: this.entropy,
      isStaged: true,
      isJson: false,
      hasPython: !IS_ONE_FILE,
      allowsPython: this.allowsPython,
    };
    this.drive.opened(await this.thread.value.call((api) => api.open(settings, this.drive.files)));
  }

  private async restore(checkpoint: Checkpoint): Promise<boolean> {
    const { error } = await this.thread.value.work({ checkpoint }, () => undefined);
    if (error)
      notify(`Your last game could not be brought back, but your progress is safe. ${error.message}`);
    else this.checkpoint = checkpoint;
    return !error;
  }

  private async perform(command: string | null, work: Work, replacesLast = false): Promise<Reply> {
    await this.stopAnimation();
    const unsaved = await this.saveCode();
    this.transcript.begin(command, replacesLast);
    // Otherwise the code from before would be run or judged in its place.
    if (unsaved) return this.take(unsaved).then(() => unsaved);
    await this.drive.mergeStoredProgress(this.thread.value);
    const reply = await this.thread.value.work(work, (part) => this.take(part));
    await this.save();
    return reply;
  }

  /** Gives the engine's reply only if that is a refusal. */
  private async saveCode(): Promise<Reply | undefined> {
    const code = this.unsavedCode.value;
    if (code === undefined) return undefined;
    await this.drive.mergeStoredProgress(this.thread.value);
    const reply = await this.thread.value.work({ code }, () => undefined);
    if (reply.error) {
      notify(`Your code is not saved. ${reply.error.message}`);
      return reply;
    }
    await this.drive.keepChanged(reply.changed, this.thread.value);
    await this.refreshView();
    await this.save();
    if (this.unsavedCode.value === code) this.unsavedCode.value = undefined;
    return undefined;
  }

  /** Work is stored before its reply is shown, so that nothing which was seen to be done can be lost. */
  private async take(reply: Reply): Promise<void> {
    await this.drive.keepChanged(reply.changed, this.thread.value);
    const view = await this.thread.value.call((api) => api.view());
    const files = [...reply.changed.keys()].filter((name) => this.drive.isUsers(name));
    batch(() => {
      this.transcript.add({ html: reply.html, lessonHtml: reply.lesson_html, note: noteOn(reply), files });
      const slide = view.snapshot.lesson?.slides?.[0];
      if (slide && (reply.lesson_html || slide !== this.view.value?.snapshot.lesson?.slides?.[0])) {
        this.transcript.keepOnlyLast();
      }
      this.view.value = { ...view, replyIsAbout: reply.about };
      if (reply.playback) this.animation.play(reply.playback);
    });
  }

  private async refreshView(): Promise<void> {
    this.view.value = await this.thread.value.call((api) => api.view());
  }

  /** The board stays as it is on the screen. */
  private async stopAnimation(): Promise<void> {
    const frame = this.animation.frame.value;
    if (!frame) return;
    await this.thread.value.call((api) => api.stopAnimation(frame.movesShown));
    const view = await this.thread.value.call((api) => api.view());
    batch(() => {
      this.animation.end();
      this.view.value = view;
      this.transcript.add({ note: `Stopped after ${frame.movesShown} of those moves.` });
    });
  }

  private async save(): Promise<void> {
    const known = this.checkpoint?.graphs ?? new Map<string, Bytes>();
    const exported = await this.thread.value.call((api) => api.export([...known.keys()]));
    if (!exported) return;
    const graphs = new Map([...known, ...exported.added].filter(([key]) => exported.keys.includes(key)));
    this.checkpoint = { state: exported.state, graphs };
    if (this.student === undefined) return;
    const saved = { checkpoint: this.checkpoint, entries: this.transcript.recent(), history: this.history };
    await saveSession(this.student, tabId, saved);
  }
}

function noteOn(reply: Reply): string {
  if (reply.outcome === "quit") return "To leave, close this tab.";
  return reply.is_cut ? "The rest is hidden, because there is so much of it." : "";
}
