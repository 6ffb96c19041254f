// The page as a whole: how it starts, and which screen is showing.

import { effect, signal } from "@preact/signals";

import type { Files } from "../engine/types";
import { ignoreDoubleTaps } from "./answering";
import { later, type Preferences } from "./database";
import { follow, parseLink } from "./links";
import { notify } from "./notices";
import { loadRoll } from "./roll";
import { Session } from "./session";
import { loadPreferences, setPreference } from "./store";
import { fetchWords, GUEST, openSession, session, takeGuestsWork } from "./students";
import { tabValue } from "./tab";
import { followViewport } from "./viewport";

export type Screen = "play" | "course" | "teach";

export const screen = signal<Screen>("play");
/** While there is one, it fills the window. */
export const presentation = signal<Session | undefined>(undefined);
/** An instructor's go at their own lesson. It takes the student's place on the screen "play", and stores nothing. */
export const trial = signal<Session | undefined>(undefined);
export const theme = signal<Preferences["theme"]>("auto");

export function goTo(next: Screen): void {
  if (next !== screen.value) history.pushState(null, "", next === "play" ? bareAddress() : `#${next}`);
  if (next !== "play") endTrial();
  screen.value = next;
}

function bareAddress(): string {
  return location.pathname + location.search;
}

export async function startApp(): Promise<void> {
  const preferences = await loadPreferences();
  const tabsStudent = await studentOfTab();
  theme.value = preferences?.theme ?? "auto";
  followTheme();
  followViewport();
  ignoreDoubleTaps();

  // A link's commands get a fresh game in a new tab, and so change nobody's.
  const mayTakeUpAnotherTabs = parseLink(location.hash)?.kind !== "run";
  const opened = openSession(tabsStudent ?? preferences?.student ?? GUEST, mayTakeUpAnotherTabs);
  if (!preferences)
    later("preferences", () => opened.then(() => takeLatePreferences(tabsStudent === undefined)));
  await opened;
  window.addEventListener("hashchange", () => void followAddress());
  window.addEventListener("online", fetchWords);
  window.addEventListener("focus", () => void session.value?.catchUp());
  for (const leaving of ["blur", "visibilitychange"]) {
    window.addEventListener(leaving, () => void session.value?.flushCode());
  }
  await followAddress();
}

/** Another tab may have renamed or removed them while this one was away. */
async function studentOfTab(): Promise<string | undefined> {
  const student = tabValue("hanoi-1-student");
  const hasGone = student && (await loadRoll())?.present.includes(student) === false;
  return hasGone ? undefined : student;
}

async function followAddress(): Promise<void> {
  const link = parseLink(location.hash);
  endTrial();
  screen.value = location.hash === "#course" ? "course" : location.hash === "#teach" ? "teach" : "play";
  if (!link || !session.value) return;
  // A reload must not follow it again.
  history.replaceState(null, "", bareAddress());
  await follow(link, session.value);
}

/** A tab that began as the guest's only for want of them goes to the last student. If it has been used, it asks. */
async function takeLatePreferences(isNewTab: boolean): Promise<boolean> {
  const preferences = await loadPreferences();
  theme.value = preferences?.theme ?? theme.value;
  const [student, guest] = [preferences?.student, session.value];
  if (!student || !isNewTab || guest?.student !== GUEST) return preferences !== undefined;
  const claim = { label: `I am ${student}`, run: () => void takeGuestsWork(student) };
  if (guest.isUsed) notify(`This tab's work is under Guest, and ${student} was here last.`, claim);
  else await openSession(student, true);
  return true;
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

export async function tryLesson(lesson: string, files: Files): Promise<void> {
  const fresh = new Session(new Map(files));
  trial.value = fresh;
  goTo("play");
  void fresh.begin();
  await fresh.start({ job: "learn", lesson }, null);
}

export function endTrial(): void {
  trial.value?.close();
  trial.value = undefined;
}

export async function present(lesson: string, files: Files): Promise<void> {
  const talk = new Session(new Map(files));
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
