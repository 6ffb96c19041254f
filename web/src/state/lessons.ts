// An instructor's lessons, as they are stored. Where two tabs change one, both versions are kept.

import { entropy } from "../engine/thread";
import type { Bytes, Files } from "../engine/types";
import { askToLast, attempt, write, type Database, type LessonRecord } from "./database";
import { keepUnsent, readUnsent, unsentUnder } from "./unsent";

export interface Draft {
  id: string;
  name: string;
  text: string;
  /** Its graphs and images. */
  files: Files;
  /** Of the stored copy that this was made from. */
  savedAt: number;
}

/** Typing that may not have reached the database. */
type Unsent = Omit<Draft, "files"> & { writer: string };

const THIS_VISIT = newId();
/** No student is called this. */
const TEACHER = null;

export function newId(): string {
  return `${Date.now()}-${entropy()}`;
}

/** Newest first. */
export function loadLessons(): Promise<Draft[] | undefined> {
  return attempt(async (opened) => {
    for (const key of unsentUnder([TEACHER, "lesson"]).filter(([, , writer]) => writer !== THIS_VISIT)) {
      const unsent = readUnsent<Unsent>(key);
      const files = (unsent && (await opened.get("lessons", unsent.id))?.files) ?? new Map<string, Bytes>();
      if (unsent) await put(opened, { ...unsent, files }, unsent.writer);
      keepUnsent(key);
    }
    const all: Draft[] = [];
    let cursor = await opened.transaction("lessons").store.openCursor();
    for (; cursor; cursor = await cursor.continue()) all.push({ ...cursor.value, id: cursor.key });
    return all.sort((one, other) => other.savedAt - one.savedAt);
  });
}

/** `onRival` is called if another tab's version had to be kept beside it. */
export function saveLesson(lesson: Draft, onRival: () => void): Promise<void> {
  const { id, name, text, savedAt } = lesson;
  const key = [TEACHER, "lesson", THIS_VISIT, id];
  keepUnsent(key, { id, name, text, savedAt, writer: THIS_VISIT } satisfies Unsent);
  askToLast();
  return write(`lesson ${id}`, async (opened) => {
    const hadRival = await put(opened, lesson, THIS_VISIT);
    const latest = readUnsent<Unsent>(key);
    if (latest?.text === text && latest.name === name) keepUnsent(key);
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
    await store.put({ name, text, files, savedAt: now, writer } satisfies LessonRecord, id);
    return Boolean(isRival);
  };
  return (await Promise.all([replace(), done]))[0];
}

export function deleteLesson(id: string): Promise<void> {
  keepUnsent([TEACHER, "lesson", THIS_VISIT, id]);
  return write(`lesson ${id}`, (opened) => opened.delete("lessons", id));
}
