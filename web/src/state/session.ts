// One live shell: its worker, its transcript, and its way back after a stop or a crash.

import { batch, signal } from "@preact/signals";

import { wordsFile } from "../engine/assets";
import { Ended, Thread, entropy } from "../engine/thread";
import type {
  ArgumentOf,
  Bytes,
  CardTurn,
  Checkpoint,
  CodePane,
  Edit,
  Files,
  Job,
  PageWork,
  PaneKind,
  Reply,
  RequestName,
  ResponseTo,
  View,
} from "../engine/types";
import { Animation } from "./animation";
import { fieldsOf, noteAnswer, questionOf } from "./answering";
import { later } from "./database";
import { Drive, isProgress, isUsers } from "./drive";
import { Feedback } from "./feedback";
import { notify } from "./notices";
import { SetAside } from "./set-aside";
import { saveSession, type SavedSession, type StoredStudent } from "./store";
import { setTabValue, tabId, tabValue } from "./tab";
import { Transcript } from "./transcript";
import { Typing } from "./typing";
import { keepUnsent, unsentUnder } from "./unsent";

const REMEMBERED_LINES = 200;
const SAVING_DELAY_MS = 700;

export class Session {
  readonly view = signal<View | undefined>(undefined);
  readonly transcript = new Transcript();
  readonly feedback = new Feedback();
  /** In a lesson, the prompt and the transcript are there only when they are asked for. */
  readonly isPromptOpen = signal(false);
  readonly animation = new Animation();
  readonly drive: Drive;
  readonly typing: Typing;
  /** What is at the prompt. */
  readonly draft = signal("");
  history: string[] = [];
  readonly isBusy = signal(false);
  readonly thread = signal(this.newThread());
  /** Whether anything has been done in it since the page opened. */
  isUsed = false;

  private readonly setAside: SetAside;
  private queue: Promise<unknown> = Promise.resolve();
  private queued = 0;
  /** Goes up at each stop, which drops the commands that were waiting their turn. */
  private stops = 0;
  private checkpoint: Checkpoint | undefined;
  private savingCode: ReturnType<typeof setTimeout> | undefined;
  /** Until the storage has been read, this tab's session there must not be saved over. */
  private hasReadStorage = false;
  private isRestoring = false;
  private isAnswering = false;
  private isClosed = false;
  private readonly entropy = entropy();

  /** With no student, as for a presentation, nothing is stored. */
  constructor(
    files: Files,
    readonly student?: string,
  ) {
    this.drive = new Drive(files, student);
    this.typing = new Typing(student);
    this.setAside = new SetAside(student, (saved) => this.inTurn(() => this.goBackTo(saved)));
    if (student === undefined) return;
    this.draft.value = tabValue(`hanoi-1-prompt ${student}`) ?? "";
    this.draft.subscribe((line) => setTabValue(`hanoi-1-prompt ${student}`, line));
  }

  async begin(stored?: StoredStudent): Promise<void> {
    await this.inTurn(async () => {
      await this.whileRestoring(async () => {
        await this.open();
        if (stored) await this.takeIn(stored);
        await this.typing.recover((edit) => this.saveEdit(edit));
        await this.syncProgress();
        await this.refreshView();
      });
    });
  }

  /** For storage that has opened only after the session began. Returns whether that is settled. */
  async takeInLate(stored: StoredStudent): Promise<boolean> {
    await this.inTurn(async () => {
      for (const [name, bytes] of stored.files) {
        if (this.drive.files.has(name) || isProgress(name)) continue;
        this.drive.files.set(name, bytes);
        await this.thread.value.send("put_file", [name, bytes]);
      }
      await this.syncProgress();
      await this.takeIn(stored);
      await this.refreshView();
      await this.save();
    });
    return this.hasReadStorage || this.isClosed;
  }

  private async takeIn({ session, setAside }: StoredStudent): Promise<void> {
    this.history = [...(session?.history ?? []), ...this.history];
    this.hasReadStorage = true;
    for (const [key, saved] of setAside) this.setAside.offer(key, saved);
    if (session && this.isUsed) await this.setAside.keep(session);
    else if (session && (await this.restore(session))) this.showAgain(session);
    await this.drive.takeInArrivals(this.thread.value);
  }

  private showAgain({ entries, remark }: SavedSession): void {
    this.transcript.entries.value = entries;
    this.feedback.remark.value = remark;
    this.isPromptOpen.value = this.draft.value !== "";
  }

