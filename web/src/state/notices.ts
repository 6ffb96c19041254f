// Messages from the page itself, and not from a command.

import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  action?: { label: string; run: () => void };
}

export const notices = signal<Notice[]>([]);

export function notify(text: string, action?: Notice["action"]): void {
  notices.value = [...notices.value.filter((notice) => notice.text !== text), { text, action }].slice(-3);
}

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}
