// What an instructor has dropped and chosen, as the arguments of `hanoi grade`. The engine sorts the files out.

import { signal } from "@preact/signals";

import type { Files, Grading, Reply } from "../engine/types";
import { draft, fileOf, filesOf, lessons as drafts, type Draft } from "./draft";
import { readAll } from "./files";
import { runJob } from "./instructor-tools";
import { loadMarks, marksVersion } from "./marks";
import { loadPreferences, sameBytes, setPreference } from "./store";

export interface Choices {
  /** Files and built-in names. Until these two are chosen, the engine looks for them. */
  lessons?: string[];
  /** Empty for none. */
  roster?: string;
  runsHandedInCode: boolean;
  dueDate: string;
  dueTime: string;
}

const NO_CHOICES: Choices = { runsHandedInCode: true, dueDate: "", dueTime: "" };
/** No dropped file is in its way. */
const EDITORS_FOLDER = ".editor";

/** Hand-ins are never stored here, and go when the tab does. */
export const pile = signal<Files>(new Map());
export const choices = signal(NO_CHOICES);
/** For a browser that stores nothing. */
let lastSameNames: string[] = [];

export function choose(change: Partial<Choices>): void {
  choices.value = { ...choices.value, ...change };
}

export function clear(): void {
  pile.value = new Map();
  choices.value = NO_CHOICES;
}

export async function add(files: File[]): Promise<void> {
  const read = await readAll(files);
  const all = new Map(pile.value);
  for (const { name, bytes } of read) {
    // Many students call their file the same thing. A lesson or table that is dropped again has been corrected.
    const isCorrection = /\.(md|markdown|[ct]sv)$/i.test(name);
    let free = name;
    for (let copy = 2; !isCorrection && all.has(free) && !sameBytes(all.get(free), bytes); copy += 1) {
      free = name.replace(/(\.[^./]*)?$/, ` (${copy})$1`);
    }
    all.set(free, bytes);
  }
  pile.value = all;
}

export function remove(name: string): void {
  pile.value = new Map([...pile.value].filter(([own]) => own !== name));
}

async function sameNames(): Promise<string[]> {
  return (await loadPreferences())?.sameNames ?? lastSameNames;
}

async function changeSameNames(change: (pairs: string[]) => string[]): Promise<void> {
  lastSameNames = change(await sameNames());
  await setPreference("sameNames", lastSameNames);
  marksVersion.value += 1;
}

export function mergeNames(name: string, meant: string): Promise<void> {
  return changeSameNames((pairs) => [...new Set([...pairs, `${name}=${meant}`])]);
}

export function partNames(names: string[]): Promise<void> {
  return changeSameNames((pairs) =>
    pairs.filter((pair) => !pair.split("=").some((name) => names.includes(name))),
  );
}

export function pathInEditor(lesson: Draft, file = fileOf(lesson)): string {
  return `${EDITORS_FOLDER}/${lesson.id}/${file}`;
}

export function labelOf(lesson: string): string {
  return lesson.startsWith(`${EDITORS_FOLDER}/`) ? `${lesson.split("/").pop()}, from the editor` : lesson;
}

export type OutputFlags = Pick<Grading, "by" | "output" | "feedback">;

/** The reply holds the file that is written, unless nothing could be graded. */
export async function grade(flags: OutputFlags): Promise<Reply | undefined> {
  const { lessons, roster, runsHandedInCode, dueDate, dueTime } = choices.value;
  const dropped = pile.value;
  const written = [
    ...(draft.value ? [draft.value] : []),
    ...drafts.value.filter(({ id }) => id !== draft.value?.id),
  ];
  const writtenFiles = written.flatMap((lesson) =>
    [...filesOf(lesson)].map(([file, bytes]) => [pathInEditor(lesson, file), bytes] as const),
  );
  const page = {
    are_lessons_chosen: lessons !== undefined,
    is_roster_chosen: roster !== undefined,
    written_lessons: written.map((lesson) => pathInEditor(lesson)),
    marks: await loadMarks(),
    same: await sameNames(),
  };
  return runJob(
    {
      job: "gradebook",
      ...flags,
      lessons: lessons ?? [],
      paths: [...new Set([...dropped.keys()].map((name) => name.replace(/\/.*/s, "")))],
      roster: roster || undefined,
      due: dueDate ? `${dueDate} ${dueTime}` : undefined,
      same: [],
      page,
    },
    new Map([...writtenFiles, ...dropped]),
    { runsHandedInCode },
  );
}