  hasWork(): boolean {
    return this.transcript.last !== undefined || [...this.drive.files.keys()].some(isProgress);
  }

  /** Runs a line, typed or clicked. Gives no reply if it was stopped. */
  send(line: string, replacesLast = false): Promise<Reply | undefined> {
    return this.inTurn(() => this.perform(line.trim() ? line : null, { line }, replacesLast));
  }

  /** For one frame of a trace that is playing. Only the stage changes, unless the reply has news. Returns whether so. */
  sendQuietly(line: string): Promise<boolean | undefined> {
    return this.inTurn(async () => {
      let isQuiet = true;
      await this.thread.value.work({ line }, async (reply) => {
        if (isQuiet && reply.outcome === "done" && !reply.lesson_html)
          return this.keepChanged(reply).then(() => this.refreshView());
        if (isQuiet) this.transcript.begin(line);
        isQuiet = false;
        await this.take(reply);
      });
      if (!isQuiet) await this.save();
      return isQuiet;
    }, false);
  }

  /** `command` is how the job would be started outside the page. */
  start(job: Job, command: string | null): Promise<Reply | undefined> {
    return this.inTurn(() => this.perform(command, { job }));
  }

  /** Runs the line that `write` makes of these names, each as it must be typed. */
  sendWithNames(names: string[], write: (typed: string[]) => string): Promise<Reply | undefined> {
    return this.inTurn(() => this.performWithNames(names, write));
  }

  /** The same, for the question on the screen. It is dropped if that has gone, or is already being answered. */
  async answer(
    line: string | ((typed: string[]) => string),
    names: string[] = [],
  ): Promise<Reply | undefined> {
    noteAnswer();
    if (this.isAnswering) return undefined;
    const asked = this.view.value;
    const isStillAsked = (): boolean =>
      questionOf(this.view.value) === questionOf(asked) && this.view.value?.is_judged === asked?.is_judged;
    const write = typeof line === "string" ? (): string => line : line;
    this.isAnswering = true;
    const answered = this.inTurn(async () =>
      isStillAsked() ? this.performWithNames(names, write) : undefined,
    );
    const reply = await answered.finally(() => (this.isAnswering = false));
    // What a student had begun stays with a task that they skip.
    if (reply && !isStillAsked() && line !== "skip" && this.student !== undefined) {
      for (const key of unsentUnder(fieldsOf(this.student, asked))) keepUnsent(key);
    }
    return reply;
  }

  /** It is dropped if the card has gone by its turn, so that a second press passes over nothing. */
  turnCard(way: CardTurn): Promise<unknown> {
    noteAnswer();
    const pressedOn = this.view.value;
    return this.inTurn(async () => {
      const { card, is_judged } = this.view.value ?? {};
      if (card?.key !== pressedOn?.card?.key || is_judged !== pressedOn?.is_judged) return;
      await this.perform(undefined, { card: way });
    });
  }

  private async performWithNames(names: string[], write: (typed: string[]) => string): Promise<Reply> {
    const line = write(await this.thread.value.send("quote", names));
    return this.perform(line, { whole_line: line });
  }

  /** Asks the engine something that changes nothing. */
  ask<Name extends RequestName>(
    name: Name,
    ...argument: ArgumentOf<Name>
  ): Promise<ResponseTo<Name> | undefined> {
    return this.queue.then(() => this.thread.value.send(name, ...argument)).catch(() => undefined);
  }

  /** Runs what was typed or pasted, a line at a time, so that it joins the history. */
  enter(text: string): void {
    void this.inTurn(async () => {
      for (const [index, line] of (await this.thread.value.send("lines_of", text)).entries()) {
        if (index > 0 && this.view.value?.card && !this.view.value.prompt.awaits)
          await this.perform(undefined, { card: "to_task" });
        this.remember(line);
        await this.perform(line.trim() ? line : null, { line });
      }
    });
  }

  /** The code is saved soon after it is typed, and before any command. */
  typeCode(code: CodePane, text: string): void {
    this.isUsed = true;
    this.typing.type(code, text);
    this.savingCode ??= setTimeout(() => void this.flushCode(), SAVING_DELAY_MS);
  }

  /** For when the student may be about to leave. */
  async flushCode(): Promise<void> {
    clearTimeout(this.savingCode);
    this.savingCode = undefined;
    // A stop drops the work that is waiting its turn, and this must still be done.
    while (this.typing.edits.value.length > 0 && !this.isClosed) {
      const stopsBefore = this.stops;
      await this.inTurn(() => this.saveCode(), false);
      if (this.stops === stopsBefore) return;
    }
  }

