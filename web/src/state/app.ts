// The page as a whole: who is using it, and which screen is showing.

import { effect, signal } from "@preact/signals";

import { wordsFile } from "../engine/assets";
import type { Files } from "../engine/types";
import { follow, parseLink } from "./links";
import { Session } from "./session";
import {
  isSaving,
  loadFiles,
  loadSession,
  preference,
  setPreference,
  tidyUp,
  type Preferences,
} from "./store";
import { setTabValue, tabId, tabValue } from "./tab";

export type Screen = "play" | "course" | "teach";

export const screen = signal<Screen>("play");
export const session = signal<Session | undefined>(undefined);
/** While there is one, it fills the window. */
export const presentation = signal<Session | undefined>(undefined);
export const students = signal<string[]>([]);
export const theme = signal<Preferences["theme"]>("auto");

/** Where nothing can be stored, a student's work lasts as long as their session is kept here. */
const unsaved = new Map<string, Session>();

export function goTo(next: Screen): void {
  if (next !== screen.value) history.pushState(null, "", next === "play" ? bareAddress() : `#${next}`);
  screen.value = next;
}

function bareAddress(): string {
  return location.pathname + location.search;
}

export async function startApp(): Promise<void> {
  const [names, lastStudent, lastTheme] = await Promise.all([
    preference("students"),
    preference("student"),
    preference("theme"),
  ]);
  students.value = names ?? [];
  theme.value = lastTheme ?? "auto";
  followTheme();

  // A link's commands get a fresh game in a new tab, and so change nobody's.
  await openSession(
    tabValue("hanoi-1-student") ?? lastStudent ?? "",
    parseLink(location.hash)?.kind !== "run",
  );
  window.addEventListener("hashchange", () => void followAddress());
  window.addEventListener("online", fetchWords);
  window.addEventListener("focus", () => void session.value?.catchUp());
  for (const leaving of ["blur", "visibilitychange"]) {
    window.addEventListener(leaving, () => void session.value?.flushCode());
  }
  await followAddress();
}

async function followAddress(): Promise<void> {
  const link = parseLink(location.hash);
  screen.value = location.hash === "#course" ? "course" : location.hash === "#teach" ? "teach" : "play";
  if (!link || !session.value) return;
  // A reload must not follow it again.
  history.replaceState(null, "", bareAddress());
  await follow(link, session.value);
}

async function openSession(student: string, mayTakeUpAnotherTabs: boolean): Promise<void> {
  const left = session.value;
  await left?.flushCode();
  if (left && isSaving()) left.close();
  else if (left) unsaved.set(left.student ?? "", left);

  session.value = unsaved.get(student);
  setTabValue("hanoi-1-student", student);
  if (session.value) return;

  const [files, saved] = await Promise.all([
    loadFiles(student),
    loadSession(student, tabId, mayTakeUpAnotherTabs),
  ]);
  const opened = new Session(files, student);
  session.value = opened;
  await opened.begin(saved);
  if (!opened.view.value) throw new Error("The engine did not start.");
  fetchWords();
  void tidyUp(student);
}

/** A failure is told only to a command that needs the words. */
function fetchWords(): void {
  wordsFile.get().then(
    (words) => session.value?.supplyWords(words),
    () => undefined,
  );
}

/** The empty name is the guest's. */
export async function switchStudent(typed: string): Promise<void> {
  const name = typed.trim().replace(/\s+/g, " ");
  // Another tab may have added a name.
  const known = (await preference("students")) ?? students.value;
  const student =
    known.find((other) => other.localeCompare(name, "en", { sensitivity: "accent" }) === 0) ?? name;
  students.value = student && !known.includes(student) ? [...known, student] : known;
  await Promise.all([setPreference("students", students.value), setPreference("student", student)]);
  if (student !== session.value?.student) await openSession(student, true);
}

export function chooseTheme(chosen: Preferences["theme"]): void {
  theme.value = chosen;
  void setPreference("theme", chosen);
}

function followTheme(): void {
  const darkDevice = matchMedia("(prefers-color-scheme: dark)");
  const apply = (): void => {
    const devices = darkDevice.matches ? "dark" : "light";
    document.documentElement.dataset["theme"] = theme.value === "auto" ? devices : theme.value;
  };
  effect(apply);
  darkDevice.addEventListener("change", apply);
}

export async function present(lesson: string, files: Files, allowsPython: boolean): Promise<void> {
  const talk = new Session(new Map(files), undefined, allowsPython);
  presentation.value = talk;
  document.documentElement.classList.add("is-presenting");
  // Where it is refused, as on a phone, the talk still fills the window.
  document.documentElement.requestFullscreen?.().catch(() => undefined);
  await talk.begin();
  await talk.start({ job: "present", lesson }, null);
}

export function endPresentation(): void {
  presentation.value?.close();
  presentation.value = undefined;
  document.documentElement.classList.remove("is-presenting");
  if (document.fullscreenElement) void document.exitFullscreen();
}
