// What belongs to this tab, and outlasts a reload.

import { entropy } from "../engine/thread";

type Key = "hanoi-1-tab" | "hanoi-1-student" | "hanoi-1-lesson" | `hanoi-1-prompt ${string}`;

export function tabValue(key: Key): string | undefined {
  try {
    return sessionStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function setTabValue(key: Key, value: string): void {
  try {
    sessionStorage.setItem(key, value);
  } catch {
    // After a reload, the tab is then taken for a new one.
  }
}

export const tabId = tabValue("hanoi-1-tab") ?? String(entropy());
setTabValue("hanoi-1-tab", tabId);

/** A later one sorts after an earlier one. */
export function newId(): string {
  return `${Date.now()}-${entropy()}`;
}
