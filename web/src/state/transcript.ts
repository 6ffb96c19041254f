// The commands so far, each with its reply.

import { signal } from "@preact/signals";

/** Older entries are dropped, so that a long session stays quick. */
const SHOWN_ENTRIES = 150;
const SAVED_CHARACTERS = 150_000;

export interface Entry {
  id: number;
  /** As it was typed, or as it could have been. */
  command: string | null;
  /** From the engine, which escapes it. */
  html: string;
  lessonHtml: string;
  /** Plain text from the page. */
  note: string;
  /** The files that it wrote, to be downloaded. */
  files: string[];
}

export class Transcript {
  readonly entries = signal<Entry[]>([]);

  get last(): Entry | undefined {
    return this.entries.value.at(-1);
  }

  begin(command: string | null, replacesLast = false): void {
    const entry = { id: (this.last?.id ?? 0) + 1, command, html: "", lessonHtml: "", note: "", files: [] };
    const earlier = replacesLast ? this.entries.value.slice(0, -1) : this.entries.value;
    this.entries.value = [...earlier.slice(1 - SHOWN_ENTRIES), entry];
  }

  /** Adds to the last entry. */
  add({ html = "", lessonHtml = "", note = "", files = [] }: Partial<Entry>): void {
    const last = this.last;
    if (!last) return;
    const grown = {
      ...last,
      html: last.html + html,
      lessonHtml: last.lessonHtml + lessonHtml,
      note: note || last.note,
      files: [...last.files, ...files],
    };
    this.entries.value = [...this.entries.value.slice(0, -1), grown];
  }

  /** Adds an entry that is only the page's own words. */
  remark(note: string): void {
    this.begin(null);
    this.add({ note });
  }

  keepOnlyLast(): void {
    this.entries.value = this.entries.value.slice(-1);
  }

  /** The latest entries, as many as are worth storing after every command. The last text of a lesson is among them. */
  recent(): Entry[] {
    const entries = this.entries.value;
    const lessonText = entries.findLast((entry) => entry.lessonHtml);
    const recent: Entry[] = [];
    let room = SAVED_CHARACTERS;
    for (const entry of [...entries].reverse()) {
      room -= entry.html.length + entry.lessonHtml.length;
      if (room > 0 || entry === lessonText) recent.unshift(entry);
    }
    return recent;
  }
}