  /** Waits until all that was typed or sent is stored. */
  async finish(): Promise<void> {
    await this.flushCode();
    await this.queue;
  }

  remember(line: string): void {
    if (line.trim() && this.history.at(-1) !== line)
      this.history = [...this.history, line].slice(-REMEMBERED_LINES);
  }

  async addFile(name: string, bytes: Bytes): Promise<void> {
    await this.inTurn(async () => {
      await this.drive.keep(name, bytes);
      await this.thread.value.send("put_file", [name, bytes]);
    });
  }

  /** Hands over the word graph before any command has had to wait for it. */
  async supplyWords(words: Bytes): Promise<void> {
    await this.inTurn(async () => {
      if (this.thread.value.hasWords) return;
      const reply = await this.thread.value.work({ words }, () => undefined);
      // A lesson that was stopped while it waited goes on now.
      if (this.view.value?.card?.face === "waiting") await this.take(reply, false);
      else await this.refreshView();
    }, false);
  }

  async showPane(pane: PaneKind): Promise<void> {
    await this.inTurn(async () => {
      await this.thread.value.send("show_pane", pane);
      await this.refreshView();
    });
  }

  /** Shows what other tabs have done. */
  async catchUp(): Promise<void> {
    await this.inTurn(async () => {
      await this.syncProgress();
      await this.refreshView();
    }, false);
  }

  /** Stops long work, an animation or an unfinished paste. */
  stop(): void {
    // Bringing the game back is what a stop asks for. Only a download can make that worth stopping too.
    const isDownloading = this.thread.value.awaited.value === "words" && wordsFile.arrived.value < 1;
    if (this.isRestoring && !isDownloading) return;
    if (this.isBusy.value) {
      this.stops += 1;
      return this.thread.value.stop();
    }
    void this.inTurn(async () => {
      await this.stopAnimation();
      await this.thread.value.send("abandon");
      await this.refreshView();
      await this.save();
    });
  }

  close(): void {
    this.isClosed = true;
    this.setAside.withdrawAll();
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
    const saved = this.saved();
    const isKept = await this.whileRestoring(async () => {
      await this.open();
      return saved && this.restore(saved);
    });
    const cause = ending.wasAskedFor ? "Stopped." : "The engine stopped by itself, and has been restarted.";
    const remark = isKept ? `${cause} Your game is as it was before.` : cause;
    this.transcript.remark(remark);
    // A lesson keeps its transcript out of sight.
    if (this.view.value?.card && !ending.wasAskedFor) notify(remark);
    await this.refreshView();
  }

  private async open(): Promise<void> {
    const setup = {
      files: [...this.drive.files],
      student: this.student || null,
      entropy: this.entropy,
      is_staged: true,
      has_python: !IS_ONE_FILE,
      runs_handed_in_code: false,
    };
    this.drive.opened(await this.thread.value.send("open", setup));
  }

  private async whileRestoring<T>(work: () => Promise<T>): Promise<T> {
    const wasRestoring = this.isRestoring;
    this.isRestoring = true;
    return work().finally(() => (this.isRestoring = wasRestoring));
  }

  /** A game that cannot be brought back is set aside, since the next command would save over it. */
  private async restore(saved: SavedSession): Promise<boolean> {
    this.checkpoint = undefined;
    let problem = "";
    try {
      problem = await this.whyNotRestored(saved.checkpoint);
      return !problem;
    } finally {
      if (!this.checkpoint && !this.isClosed) await this.setAside.keep(saved, problem);
    }
  }

  private async whyNotRestored(checkpoint: Checkpoint): Promise<string> {
    const { error } = await this.whileRestoring(() =>
      this.thread.value.work({ checkpoint: [checkpoint.state, [...checkpoint.graphs]] }, () => undefined),
    );
    if (!error) this.checkpoint = checkpoint;
    return error ?? "";
  }

  /** Says why it could not, if it could not. */
  private async goBackTo(saved: SavedSession): Promise<string> {
    await this.saveCode();
    const present = this.saved();
    const problem = await this.whyNotRestored(saved.checkpoint);
    if (problem) return problem;
    if (present?.entries.length) await this.setAside.keep(present);
    this.showAgain(saved);
    await this.refreshView();
    await this.save();
    return "";
  }

