// The commands so far, each with its reply.

import { signal } from "@preact/signals";

/** Older entries are dropped, so that a long session stays quick. */
const SHOWN_ENTRIES = 150;
const SHOWN_CHARACTERS = 250_000;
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
    this.entries.value = [...latestOf(earlier.slice(1 - SHOWN_ENTRIES), SHOWN_CHARACTERS), entry];
  }

  /** Adds to the last entry. */
  add({ html = "", lessonHtml = "", note = "", files = [] }: Partial<Entry>): void {
    const last = this.last;
    // The word graph arrives as an empty reply, which must not scroll the transcript.
    if (!last || !(html || lessonHtml || note || files.length > 0)) return;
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

  /** As much as is worth storing after every command. */
  recent(): Entry[] {
    return latestOf(this.entries.value, SAVED_CHARACTERS);
  }
}

/** The latest entries that fit in so many characters. */
function latestOf(entries: Entry[], characters: number): Entry[] {
  let room = characters;
  const tooEarly = entries.findLastIndex(
    (entry) => (room -= entry.html.length + entry.lessonHtml.length) <= 0,
  );
  return entries.slice(tooEarly + 1);
}
