// The instructor's tools. They run on a thread of their own, each in a fresh shell, and never touch a student's work.

import { signal } from "@preact/signals";

import { Thread } from "../engine/thread";
import type { FileKind, Files, Job, LessonText, Reply, Status } from "../engine/types";

export interface Problem {
  line: number | undefined;
  severity: "error" | "warning";
  message: string;
}

export interface GradeRow {
  student: string;
  lesson: string;
  task: string;
  status: Status;
  attempts: number;
  hints: number;
}

export interface Grades {
  rows: GradeRow[];
  csv: string;
  /** The warnings, the errors and the most missed tasks. */
  remarksHtml: string;
}

export const deskThread = signal<Thread | undefined>(undefined);
export const isDeskBusy = signal(false);

let queue: Promise<unknown> = Promise.resolve();

/** Gives nothing if it was stopped. */
function inFreshShell<T>(
  files: Files,
  isJson: boolean,
  use: (thread: Thread) => Promise<T>,
): Promise<T | undefined> {
  const turn = async (): Promise<T> => {
    const thread = deskThread.value && !deskThread.value.ending ? deskThread.value : new Thread();
    deskThread.value = thread;
    isDeskBusy.value = true;
    await thread.call((api) => api.open({ student: null, entropy: 0, isStaged: false, isJson }, files));
    return use(thread);
  };
  const result = queue.then(turn).catch(() => undefined);
  queue = result.finally(() => (isDeskBusy.value = false));
  return result;
}

/** The whole reply, however often it had to wait. */
export function runJob(job: Job, files: Files, isJson = false): Promise<Reply | undefined> {
  return inFreshShell(files, isJson, async (thread) => {
    const parts: Reply[] = [];
    const last = await thread.work(job, (part) => void parts.push(part));
    const html = parts.map((part) => part.html).join("");
    const data = parts.map((part) => part.data).join("");
    return { ...last, html, data, changed: new Map(parts.flatMap((part) => [...part.changed])) };
  });
}

export async function kindsOf(files: Files): Promise<FileKind[]> {
  const ask = (thread: Thread): Promise<FileKind[]> =>
    Promise.all([...files.keys()].map((name) => thread.call((api) => api.kindOf(name))));
  return (await inFreshShell(files, false, ask)) ?? [];
}

/** The engine decodes it, so that every file which the terminal opens is opened here. */
export function lessonText(name: string, files: Files): Promise<LessonText | undefined> {
  return inFreshShell(files, false, (thread) => thread.call<LessonText>((api) => api.lessonText(name)));
}

export async function check(name: string, files: Files): Promise<Problem[] | undefined> {
  const reply = await runJob({ job: "check", lessons: [name], strict: false, update: false }, files, true);
  if (!reply) return undefined;
  const { errors, warnings } = JSON.parse(reply.data) as { errors: string[]; warnings: string[] };
  const placed = (text: string, severity: Problem["severity"]): Problem => {
    // Messages begin FILE:LINE, as they do for any other editor.
    const [, line, message] =
      (text.startsWith(name) && /^(?::(\d+))?: (.*)$/s.exec(text.slice(name.length))) || [];
    return { line: line ? Number(line) : undefined, severity, message: message ?? text };
  };
  return [...errors.map((text) => placed(text, "error")), ...warnings.map((text) => placed(text, "warning"))];
}

export async function grade(lessons: string[], handIns: string[], files: Files): Promise<Grades | undefined> {
  const job: Job = { job: "grade", lessons, files: handIns };
  const asText = await runJob(job, files);
  const asJson = asText && (await runJob(job, files, true));
  if (!asText || !asJson) return undefined;
  const { rows = [] } = JSON.parse(asJson.data) as { rows?: GradeRow[] };
  return { rows, csv: asText.data, remarksHtml: asText.html };
}
