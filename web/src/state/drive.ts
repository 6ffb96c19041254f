// A session's files. The page has a copy of each, since the worker's go when it is stopped.

import type { Thread } from "../engine/thread";
import type { Bytes, Files, Reply } from "../engine/types";
import { askToLast } from "./database";
import { notify } from "./notices";
import { loadFile, replaceFile, sameBytes, saveFile } from "./store";

/** A larger file lasts only as long as the tab. A graph that was loaded from it is kept with the session. */
const LARGEST_STORED = 5_000_000;
const DATA_FOLDER = "home/";
/** Progress that has come from under another name waits here to be merged. */
export const ARRIVALS = `${DATA_FOLDER}arrivals/`;

export function isProgress(name: string): boolean {
  return name.startsWith(DATA_FOLDER) && name.endsWith("/progress.json");
}

/** The user's own files, and not those in the engine's data folder. */
export function isUsers(name: string): boolean {
  return !name.startsWith(DATA_FOLDER);
}

export class Drive {
  private progressPath = "";
  /** The stored progress as this tab last saw it. */
  private seenProgress: Bytes | undefined;
  private isProgressForeign = false;

  /** With no student, nothing is stored. */
  constructor(
    readonly files: Files,
    private readonly student?: string,
  ) {}

  opened(progressPath: string): void {
    if (!this.progressPath) this.seenProgress = this.files.get(progressPath);
    this.progressPath = progressPath;
  }

  async keep(name: string, bytes: Bytes): Promise<void> {
    this.files.set(name, bytes);
    const isWorthStoring = bytes.length <= LARGEST_STORED || !isUsers(name);
    if (this.student !== undefined && isWorthStoring) await saveFile(this.student, name, bytes);
  }

  /** Progress is stored by `syncProgress`. */
  async keepChanged(changed: Reply["changed"]): Promise<void> {
    if (changed.has(this.progressPath)) this.setProgress(changed.get(this.progressPath));
    for (const [name, bytes] of changed) {
      if (bytes && name !== this.progressPath) await this.keep(name, bytes);
    }
  }

  /** Stores this tab's progress, together with what other tabs have done. Returns false if the storage fails. */
  async syncProgress(thread: Thread): Promise<boolean> {
    while (this.student !== undefined && !this.isProgressForeign) {
      const own = this.files.get(this.progressPath);
      const isNews = !this.isProgressStored();
      if (isNews) askToLast();
      const stored = await (isNews
        ? replaceFile(this.student, this.progressPath, this.seenProgress, own)
        : loadFile(this.student, this.progressPath));
      if (!stored) return false;
      if (!stored.bytes || sameBytes(stored.bytes, own)) {
        this.seenProgress = own;
        break;
      }
      const problem = await this.merge(stored.bytes, thread);
      if (problem) {
        this.isProgressForeign = true;
        notify(`Progress is no longer being saved from this tab. ${problem} Download a hand-in, and reload.`);
      } else this.seenProgress = stored.bytes;
    }
    return true;
  }

  isProgressStored(): boolean {
    return sameBytes(this.files.get(this.progressPath), this.seenProgress);
  }

  /** Each is removed only once its work is stored with the rest. */
  async takeInArrivals(thread: Thread): Promise<void> {
    for (const [name, bytes] of [...this.files].filter(([name]) => name.startsWith(ARRIVALS))) {
      const isKept = !(await this.merge(bytes, thread)) && (await this.syncProgress(thread));
      if (!isKept || this.isProgressForeign || this.student === undefined) continue;
      this.files.delete(name);
      await saveFile(this.student, name, undefined);
    }
  }

  /** Says why it could not, if it could not. */
  private async merge(progress: Bytes, thread: Thread): Promise<string | null> {
    const problem = await thread.send("merge_progress", progress);
    this.setProgress(await thread.send("file", this.progressPath));
    return problem;
  }

  private setProgress(bytes?: Bytes | null): void {
    if (bytes) this.files.set(this.progressPath, bytes);
    else this.files.delete(this.progressPath);
  }
}
