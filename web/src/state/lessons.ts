// An instructor's lessons, as they are stored. Where two tabs change one, both versions are kept.

import type { Bytes, Files } from "../engine/types";
import { askToLast, attempt, write, type Database, type LessonRecord } from "./database";
import { newId } from "./tab";
import { keepUnsent, readUnsent, unsentUnder } from "./unsent";

export interface Draft {
  id: string;
  name: string;
  text: string;
  /** Its graphs and images. */
  files: Files;
  /** Of the stored copy that this was made from. */
  savedAt: number;
  earlier?: LessonRecord["earlier"];
}

/** Typing that may not have reached the database. */
type Unsent = Omit<Draft, "files" | "earlier"> & { writer: string };

const THIS_VISIT = newId();
/** No student is called this. */
const TEACHER = null;

/** A cut of more characters than this, or of most of the lesson, leaves the text from before it. */
const SMALL_CUT = 100;
const KEPT_CUTS = 20;

/** Changes that the database has yet to take. */
const unstored = new Map<string, Draft>();

/** Newest first. */
export function loadLessons(): Promise<Draft[] | undefined> {
  return attempt(async (opened) => {
    const all = new Map(unstored);
    for (const key of unsentUnder([TEACHER, "lesson"]).filter(([, , writer]) => writer !== THIS_VISIT)) {
      const unsent = readUnsent<Unsent>(key);
      const files = (unsent && (await opened.get("lessons", unsent.id))?.files) ?? new Map<string, Bytes>();
      if (unsent) await put(opened, { ...unsent, files }, unsent.writer);
      keepUnsent(key);
    }
    let cursor = await opened.transaction("lessons").store.openCursor();
    for (; cursor; cursor = await cursor.continue()) {
      if (!all.has(cursor.key)) all.set(cursor.key, { ...cursor.value, id: cursor.key });
    }
    return [...all.values()].sort((one, other) => other.savedAt - one.savedAt);
  });
}

/** `onRival` is called if another tab's version had to be kept beside it. */
export function saveLesson(lesson: Draft, onRival: () => void): Promise<void> {
  const { id, name, text, savedAt } = lesson;
  keepUnsent([TEACHER, "lesson", THIS_VISIT, id], {
    id,
    name,
    text,
    savedAt,
    writer: THIS_VISIT,
  } satisfies Unsent);
  unstored.set(id, lesson);
  askToLast();
  return write(`lesson ${id}`, async (opened) => {
    const hadRival = await put(opened, lesson, THIS_VISIT);
    if (unstored.get(id) === lesson) forgetUnstored(id);
    if (hadRival) onRival();
  });
}

async function put(opened: Database, lesson: Draft, writer: string): Promise<boolean> {
  const { id, name, text, files, savedAt } = lesson;
  const { store, done } = opened.transaction("lessons", "readwrite");
  const replace = async (): Promise<boolean> => {
    const stored = await store.get(id);
    const isRival = stored && stored.writer !== writer && stored.savedAt !== savedAt && stored.text !== text;
    if (isRival) await store.put(stored, newId());
    const now = Math.max(Date.now(), (stored?.savedAt ?? 0) + 1);
    await store.put({ name, text, files, savedAt: now, writer, ...pastOf(stored, text) }, id);
    return Boolean(isRival);
  };
  return (await Promise.all([replace(), done]))[0];
}

/** Deletions in a row, as from a key that is held down, count as one cut. */
function pastOf(stored: LessonRecord | undefined, text: string): Pick<LessonRecord, "earlier" | "uncut"> {
  if (!stored) return {};
  const { earlier = [], uncut = stored.text, savedAt } = stored;
  const isLarge = lengthCut(uncut, text) > Math.min(SMALL_CUT, uncut.length / 2);
  const isNew = earlier.every((version) => version.text !== uncut);
  return {
    earlier: isLarge && isNew ? [{ text: uncut, savedAt }, ...earlier].slice(0, KEPT_CUTS) : earlier,
    ...(text.length < stored.text.length && { uncut }),
  };
}

/** How much of `before` lies between the start and the end that it shares with `after`. */
function lengthCut(before: string, after: string): number {
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start += 1;
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end += 1;
  return before.length - start - end;
}

function forgetUnstored(id: string): void {
  unstored.delete(id);
  keepUnsent([TEACHER, "lesson", THIS_VISIT, id]);
}

export function deleteLesson(id: string): Promise<void> {
  forgetUnstored(id);
  return write(`lesson ${id}`, (opened) => opened.delete("lessons", id));
}
