// The instructor's tools. They run on a thread of their own, each in a fresh shell, and never touch a student's work.

import { signal } from "@preact/signals";

import { Thread } from "../engine/thread";
import type { Files, PythonOutput, Job, LessonText, PageProblem, PythonJob, Reply } from "../engine/types";
import { runPython } from "../python/sandbox";

export interface Problem {
  line: number | undefined;
  severity: "error" | "warning";
  message: string;
  remedy: PageProblem["remedy"];
}

export const toolsThread = signal<Thread | undefined>(undefined);
export const areToolsBusy = signal(false);
/** How many runs of Python the present work has made. */
export const runCount = signal(0);

interface Flags {
  /** If not, grading goes by the record of each student's own run. */
  runsHandedInCode?: boolean;
}

const REMEMBERED_CHARACTERS = 100_000_000;

/** A lesson is checked in every pause in the typing, and a class graded at every choice, with much the same Python. */
const runs = new Map<string, PythonOutput>();
let rememberedCharacters = 0;

async function runOnce(job: PythonJob, abort: AbortSignal): Promise<PythonOutput> {
  const known = runs.get(job.job);
  if (known) return known;
  const output = await runPython(job, abort);
  runCount.value += 1;
  if (rememberedCharacters > REMEMBERED_CHARACTERS) {
    runs.clear();
    rememberedCharacters = 0;
  }
  rememberedCharacters += job.job.length + output.text.length;
  if (!abort.aborted && !output.is_out_of_time) runs.set(job.job, output);
  return output;
}

let queue: Promise<unknown> = Promise.resolve();

/** Gives nothing if it was stopped. */
function inFreshShell<T>(
  files: Files,
  { runsHandedInCode = false }: Flags,
  use: (thread: Thread) => Promise<T>,
): Promise<T | undefined> {
  const turn = async (): Promise<T> => {
    const thread = toolsThread.value && !toolsThread.value.ending ? toolsThread.value : new Thread();
    toolsThread.value = thread;
    areToolsBusy.value = true;
    runCount.value = 0;
    const setup = {
      files: [...files],
      student: null,
      entropy: 0,
      is_staged: false,
      has_python: !IS_ONE_FILE,
      runs_handed_in_code: runsHandedInCode,
    };
    await thread.send("open", setup);
    return use(thread);
  };
  const result = queue.then(turn).catch(() => undefined);
  queue = result.finally(() => (areToolsBusy.value = false));
  return result;
}

/** The whole reply, however often it had to wait. */
export function runJob(job: Job, files: Files, flags: Flags = {}): Promise<Reply | undefined> {
  return inFreshShell(files, flags, async (thread) => {
    const parts: Reply[] = [];
    const last = await thread.work({ job }, (part) => void parts.push(part), runOnce);
    const html = parts.map((part) => part.html).join("");
    const data = parts.map((part) => part.data).join("");
    const problems = parts.flatMap((part) => part.problems);
    return { ...last, html, data, problems, changed: new Map(parts.flatMap((part) => [...part.changed])) };
  });
}

export async function lessonAmong(files: Files): Promise<string | undefined> {
  const ask = (thread: Thread): Promise<string | null> => thread.send("lesson_among", [...files.keys()]);
  return (await inFreshShell(files, {}, ask)) ?? undefined;
}

/** The engine decodes it, so that every file which the terminal opens is opened here. */
export function lessonText(name: string, files: Files): Promise<LessonText | undefined> {
  return inFreshShell(files, {}, (thread) => thread.send("lesson_text", name));
}

export async function check(name: string, files: Files): Promise<Problem[] | undefined> {
  const reply = await runJob({ job: "check", lessons: [name], strict: false, update: false }, files);
  const inLesson = ({ is_error, place, line, message, remedy }: PageProblem): Problem => {
    const severity = is_error ? "error" : "warning";
    if (place === null || place === name) return { line: line ?? undefined, severity, message, remedy };
    return {
      line: undefined,
      severity,
      message: `${line === null ? place : `${place}:${line}`}: ${message}`,
      remedy,
    };
  };
  const errorsFirst = (a: PageProblem, b: PageProblem): number => Number(b.is_error) - Number(a.is_error);
  return reply?.problems.sort(errorsFirst).map(inLesson);
}

/** Only its errors and warnings. */
export function problemsHtml(reply: Reply | undefined): string {
  return reply?.problems.map(({ html }) => html).join("") ?? "";
}
