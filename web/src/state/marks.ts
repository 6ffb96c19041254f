// An instructor's marks and comments, as they are stored. Each has a key of its own, so that two tabs lose none.

import { signal } from "@preact/signals";

import type { MarkRow } from "../engine/types";
import { askToLast, attempt, write } from "./database";
import { ask, notify } from "./notices";

/** Counts the changes that the grades should be made again for. */
export const marksVersion = signal(0);

/** Changes that the database has yet to take. One with no row is a deletion. */
const unstored = new Map<string, { row?: MarkRow }>();

function keyOf({ lesson, task, student, answer }: MarkRow): [string, string, string, string] {
  return [lesson, task, student, answer];
}

const nameOf = (row: MarkRow): string => JSON.stringify(keyOf(row));

export async function loadMarks(): Promise<MarkRow[]> {
  const changes = new Map(unstored);
  const stored = (await attempt((opened) => opened.getAll("marks"))) ?? [];
  const changed = [...changes.values()].flatMap(({ row }) => (row ? [row] : []));
  return [...stored.filter((row) => !changes.has(nameOf(row))), ...changed];
}

function store(row: MarkRow, isKept: boolean): void {
  const [name, change] = [nameOf(row), isKept ? { row } : {}];
  unstored.set(name, change);
  void write(`mark ${name}`, async (opened) => {
    await (isKept ? opened.put("marks", row, keyOf(row)) : opened.delete("marks", keyOf(row)));
    if (unstored.get(name) === change) unstored.delete(name);
  });
}

/** `replaced` is the row that the same work had its mark from until now. */
export function saveMark(row: MarkRow, replaced: MarkRow | null): void {
  askToLast();
  if (replaced && nameOf(replaced) !== nameOf(row)) store(replaced, false);
  store(row, row.points !== "" || row.comment !== "");
}

/** From a table that was filled in elsewhere. */
export async function takeInMarks(file: string, rows: MarkRow[]): Promise<boolean> {
  const workOf = (row: MarkRow): string => JSON.stringify(keyOf(row).slice(0, 3));
  const markOf = (row: MarkRow): string => JSON.stringify([workOf(row), row.points, row.comment]);
  const [work, marks] = [new Set(rows.map(workOf)), new Set(rows.map(markOf))];
  const replaced = (await loadMarks()).filter((row) => work.has(workOf(row)));
  const lost = replaced.filter((row) => !marks.has(markOf(row))).length;
  const text = `${lost} of the marks that are kept here differ from those in ${file}.`;
  if (lost > 0 && (await ask("Replace your marks?", text, "Use those in the file")) !== 0) return false;
  for (const row of replaced) store(row, false);
  for (const row of rows) saveMark(row, null);
  marksVersion.value += 1;
  notify(`The marks in ${file} are now kept in this browser.`);
  return true;
}

export async function forgetMarks(): Promise<boolean> {
  const text = "All the marks and comments in this browser, for every class, will be gone for good.";
  if ((await ask("Forget the marks?", text, "Forget them")) !== 0) return false;
  for (const row of await loadMarks()) store(row, false);
  return true;
}
