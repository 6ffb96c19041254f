// The engine's own thread. Long work is stopped by ending it.

import { expose } from "comlink";

import start, { Shell } from "../../generated/hanoi_wasm";
import type {
  Bytes,
  Completion,
  Doubt,
  FileKind,
  Files,
  Headway,
  LessonText,
  Reply,
  Settings,
  Versions,
  View,
  Work,
} from "./types";

const PROGRESS_INTERVAL_MS = 100;

let shell: Shell | undefined;

function opened(): Shell {
  if (!shell) throw new Error("No shell is open.");
  return shell;
}

function file(name: string): Bytes | undefined {
  return opened().file(name) as Bytes | undefined;
}

function perform(work: Work): string {
  if ("line" in work) return opened().enter(work.line);
  if ("job" in work) return opened().start(JSON.stringify(work));
  if ("words" in work) return opened().supplyWords(work.words);
  if ("heard" in work) return opened().answerPython(work.heard.text, work.heard.isOutOfTime);
  if ("edit" in work) return opened().saveEdit(JSON.stringify(work.edit));
  if ("refusal" in work) return opened().refuse(work.refusal);
  for (const [key, bytes] of work.checkpoint.graphs) opened().putGraph(key, bytes);
  return opened().restore(work.checkpoint.state);
}

let report: (headway: Headway) => void;
let lastReport = 0;
let workStarted = 0;
const listener = {
  isDue: (): boolean => performance.now() - lastReport >= PROGRESS_INTERVAL_MS,
  progress(share: number, findings: string): void {
    lastReport = performance.now();
    report({ share, findings, elapsedMs: lastReport - workStarted });
  },
};

const api = {
  async load(module: WebAssembly.Module, onProgress: (headway: Headway) => void): Promise<void> {
    report = onProgress;
    await start({ module_or_path: module });
  },

  /** Holds a lock for as long as this thread lives, since a thread that is killed sends no event. */
  holdLock(name: string): Promise<void> {
    return new Promise((isHeld, isRefused) => {
      navigator.locks.request(name, () => new Promise(() => isHeld())).catch(isRefused);
    });
  },

  /** Makes a fresh shell, and returns where it keeps its progress. */
  open(settings: Settings, files: Files): string {
    shell?.free();
    shell = new Shell(JSON.stringify(settings), listener);
    for (const [name, bytes] of files) shell.putFile(name, bytes);
    return shell.progressPath();
  },

  work(work: Work): Reply {
    workStarted = performance.now();
    const reply = JSON.parse(perform(work)) as Reply;
    const changed = opened().takeChangedFiles();
    return { ...reply, changed: new Map(changed.map((name) => [name, file(name)])) };
  },

  /** Leaves out the bytes of the graphs that the page has already. */
  export(known: string[]): { state: Bytes; keys: string[]; added: Files } | undefined {
    const state = opened().export() as Bytes | undefined;
    const keys = opened().graphKeys();
    const added = keys.filter((key) => !known.includes(key));
    return state && { state, keys, added: new Map(added.map((key) => [key, opened().graph(key) as Bytes])) };
  },

  file,
  view: (): View => JSON.parse(opened().view()) as View,
  complete: (line: string): Completion => JSON.parse(opened().complete(line)) as Completion,
  versions: (): Versions => JSON.parse(opened().versions()) as Versions,
  doubtAbout: (name: string): Doubt | null => JSON.parse(opened().doubtAbout(name)) as Doubt | null,
  linesOf: (paste: string): string[] => opened().linesOf(paste),
  neighbours: (name: string): string[] => opened().neighbours(name),
  quote: (names: string[]): string[] => names.map((name) => Shell.quote(name)),
  splitHarmless: (line: string): [string, string] =>
    JSON.parse(opened().splitHarmless(line)) as [string, string],
  kindOf: (name: string): FileKind => JSON.parse(opened().kindOf(name)) as FileKind,
  lessonText: (name: string): LessonText => JSON.parse(opened().lessonText(name)) as LessonText,
  putFile: (name: string, bytes: Bytes): void => opened().putFile(name, bytes),
  mergeProgress: (bytes: Bytes): string | undefined => opened().mergeProgress(bytes),
  stopAnimation: (movesShown: number): void => opened().stopAnimation(movesShown),
  abandon: (): void => opened().abandon(),
};

export type WorkerApi = typeof api;

expose(api);
