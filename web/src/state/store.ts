// What the page stores for each student: their files, and what each of their tabs shows.

import type { Bytes, Checkpoint, Files } from "../engine/types";
import { attempt, write, type Database, type Preferences, type SessionRecord } from "./database";
import type { Remark } from "./feedback";
import type { Entry } from "./transcript";

/** For each student, the sessions of this many tabs are kept. */
const KEPT_SESSIONS = 20;
/** Begins the key of a session that no tab is showing, and that the student has yet to bring back or forget. */
const ASIDE = "aside ";

/** What a tab shows. */
export interface SavedSession {
  checkpoint: Checkpoint;
  entries: Entry[];
  history: string[];
  /** That of a lesson's card. */
  remark?: Remark;
}

export interface StoredStudent {
  files: Files;
  session: SavedSession | undefined;
  /** By their keys. */
  setAside: Map<string, SavedSession>;
}

export function ownedBy(student: string): IDBKeyRange {
  // An array sorts after every text.
  return IDBKeyRange.bound([student], [student, []]);
}

export function keyAside(): string {
  return `${ASIDE}${Date.now()}`;
}

export function timeAside(key: string): Date {
  return new Date(parseInt(key.slice(ASIDE.length)));
}

export function sameBytes(one: Bytes | undefined, other: Bytes | undefined): boolean {
  return one?.length === other?.length && (one ?? []).every((byte, index) => byte === other?.[index]);
}

export function loadPreferences(): Promise<Partial<Preferences> | undefined> {
  return attempt(async (opened) => {
    const { store } = opened.transaction("preferences");
    const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
    return Object.fromEntries(keys.map((key, index) => [key, values[index]]));
  });
}

export function setPreference<Key extends keyof Preferences>(
  key: Key,
  value: Preferences[Key],
): Promise<void> {
  return write(`preference ${key}`, (opened) => opened.put("preferences", value, key));
}

/** A file that is not there has no `bytes`. */
export function loadFile(student: string, path: string): Promise<{ bytes: Bytes | undefined } | undefined> {
  return attempt(async (opened) => ({ bytes: await opened.get("files", [student, path]) }));
}

export function saveFile(student: string, path: string, bytes: Bytes | undefined): Promise<void> {
  return write(JSON.stringify(["file", student, path]), (opened) =>
    bytes ? opened.put("files", bytes, [student, path]) : opened.delete("files", [student, path]),
  );
}

/** Replaces or removes a file, unless another tab has changed it from `expected`. Gives what is then stored. */
export function replaceFile(
  student: string,
  path: string,
  expected: Bytes | undefined,
  bytes: Bytes | undefined,
): Promise<{ bytes: Bytes | undefined } | undefined> {
  return attempt(async (opened) => {
    const { store, done } = opened.transaction("files", "readwrite");
    const replace = async (): Promise<Bytes | undefined> => {
      const stored = await store.get([student, path]);
      if (stored && !sameBytes(stored, expected)) return stored;
      await (bytes ? store.put(bytes, [student, path]) : store.delete([student, path]));
      return bytes;
    };
    return { bytes: (await Promise.all([replace(), done]))[0] };
  });
}

/** With this tab's session. A new tab takes up the student's latest, if `mayBeAnothers`. */
export function loadStudent(
  student: string,
  tab: string,
  mayBeAnothers: boolean,
): Promise<StoredStudent | undefined> {
  return attempt(async (opened) => {
    const files: Files = new Map();
    let cursor = await opened.transaction("files").store.openCursor(ownedBy(student));
    for (; cursor; cursor = await cursor.continue()) files.set(cursor.key[1], cursor.value);

    const setAside = new Map<string, SavedSession>();
    const records = await sessionsOf(opened, student);
    for (const [key, record] of records) {
      if (key.startsWith(ASIDE)) setAside.set(key, await withGraphs(opened, record));
    }
    const ofTabs = records.filter(([key]) => !setAside.has(key));
    const chosen = ofTabs.find(([key]) => key === tab) ?? (mayBeAnothers ? ofTabs[0] : undefined);
    return { files, setAside, session: chosen && (await withGraphs(opened, chosen[1])) };
  });
}

/** Newest first. */
async function sessionsOf(opened: Database, student: string): Promise<[string, SessionRecord][]> {
  const records: [string, SessionRecord][] = [];
  let cursor = await opened.transaction("sessions").store.openCursor(ownedBy(student));
  for (; cursor; cursor = await cursor.continue()) records.push([cursor.key[1], cursor.value]);
  return records.sort(([, one], [, other]) => other.savedAt - one.savedAt);
}

async function withGraphs(opened: Database, record: SessionRecord): Promise<SavedSession> {
  const graphs: Files = new Map();
  for (const key of record.graphKeys) {
    const bytes = await opened.get("graphs", key);
    if (bytes) graphs.set(key, bytes);
  }
  const { state, entries, history, remark } = record;
  return { checkpoint: { state, graphs }, entries, history, remark };
}

export function saveSession(student: string, tab: string, session: SavedSession): Promise<void> {
  const { checkpoint, ...shown } = session;
  const record = { state: checkpoint.state, graphKeys: [...checkpoint.graphs.keys()], ...shown };
  return write(JSON.stringify(["session", student, tab]), async (opened) => {
    const transaction = opened.transaction(["sessions", "graphs"], "readwrite");
    const graphs = transaction.objectStore("graphs");
    const put = async (): Promise<void> => {
      await transaction.objectStore("sessions").put({ ...record, savedAt: Date.now() }, [student, tab]);
      const stored = new Set(await graphs.getAllKeys());
      for (const [key, bytes] of checkpoint.graphs) if (!stored.has(key)) await graphs.put(bytes, key);
    };
    await Promise.all([put(), transaction.done]);
  });
}

export function forgetSession(student: string, tab: string): Promise<void> {
  return write(JSON.stringify(["session", student, tab]), (opened) =>
    opened.delete("sessions", [student, tab]),
  );
}

/** Drops the sessions of tabs that were closed long ago, and the graphs that only they used. */
export async function tidyUp(student: string): Promise<void> {
  await attempt(async (opened) => {
    const ofTabs = (await sessionsOf(opened, student)).filter(([key]) => !key.startsWith(ASIDE));
    for (const [key] of ofTabs.slice(KEPT_SESSIONS)) await opened.delete("sessions", [student, key]);

    const transaction = opened.transaction(["sessions", "graphs"], "readwrite");
    const graphs = transaction.objectStore("graphs");
    const sweep = async (): Promise<void> => {
      const used = (await transaction.objectStore("sessions").getAll()).flatMap((record) => record.graphKeys);
      for (const key of await graphs.getAllKeys()) if (!used.includes(key)) await graphs.delete(key);
    };
    await Promise.all([sweep(), transaction.done]);
  });
}
