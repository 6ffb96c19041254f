// Who is working in this tab.

import { signal } from "@preact/signals";

import { wholeEngine, wordsFile } from "../engine/assets";
import type { Bytes } from "../engine/types";
import { isSaving, later } from "./database";
import { ask, notify } from "./notices";
import { enrol, keyOfRemoved, loadRoll, moveWork, nameOf, type Roll } from "./roll";
import { Session } from "./session";
import { loadStudent, setPreference, tidyUp } from "./store";
import { setTabValue, tabId } from "./tab";

export const GUEST = "";

export const session = signal<Session | undefined>(undefined);
export const roll = signal<Roll>({ present: [], removed: [] });

/** While nothing can be stored, a student's work lasts as long as their session is kept here. */
const unsaved = new Map<string, Session>();

/** A tab whose student has gone would otherwise store their work again, under the name that they had. */
const otherTabs = new BroadcastChannel("hanoi-students");
otherTabs.addEventListener("message", ({ data: [from, next] }: MessageEvent<[string, string]>) => {
  void refreshRoll();
  if (session.value?.student === from) void openSession(next, true);
});

export async function refreshRoll(): Promise<void> {
  roll.value = (await loadRoll()) ?? roll.value;
}

export async function openSession(student: string, mayTakeUpAnotherTabs: boolean): Promise<void> {
  const left = session.value;
  await left?.flushCode();
  if (left && isSaving.value) left.close();
  else if (left) unsaved.set(left.student ?? GUEST, left);

  session.value = unsaved.get(student);
  unsaved.delete(student);
  setTabValue("hanoi-1-student", student);
  if (session.value) return;

  const stored = await loadStudent(student, tabId, mayTakeUpAnotherTabs);
  const opened = new Session(stored?.files ?? new Map<string, Bytes>(), student);
  session.value = opened;
  if (!stored) {
    later(`load ${student}`, async () => {
      const late = await loadStudent(student, tabId, mayTakeUpAnotherTabs);
      return late !== undefined && opened.takeInLate(late);
    });
  }
  await opened.begin(stored);
  if (!opened.view.value) throw new Error("The engine did not start.");
  fetchWords();
  void tidyUp(student);
}

/** A failure is told only to a command that needs the words. The rest of the engine is more urgent. */
export function fetchWords(): void {
  wholeEngine()
    .then(() => wordsFile.get())
    .then(
      (words) => session.value?.supplyWords(words),
      () => undefined,
    );
}

/** As the roll spells it, if it is there. Another tab may have added it. */
async function spelled(typed: string): Promise<string> {
  const name = typed.trim().replace(/\s+/g, " ");
  await refreshRoll();
  const isSame = (other: string): boolean => other.localeCompare(name, "en", { sensitivity: "accent" }) === 0;
  return roll.value.present.find(isSame) ?? name;
}

export async function switchStudent(typed: string): Promise<void> {
  const student = await spelled(typed);
  if (student !== GUEST && !roll.value.present.includes(student)) {
    roll.value = { ...roll.value, present: [...roll.value.present, student] };
    await enrol(student);
  }
  await setPreference("student", student);
  if (student !== session.value?.student) await openSession(student, true);
}

/** For the next student at a shared device, who has come for the same teacher's lesson. */
export async function handOverTo(typed: string): Promise<void> {
  const left = session.value;
  const { lesson, teachers_lessons: kept = [] } = left?.view.value?.snapshot ?? {};
  const name = kept.find(({ id }) => id === lesson?.id)?.name;
  const bytes = lesson?.kept_in && left?.drive.files.get(lesson.kept_in);
  await switchStudent(typed);
  const next = session.value;
  if (!next || next === left || !name || !bytes || !lesson.kept_in) return;
  await next.addFile(lesson.kept_in, bytes);
  await next.sendWithNames([name], ([typed]) => `learn ${typed}`);
}

/** Moves all the present student's work, and goes on as `next`. */
async function leaveFor(to: string, next: string): Promise<void> {
  const left = session.value;
  if (left?.student === undefined || left.student === to) return;
  await left.finish();
  if (!isSaving.value) return notify("Work cannot be moved while this browser is not saving it.");
  left.close();
  session.value = undefined;
  const isMoved = await moveWork(left.student, to);
  if (isMoved) otherTabs.postMessage([left.student, next]);
  await switchStudent(isMoved ? next : left.student);
}

export async function takeGuestsWork(typed: string): Promise<void> {
  const student = await spelled(typed);
  if (session.value?.student === GUEST) await leaveFor(student, student);
}

export async function renameStudent(typed: string): Promise<void> {
  const known = await spelled(typed);
  // Their own name may be spelled anew.
  const name = known === session.value?.student ? typed.trim().replace(/\s+/g, " ") : known;
  if (roll.value.present.includes(name) && name !== session.value?.student) return notifyTaken(name);
  await leaveFor(name, name);
}

function notifyTaken(name: string): void {
  notify(`There is a student called ${name} here already.`);
}

export async function removeStudent(): Promise<void> {
  const name = session.value?.student;
  if (!name) return;
  await leaveFor(keyOfRemoved(name), GUEST);
  if (!roll.value.present.includes(name))
    notify(`${name} is removed, and can be brought back in the settings.`);
}

export async function bringBack(key: string): Promise<void> {
  const name = await spelled(nameOf(key));
  if (roll.value.present.includes(name)) return notifyTaken(name);
  if (await moveWork(key, name)) await switchStudent(name);
}

export async function erase(key: string): Promise<void> {
  const text = `All the work of ${nameOf(key)} on this device will be gone for good.`;
  if ((await ask("Erase this work?", text, "Erase it")) === 0) await moveWork(key);
  await refreshRoll();
}
