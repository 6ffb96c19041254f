// All that the page keeps in the browser. If storage is refused, the user is told once, and work goes on in memory.

import { openDB, type DBSchema, type IDBPDatabase } from "idb";

import type { Bytes, Checkpoint, Files } from "../engine/types";
import { notify } from "./notices";
import type { Entry } from "./transcript";

/** The version of all that is described here. A later one must upgrade this one, whole. */
const VERSION = 1;
/** For each student, the sessions of this many tabs are kept. */
const KEPT_SESSIONS = 4;
/** Some browsers never answer, where others refuse. */
const PATIENCE_MS = 5_000;

/** What a tab shows. */
export interface SavedSession {
  checkpoint: Checkpoint;
  entries: Entry[];
  history: string[];
}

interface SessionRecord extends Omit<SavedSession, "checkpoint"> {
  state: Bytes;
  graphKeys: string[];
  savedAt: number;
}

export interface Preferences {
  students: string[];
  student: string;
  theme: "auto" | "light" | "dark";
  /** The name on the last hand-in of the student who gave none. */
  guestName: string;
  draft: { name: string; text: string; files: Files };
}

/** A student is a name, or the empty text for whoever gives none. */
interface Schema extends DBSchema {
  files: { key: [student: string, path: string]; value: Bytes };
  sessions: { key: [student: string, tab: string]; value: SessionRecord };
  graphs: { key: string; value: Bytes };
  preferences: { key: keyof Preferences; value: Preferences[keyof Preferences] };
}

type Database = IDBPDatabase<Schema>;

let database: Promise<Database> | undefined;
let hasFailed = false;

function open(): Promise<Database> {
  const opening = openDB<Schema>("hanoi", VERSION, {
    upgrade(created) {
      for (const name of ["files", "sessions", "graphs", "preferences"] as const)
        created.createObjectStore(name);
    },
    // A newer version of the site is waiting to upgrade it.
    blocking: () => void opening.then((opened) => opened.close()),
  });
  const timeout = new Promise<never>((_, reject) => setTimeout(reject, PATIENCE_MS, new Error("No answer.")));
  return Promise.race([opening, timeout]);
}

/** Gives `undefined` if the storage fails. */
async function attempt<T>(use: (database: Database) => Promise<T>): Promise<T | undefined> {
  try {
    return await use(await (database ??= open()));
  } catch {
    if (!hasFailed) {
      notify(
        "This browser is not saving your work. You can carry on, but download a hand-in from Course before you leave.",
      );
    }
    hasFailed = true;
    return undefined;
  }
}

export function isSaving(): boolean {
  return !hasFailed;
}

function ownedBy(student: string): IDBKeyRange {
  // An array sorts after every text.
  return IDBKeyRange.bound([student], [student, []]);
}

export function sameBytes(one: Bytes | undefined, other: Bytes | undefined): boolean {
  return one?.length === other?.length && (one ?? []).every((byte, index) => byte === other?.[index]);
}

export async function preference<Key extends keyof Preferences>(
  key: Key,
): Promise<Preferences[Key] | undefined> {
  return (await attempt((opened) => opened.get("preferences", key))) as Preferences[Key] | undefined;
}

export async function setPreference<Key extends keyof Preferences>(
  key: Key,
  value: Preferences[Key],
): Promise<void> {
  await attempt((opened) => opened.put("preferences", value, key));
}

export async function loadFiles(student: string): Promise<Files> {
  const files: Files = new Map();
  await attempt(async (opened) => {
    let cursor = await opened.transaction("files").store.openCursor(ownedBy(student));
    for (; cursor; cursor = await cursor.continue()) files.set(cursor.key[1], cursor.value);
  });
  return files;
}

export function loadFile(student: string, path: string): Promise<Bytes | undefined> {
  return attempt((opened) => opened.get("files", [student, path]));
}

export async function saveFile(student: string, path: string, bytes: Bytes): Promise<void> {
  await attempt((opened) => opened.put("files", bytes, [student, path]));
}

/** Replaces or removes a file, unless another tab has changed it from `expected`. Returns whether one had. */
export async function isOvertaken(
  student: string,
  path: string,
  expected: Bytes | undefined,
  bytes: Bytes | undefined,
): Promise<boolean> {
  const wasOvertaken = await attempt(async (opened) => {
    const { store, done } = opened.transaction("files", "readwrite");
    const stored = await store.get([student, path]);
    if (stored && !sameBytes(stored, expected)) return true;
    await Promise.all([bytes ? store.put(bytes, [student, path]) : store.delete([student, path]), done]);
    return false;
  });
  return wasOvertaken ?? false;
}

/** This tab's session. A new tab takes up the student's latest, if `mayBeAnothers`. */
export function loadSession(
  student: string,
  tab: string,
  mayBeAnothers: boolean,
): Promise<SavedSession | undefined> {
  return attempt(async (opened) => {
    const transaction = opened.transaction(["sessions", "graphs"]);
    const sessions = transaction.objectStore("sessions");
    let record = await sessions.get([student, tab]);
    if (!record && mayBeAnothers) record = (await sessions.getAll(ownedBy(student))).sort(newestFirst)[0];
    if (!record) return undefined;

    const graphs: Files = new Map();
    for (const key of record.graphKeys) {
      const bytes = await transaction.objectStore("graphs").get(key);
      if (bytes) graphs.set(key, bytes);
    }
    return { checkpoint: { state: record.state, graphs }, entries: record.entries, history: record.history };
  });
}

export async function saveSession(student: string, tab: string, session: SavedSession): Promise<void> {
  const { checkpoint, entries, history } = session;
  const record = { state: checkpoint.state, graphKeys: [...checkpoint.graphs.keys()], entries, history };
  await attempt(async (opened) => {
    const transaction = opened.transaction(["sessions", "graphs"], "readwrite");
    const graphs = transaction.objectStore("graphs");
    const write = async (): Promise<void> => {
      await transaction.objectStore("sessions").put({ ...record, savedAt: Date.now() }, [student, tab]);
      for (const [key, bytes] of checkpoint.graphs) {
        if (!(await graphs.getKey(key))) await graphs.put(bytes, key);
      }
    };
    await Promise.all([write(), transaction.done]);
  });
}

/** Drops the sessions of tabs that were closed long ago, and the graphs that only they used. */
export async function tidyUp(student: string): Promise<void> {
  await attempt(async (opened) => {
    const transaction = opened.transaction(["sessions", "graphs"], "readwrite");
    const [sessions, graphs] = [transaction.objectStore("sessions"), transaction.objectStore("graphs")];
    const keys = await sessions.getAllKeys(ownedBy(student));
    const records = await sessions.getAll(ownedBy(student));
    const kept = [...records].sort(newestFirst).slice(0, KEPT_SESSIONS);
    for (const [index, key] of keys.entries()) {
      if (!kept.some((record) => record === records[index])) await sessions.delete(key);
    }
    const used = (await sessions.getAll()).flatMap((record) => record.graphKeys);
    for (const key of await graphs.getAllKeys()) {
      if (!used.includes(key)) await graphs.delete(key);
    }
  });
}

function newestFirst(one: SessionRecord, other: SessionRecord): number {
  return other.savedAt - one.savedAt;
}
