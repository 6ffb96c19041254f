// What an instructor has dropped and chosen, as the arguments of `hanoi grade`.

import { signal } from "@preact/signals";

import type { FileKind, Files, Grading, Reply } from "../engine/types";
import { kindsOf, runJob } from "./instructor-tools";
import { draft, fileOf, filesOf } from "./draft";
import { decode, readAll } from "./files";
import { sameBytes } from "./store";

export interface Pile {
  files: Files;
  lessons: string[];
  /** Files that may be a roster: neither hand-ins nor lessons, nor named by a lesson. */
  others: string[];
  /** Hand-ins and folders. */
  work: string[];
}

export interface Choices {
  /** The built-in lessons that are ticked. */
  builtIn: string[];
  /** The dropped lessons that are not. */
  unticked: string[];
  withDraft: boolean;
  runsHandedInCode: boolean;
  /** Empty for none. Until one is chosen, it is the last table that was dropped. */
  roster?: string;
  dueDate: string;
  dueTime: string;
}

const NO_FILES: Pile = { files: new Map(), lessons: [], others: [], work: [] };
const NO_CHOICES: Choices = {
  builtIn: [],
  unticked: [],
  withDraft: false,
  runsHandedInCode: true,
  dueDate: "",
  dueTime: "",
};
const TABLE = /\.[ct]sv$/i;

/** Students' work is never stored here, and goes when the tab does. */
export const pile = signal(NO_FILES);
export const choices = signal(NO_CHOICES);
const dropped: Files = new Map();

export function choose(change: Partial<Choices>): void {
  choices.value = { ...choices.value, ...change };
}

export function clear(): void {
  dropped.clear();
  [pile.value, choices.value] = [NO_FILES, NO_CHOICES];
}

export async function add(files: File[]): Promise<void> {
  for (const { name, bytes } of await readAll(files)) {
    // Many students call their file the same thing. A lesson or roster that is dropped again has been corrected.
    const isCorrection = /\.(md|markdown)$/i.test(name) || TABLE.test(name);
    let free = name;
    for (
      let copy = 2;
      !isCorrection && dropped.has(free) && !sameBytes(dropped.get(free), bytes);
      copy += 1
    ) {
      free = name.replace(/(\.[^./]*)?$/, ` (${copy})$1`);
    }
    dropped.set(free, bytes);
  }
  const all = new Map(dropped);
  const sorted = sort(all, await kindsOf(all));
  if (dropped.size > 0) pile.value = sorted;
}

function sort(files: Files, kinds: FileKind[]): Pile {
  const names = [...files.keys()];
  const loose = (isWanted: (kind?: FileKind) => boolean): string[] =>
    names.filter((name, index) => !name.includes("/") && isWanted(kinds[index]));
  const lessons = loose((kind) => kind === "lesson");
  const texts = [...files].filter(([name]) => lessons.includes(name)).map(([, bytes]) => decode(bytes));
  const folders = new Set(
    names.filter((name) => name.includes("/")).map((name) => name.replace(/\/.*/s, "")),
  );
  return {
    files,
    lessons,
    others: loose((kind) => kind !== "lesson" && kind !== "hand_in").filter(
      (name) => !texts.some((text) => text.includes(name)),
    ),
    work: [...loose((kind) => kind === "hand_in"), ...folders],
  };
}

export function roster(): string {
  return choices.value.roster ?? pile.value.others.filter((name) => TABLE.test(name)).pop() ?? "";
}

/** Any other file may be a zip, and if it is not, the engine says what is wrong with it. */
export function paths(): string[] {
  return [...pile.value.work, ...pile.value.others.filter((name) => name !== roster() && !TABLE.test(name))];
}

/** Writes a table or the report, as `-o` does. The reply holds it, unless nothing could be graded. */
export function grade(output: string, by?: Grading["by"]): Promise<Reply | undefined> {
  const { builtIn, unticked, withDraft, runsHandedInCode, dueDate, dueTime } = choices.value;
  const edited = withDraft ? draft.value : undefined;
  const own = pile.value.lessons.filter((name) => !unticked.includes(name));
  const lessons = [...new Set([...own, ...(edited ? [fileOf(edited)] : []), ...builtIn])];
  const due = dueDate ? `${dueDate} ${dueTime}` : undefined;
  return runJob(
    {
      job: "gradebook",
      lessons,
      paths: paths(),
      roster: roster() || undefined,
      due,
      by,
      output,
      sends_report: true,
    },
    new Map([...(edited ? filesOf(edited) : []), ...pile.value.files]),
    { runsHandedInCode },
  );
}
