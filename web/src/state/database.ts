// The connection to the browser's storage. It may open late, close at any time, or be refused. Work then goes on in
// memory, and all that could not be done is tried again until it can.

import { signal } from "@preact/signals";
import { openDB, type DBSchema, type IDBPDatabase, type OpenDBCallbacks } from "idb";

import type { Bytes, Files, MarkRow } from "../engine/types";
import { notify, withdraw } from "./notices";
import type { Remark } from "./feedback";
import type { Entry } from "./transcript";

/** The version of all that is described here. A later one must upgrade each earlier one, whole. */
const VERSION = 3;
/** Some browsers never answer, where others refuse. */
const PATIENCE_MS = 5_000;
const SHORTEST_PAUSE_MS = 1_000;
const LONGEST_PAUSE_MS = 30_000;
const NOT_SAVING =
  "This browser is not saving your work. You can carry on, but download a hand-in from Course before you leave.";

export interface SessionRecord {
  state: Bytes;
  graphKeys: string[];
  entries: Entry[];
  history: string[];
  remark?: Remark;
  savedAt: number;
}

export interface LessonRecord {
  name: string;
  text: string;
  files: Files;
  savedAt: number;
  /** The visit that saved it last. */
  writer: string;
  /** Its text before each large cut, newest first. */
  earlier?: { text: string; savedAt: number }[];
  /** Its text before the deletions that are under way. */
  uncut?: string;
}

export interface Preferences {
  students: string[];
  student: string;
  theme: "auto" | "light" | "dark";
  /** The name on the last hand-in of the student who gave none. */
  guestName: string;
  /** Those that an instructor has said are one student's, each as `--same` takes it. */
  sameNames: string[];
}

/** A student is a name, or the empty text for whoever gives none. */
interface Schema extends DBSchema {
  files: { key: [student: string, path: string]; value: Bytes };
  sessions: { key: [student: string, tab: string]; value: SessionRecord };
  graphs: { key: string; value: Bytes };
  lessons: { key: string; value: LessonRecord };
  marks: { key: [lesson: string, task: string, student: string, answer: string]; value: MarkRow };
  preferences: { key: string; value: unknown };
}

export type Database = IDBPDatabase<Schema>;

export const isSaving = signal(true);
/** Whether the browser has promised not to clear the storage by itself. */
export const isLasting = signal(false);

let database: Database | undefined;
let opening: Promise<Database> | undefined;
const unfinished = new Map<string, () => Promise<boolean>>();
let retrying: Promise<void> = Promise.resolve();
let nextTry: ReturnType<typeof setTimeout> | undefined;
let pauseMs = SHORTEST_PAUSE_MS;
let hasAskedToLast = false;

const upgrade: OpenDBCallbacks<Schema>["upgrade"] = (opened, oldVersion, _, transaction) => {
  if (oldVersion < 1) {
    for (const name of ["files", "sessions", "graphs", "preferences"] as const)
      opened.createObjectStore(name);
  }
  if (oldVersion < 3) opened.createObjectStore("marks");
  if (oldVersion >= 2) return;
  // Version 1 kept one lesson, among the preferences.
  const [lessons, preferences] = [
    opened.createObjectStore("lessons"),
    transaction.objectStore("preferences"),
  ];
  void preferences.get("draft").then((draft) => {
    const first = draft as Pick<LessonRecord, "name" | "text" | "files"> | undefined;
    if (first) void lessons.put({ ...first, savedAt: Date.now(), writer: "" }, "first");
    void preferences.delete("draft");
  });
};

async function open(): Promise<Database> {
  // A newer version of the site is `blocking` when it waits to upgrade the storage.
  const opened = openDB<Schema>("hanoi", VERSION, { upgrade, blocking: disconnect, terminated: disconnect });
  const connected = opened.then((connection) => {
    if (database) connection.close();
    database ??= connection;
    if (!isSaving.value) tryAgain();
    return database;
  });
  const timeout = new Promise<never>((_, reject) => setTimeout(reject, PATIENCE_MS, new Error("No answer.")));
  return Promise.race([connected, timeout]);
}

function connect(): Promise<Database> {
  opening ??= open().finally(() => (opening = undefined));
  return opening;
}

function disconnect(): void {
  database?.close();
  database = undefined;
}

/** Gives `undefined` if the storage fails. A connection that has gone is replaced once, without a word. */
export async function attempt<T>(use: (database: Database) => Promise<T>): Promise<T | undefined> {
  for (const isLastTry of [!database, true]) {
    // No command waits for storage that is known to be failing.
    const connection = database ?? (isSaving.value ? await connect().catch(() => undefined) : undefined);
    try {
      if (connection) return await use(connection);
    } catch {
      if (database === connection) disconnect();
    }
    if (isLastTry) break;
  }
  if (isSaving.value) notify(NOT_SAVING);
  isSaving.value = false;
  nextTry ??= setTimeout(tryAgain, pauseMs);
  return undefined;
}

/** Does a job now and, until it says that it has succeeded, again later. A newer job with its name takes its place. */
export async function untilDone(name: string, job: () => Promise<boolean>): Promise<void> {
  unfinished.set(name, job);
  if ((await job()) && unfinished.get(name) === job) unfinished.delete(name);
}

/** For a job that has just failed. */
export function later(name: string, job: () => Promise<boolean>): void {
  unfinished.set(name, job);
}

export function write(name: string, use: (database: Database) => Promise<unknown>): Promise<void> {
  return untilDone(name, async () => Boolean(await attempt((opened) => use(opened).then(() => true))));
}

function tryAgain(): void {
  clearTimeout(nextTry);
  nextTry = undefined;
  retrying = retrying.then(finishAll).catch(() => undefined);
}

async function finishAll(): Promise<void> {
  if (isSaving.value) return;
  pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS);
  let isAllDone = Boolean(database ?? (await connect().catch(() => undefined)));
  for (const name of isAllDone ? [...unfinished.keys()] : []) {
    // One that fails, as a file too large for the room may, must not hold up the others.
    if (!database) await connect().catch(() => undefined);
    const job = unfinished.get(name);
    if (job && !(await job())) isAllDone = false;
    else if (unfinished.get(name) === job) unfinished.delete(name);
  }
  if (isAllDone && database) {
    [isSaving.value, pauseMs] = [true, SHORTEST_PAUSE_MS];
    withdraw(NOT_SAVING);
  } else nextTry ??= setTimeout(tryAgain, pauseMs);
}

/** For when there is work worth keeping, since some browsers put the question to the user. */
export function askToLast(): void {
  if (hasAskedToLast) return;
  hasAskedToLast = true;
  // Only a secure site has it.
  const asked = (navigator.storage as StorageManager | undefined)?.persist();
  void asked?.then((isGranted) => (isLasting.value = isGranted)).catch(() => undefined);
}
