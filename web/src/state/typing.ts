// What has been typed into the Python editor, until the engine has it.

import { signal } from "@preact/signals";

import type { CodeScene, Edit } from "../engine/types";
import { tabId } from "./tab";
import { keepUnsent, readUnsent, unsentUnder, type UnsentKey } from "./unsent";

export function placeOf({ place }: Pick<CodeScene, "place">): string {
  return JSON.stringify(place);
}

export class Typing {
  /** At most one for each place. */
  readonly edits = signal<Edit[]>([]);

  constructor(private readonly student?: string) {}

  /** What the editor should show. */
  textOf(code: CodeScene): string {
    return this.editOf(code)?.text ?? code.source;
  }

  type(code: CodeScene, text: string): void {
    this.set(code, { place: code.place, base: this.editOf(code)?.base ?? code.source, text });
  }

  /** More may have been typed since. */
  noteSaved(saved: Edit): void {
    const now = this.editOf(saved);
    this.set(saved, now && now.text !== saved.text ? { ...now, base: saved.text } : undefined);
  }

  /** Gives each edit that a reload, or a tab that has gone, left behind. It is forgotten once `save` has it. */
  async recover(save: (edit: Edit) => Promise<unknown>): Promise<void> {
    if (this.student === undefined) return;
    for (const key of unsentUnder([this.student, "code"])) {
      const edit = readUnsent<Edit>(key);
      if (edit) await save(edit);
      keepUnsent(key);
    }
  }

  private editOf(code: Pick<CodeScene, "place">): Edit | undefined {
    return this.edits.value.find((edit) => placeOf(edit) === placeOf(code));
  }

  private set(code: Pick<CodeScene, "place">, edit: Edit | undefined): void {
    const others = this.edits.value.filter((other) => placeOf(other) !== placeOf(code));
    this.edits.value = edit ? [...others, edit] : others;
    const key: UnsentKey = [this.student ?? null, "code", tabId, placeOf(code)];
    if (this.student !== undefined) keepUnsent(key, edit);
  }
}
