// A session's files. The page has a copy of each, since the worker's go when it is stopped.

import type { Thread } from "../engine/thread";
import type { Bytes, Files } from "../engine/types";
import { notify } from "./notices";
import { isOvertaken, loadFile, sameBytes, saveFile } from "./store";

/** A larger file lasts only as long as the tab. A graph that was loaded from it is kept with the session. */
const LARGEST_STORED = 5_000_000;

export class Drive {
  progressPath = "";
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

  /** The user's own files, and not those in the engine's data folder. */
  isUsers(name: string): boolean {
    return !name.startsWith(this.progressPath.slice(0, this.progressPath.indexOf("/") + 1));
  }

  async keep(name: string, bytes: Bytes): Promise<void> {
    this.files.set(name, bytes);
    const isWorthStoring = bytes.length <= LARGEST_STORED || !this.isUsers(name);
    if (this.student !== undefined && isWorthStoring) await saveFile(this.student, name, bytes);
  }

  async keepChanged(changed: Map<string, Bytes | undefined>, thread: Thread): Promise<void> {
    for (const [name, bytes] of changed) {
      if (bytes && name !== this.progressPath) await this.keep(name, bytes);
    }
    if (changed.has(this.progressPath)) await this.storeProgress(changed.get(this.progressPath), thread);
  }

  /** Brings in what other tabs have done. */
  async mergeStoredProgress(thread: Thread): Promise<void> {
    if (this.student === undefined || this.isProgressForeign) return;
    const stored = await loadFile(this.student, this.progressPath);
    if (!stored || sameBytes(stored, this.seenProgress)) return;
    const problem = await thread.call((api) => api.mergeProgress(stored));
    if (problem) {
      this.isProgressForeign = true;
      notify(`Progress is no longer being saved from this tab. ${problem} Download a hand-in, and reload.`);
      return;
    }
    this.seenProgress = stored;
    this.setProgress(await thread.call((api) => api.file(this.progressPath)));
  }

  private setProgress(bytes: Bytes | undefined): void {
    if (bytes) this.files.set(this.progressPath, bytes);
    else this.files.delete(this.progressPath);
  }

  private async storeProgress(bytes: Bytes | undefined, thread: Thread): Promise<void> {
    this.setProgress(bytes);
    while (this.student !== undefined && !this.isProgressForeign) {
      const own = this.files.get(this.progressPath);
      if (!(await isOvertaken(this.student, this.progressPath, this.seenProgress, own))) {
        this.seenProgress = own;
        return;
      }
      await this.mergeStoredProgress(thread);
    }
  }
}
