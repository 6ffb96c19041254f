// What has been typed into the Python editor, until it is stored.

import { signal } from "@preact/signals";

import type { CodePane, Edit } from "../engine/types";
import { newId } from "./tab";
import { keepUnsent, readUnsent, unsentUnder, type UnsentKey } from "./unsent";

export function placeOf({ place }: Pick<CodePane, "place">): string {
  return JSON.stringify(place);
}

export class Typing {
  /** Those that the engine has yet to take, at most one for each place. */
  readonly edits = signal<Edit[]>([]);
  private readonly id = newId();
  /** What earlier visits left, and the engine has now taken. */
  private readonly recovered: UnsentKey[] = [];

  constructor(private readonly student?: string) {}

  /** What the editor should show. */
  textOf(code: CodePane): string {
    return this.editOf(code)?.text ?? code.source;
  }

  type(code: CodePane, text: string): void {
    const edit = { place: code.place, base: this.editOf(code)?.base ?? code.source, text };
    this.set(code, edit);
    // The copy must go on from the code that is stored, and the engine may be ahead of that.
    const key = this.keyOf(code);
    if (key) keepUnsent(key, { ...edit, base: readUnsent<Edit>(key)?.base ?? edit.base });
  }

  /** More may have been typed since. */
  noteSaved(saved: Edit): void {
    const now = this.editOf(saved);
    this.set(saved, now && now.text !== saved.text ? { ...now, base: saved.text } : undefined);
  }

  /** Says that all which the engine has taken is in the database. */
  noteStored(): void {
    if (this.student === undefined) return;
    for (const key of this.recovered.splice(0)) keepUnsent(key);
    for (const key of unsentUnder([this.student, "code", this.id])) {
      keepUnsent(
        key,
        this.edits.value.find((edit) => placeOf(edit) === key.at(-1)),
      );
    }
  }

  /** Gives `save` each edit that a reload, or a tab that has gone, left behind, oldest first. */
  async recover(save: (edit: Edit) => Promise<unknown>): Promise<void> {
    if (this.student === undefined) return;
    for (const key of unsentUnder([this.student, "code"]).filter(([, , id]) => id !== this.id)) {
      const edit = readUnsent<Edit>(key);
      if (edit) await save(edit);
      this.recovered.push(key);
    }
  }

  private keyOf(code: Pick<CodePane, "place">): UnsentKey | undefined {
    return this.student === undefined ? undefined : [this.student, "code", this.id, placeOf(code)];
  }

  private editOf(code: Pick<CodePane, "place">): Edit | undefined {
    return this.edits.value.find((edit) => placeOf(edit) === placeOf(code));
  }

  private set(code: Pick<CodePane, "place">, edit: Edit | undefined): void {
    const others = this.edits.value.filter((other) => placeOf(other) !== placeOf(code));
    this.edits.value = edit ? [...others, edit] : others;
  }
}
