// The lesson that an instructor is writing, with the files that came with it.

import { signal } from "@preact/signals";

import type { Files } from "../engine/types";
import { kindsOf, lessonText, runJob } from "./desk";
import { decode, encode, type NamedBytes } from "./files";
import { notify } from "./notices";
import { preference, setPreference, type Preferences } from "./store";

export type Draft = Preferences["draft"];

const BLANK: Draft = {
  name: "my-lesson.md",
  files: new Map(),
  text: `# My lesson

Write prose in Markdown. A \`hanoi\` block runs, and shows what it prints.

\`\`\`hanoi
new 2
move 0 1
\`\`\`

A \`task\` block stops the student, and judges their answer.

\`\`\`task
id: three-disks
ask: Move all three disks to peg 2 in seven moves.
setup: new 3
goal: solved in 7
hint: Where must the two small disks wait?
solution: auto
\`\`\`
`,
};

export const draft = signal<Draft | undefined>(undefined);

/** Whether the instructor has said that this draft's Python may run. */
export const allowsPython = signal(false);

export async function loadDraft(): Promise<void> {
  const stored = await preference("draft");
  draft.value ??= stored ?? BLANK;
}

export function changeDraft(change: Partial<Draft>): void {
  draft.value = { ...(draft.value ?? BLANK), ...change };
  void setPreference("draft", draft.value);
}

/** Whatever is typed as its name, the engine must take it for a lesson. */
export function fileOf({ name }: Draft): string {
  return `${
    name
      .trim()
      .replace(/\.md$/i, "")
      .replace(/[/\\:]/g, "-") || "lesson"
  }.md`;
}

export function filesOf(lesson: Draft): Files {
  return new Map(lesson.files).set(fileOf(lesson), encode(lesson.text));
}

/** The one before can be brought back, since this browser may hold the only copy of it. */
function replaceDraft(next: Draft): void {
  const before = draft.value;
  allowsPython.value = false;
  changeDraft(next);
  if (!before || before.text === next.text || before.text === BLANK.text) return;
  notify(`${fileOf(next)} has taken the place of ${fileOf(before)}.`, {
    label: "Bring it back",
    run: () => replaceDraft(before),
  });
}

/** `id` names a built-in lesson to copy. */
export async function startDraft(id?: string): Promise<void> {
  const read = id === undefined ? BLANK : await lessonText(id, new Map());
  if (read && "text" in read)
    replaceDraft({ name: id ? `${id}.md` : BLANK.name, text: read.text, files: new Map() });
}

/** A lesson among the files becomes the draft. The others are its graphs and images. */
export async function openInDraft(opened: NamedBytes[]): Promise<void> {
  const files: Files = new Map(opened.map(({ name, bytes }) => [name, bytes]));
  const name = [...files.keys()][(await kindsOf(files)).indexOf("lesson")];
  if (name === undefined) return changeDraft({ files: new Map([...(draft.value?.files ?? []), ...files]) });

  const read = await lessonText(name, files);
  if (read && "problem" in read) notify(read.problem);
  files.delete(name);
  if (read && "text" in read) replaceDraft({ name, text: read.text, files });
}

export async function updateOutputs(lesson: Draft): Promise<void> {
  const file = fileOf(lesson);
  const reply = await runJob(
    { job: "check", lessons: [file], strict: false, update: true },
    filesOf(lesson),
    { allowsPython: allowsPython.value },
  );
  const rewritten = reply?.changed.get(file);
  // What was typed in the meantime wins.
  if (rewritten && draft.value?.text === lesson.text) changeDraft({ text: decode(rewritten) });
}
