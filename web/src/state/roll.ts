// The students of this device, as they are stored: adding one, and moving all that one has to another name.

import { attempt, write, type Database } from "./database";
import { ARRIVALS, isProgress } from "./drive";
import { keyAside, ownedBy } from "./store";
import { keepUnsent, readUnsent, unsentUnder } from "./unsent";

/** No name has one, so a removed student's work is kept under their name, this, and the time. */
const REMOVED = "\n";

export interface Roll {
  present: string[];
  /** Their keys. */
  removed: string[];
}

export function keyOfRemoved(name: string): string {
  return `${name}${REMOVED}${Date.now()}`;
}

export function nameOf(key: string): string {
  return key.split(REMOVED)[0] ?? key;
}

/** Anyone who has files is on it, even if a tab saved them after the name had gone. */
export function loadRoll(): Promise<Roll | undefined> {
  return attempt(async (opened) => {
    const listed = ((await opened.get("preferences", "students")) ?? []) as string[];
    const owners = (await opened.getAllKeys("files")).map(([student]) => student);
    const all = [...new Set([...listed, ...owners])].filter(Boolean);
    return {
      present: all.filter((key) => key === nameOf(key)),
      removed: all.filter((key) => key !== nameOf(key)),
    };
  });
}

export function enrol(name: string): Promise<void> {
  return write(`enrol ${name}`, (opened) => changeList(opened, (names) => [...new Set([...names, name])]));
}

async function changeList(opened: Database, change: (names: string[]) => string[]): Promise<void> {
  const { store, done } = opened.transaction("preferences", "readwrite");
  const put = store.get("students").then((names) => store.put(change((names ?? []) as string[]), "students"));
  await Promise.all([put, done]);
}

/** Nothing that `to` has already is replaced. With no `to`, it is all erased. Returns whether it was done. */
export async function moveWork(from: string, to?: string): Promise<boolean> {
  const isMoved = await attempt(async (opened) => {
    const transaction = opened.transaction(["files", "sessions"], "readwrite");
    const [files, sessions] = [transaction.objectStore("files"), transaction.objectStore("sessions")];
    const copyTo = async (owner: string): Promise<void> => {
      for (let file = await files.openCursor(ownedBy(from)); file; file = await file.continue()) {
        const name = isProgress(file.key[1]) ? `${ARRIVALS}${Date.now()}.json` : file.key[1];
        const isTaken = await files.getKey([owner, name]);
        await files.put(file.value, [
          owner,
          isTaken ? name.replace(/(\.[^./]*)?$/, `-${Date.now()}$1`) : name,
        ]);
      }
      for (let tab = await sessions.openCursor(ownedBy(from)); tab; tab = await tab.continue()) {
        const displaced = await sessions.get([owner, tab.key[1]]);
        if (displaced) await sessions.put(displaced, [owner, `${keyAside()} ${tab.key[1]}`]);
        await sessions.put(tab.value, [owner, tab.key[1]]);
      }
    };
    const move = async (): Promise<void> => {
      if (to !== undefined) await copyTo(to);
      await Promise.all([files.delete(ownedBy(from)), sessions.delete(ownedBy(from))]);
    };
    await Promise.all([move(), transaction.done]);
    await changeList(opened, (names) => [...new Set([...names, to ?? from])].filter((name) => name !== from));
    return true;
  });
  for (const key of isMoved ? unsentUnder([from]) : []) {
    if (to !== undefined) keepUnsent([to, ...key.slice(1)], readUnsent(key));
    keepUnsent(key);
  }
  return Boolean(isMoved);
}