  /** With no `command`, the work has no place in the transcript. */
  private async perform(
    command: string | null | undefined,
    work: PageWork,
    replacesLast = false,
  ): Promise<Reply> {
    this.isUsed = true;
    await this.stopAnimation();
    const unsaved = await this.saveCode();
    if (command !== undefined) this.transcript.begin(command, replacesLast);
    // Otherwise the code from before would be run or judged in its place.
    if (unsaved) return this.take(unsaved).then(() => unsaved);
    await this.syncProgress();
    const reply = await this.thread.value.work(work, (part) => this.take(part, command !== undefined));
    await this.save();
    return reply;
  }

  /** Gives the engine's reply only if that is a refusal. */
  private async saveCode(): Promise<Reply | undefined> {
    for (const edit of this.typing.edits.value) {
      const reply = await this.saveEdit(edit);
      if (reply.error) return reply;
      const view = await this.thread.value.send("view");
      batch(() => {
        this.view.value = view;
        this.typing.noteSaved(edit);
      });
      await this.syncProgress();
    }
    return undefined;
  }

  private async saveEdit(edit: Edit): Promise<Reply> {
    await this.syncProgress();
    const reply = await this.thread.value.work({ edit }, (part) => this.keepChanged(part));
    if (reply.error) notify(`Your code is not saved. ${reply.error}`);
    return reply;
  }

  private async keepChanged({ changed }: Reply): Promise<void> {
    await this.drive.keepChanged(changed);
    if (changed.size > 0) await this.syncProgress();
  }

  private async syncProgress(): Promise<void> {
    const sync = async (): Promise<boolean> => {
      const isSynced = await this.drive.syncProgress(this.thread.value);
      if (isSynced && this.drive.isProgressStored()) this.typing.noteStored();
      return isSynced;
    };
    if (await sync()) return;
    later(`progress ${this.student}`, async () => (await this.inTurn(sync, false)) ?? this.isClosed);
  }

  /** Work is stored before its reply is shown, so that nothing which was seen to be done can be lost. */
  private async take(reply: Reply, isLogged = true): Promise<void> {
    await this.keepChanged(reply);
    const view = await this.thread.value.send("view");
    const files = [...reply.changed.keys()].filter((name) => isUsers(name));
    batch(() => {
      const before = this.view.value;
      if (isLogged)
        this.transcript.add({ html: reply.html, lessonHtml: reply.lesson_html, note: noteOn(reply), files });
      this.feedback.take(reply, before, view);
      // A phone has no room for both, and nobody needs the prompt to begin a lesson.
      const isOnPhone = matchMedia("(pointer: coarse)").matches;
      if (!before?.card || (isOnPhone && before.card.key !== view.card?.key)) this.isPromptOpen.value = false;
      const slide = view.snapshot.lesson?.slides?.[0];
      if (slide && (reply.lesson_html || slide !== before?.snapshot.lesson?.slides?.[0])) {
        this.transcript.keepOnlyLast();
      }
      this.view.value = { ...view, replyPane: reply.pane };
      if (reply.playback) this.animation.play(reply.playback);
    });
  }

  private async refreshView(): Promise<void> {
    this.view.value = await this.thread.value.send("view");
  }

  /** The board stays as it is on the screen. */
  private async stopAnimation(): Promise<void> {
    const frame = this.animation.frame.value;
    if (!frame) return;
    await this.thread.value.send("stop_animation", frame.movesShown);
    const view = await this.thread.value.send("view");
    batch(() => {
      this.animation.end();
      this.view.value = view;
      this.transcript.add({ note: `Stopped after ${frame.movesShown} of those moves.` });
    });
  }

  private async save(): Promise<void> {
    const known = this.checkpoint?.graphs ?? new Map<string, Bytes>();
    const exported = await this.thread.value.send("export", [...known.keys()]);
    if (!exported) return;
    const graphs: Files = new Map();
    for (const [key, added] of exported.graphs) {
      const bytes = added ?? known.get(key);
      if (bytes) graphs.set(key, bytes);
    }
    this.checkpoint = { state: exported.state, graphs };
    const saved = this.saved();
    if (saved && this.student !== undefined && this.hasReadStorage)
      await saveSession(this.student, tabId, saved);
  }

  private saved(): SavedSession | undefined {
    const { checkpoint, history } = this;
    return (
      checkpoint && {
        checkpoint,
        entries: this.transcript.recent(),
        history,
        remark: this.feedback.remark.value,
      }
    );
  }
}

function noteOn(reply: Reply): string {
  if (reply.outcome === "quit") return "To leave, close this tab.";
  return reply.is_cut ? "The rest is hidden, because there is so much of it." : "";
}
