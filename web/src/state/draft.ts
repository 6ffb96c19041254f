// The lessons that an instructor is writing, and the one that this tab has open.

import { signal } from "@preact/signals";

import type { Files } from "../engine/types";
import { untilDone } from "./database";
import { lessonAmong, lessonText, runJob } from "./instructor-tools";
import { decode, encode, type NamedBytes } from "./files";
import { importNotebook } from "./importing";
import { deleteLesson, loadLessons, saveLesson, type Draft } from "./lessons";
import { ask, notify } from "./notices";
import { newId, setTabValue, tabValue } from "./tab";

export type { Draft };

const BLANK = {
  name: "my-lesson.md",
  text: `---
id: my-lesson
---

# My lesson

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
/** All that are kept, which the open one is from its first change. */
export const lessons = signal<Draft[]>([]);

/** Also brings in what other tabs have written. */
export function loadDrafts(): Promise<void> {
  return untilDone("lessons", async () => {
    const [listed, open] = [lessons.value, draft.value];
    const stored = await loadLessons();
    // What was typed in the meantime is newer.
    const isUntouched = lessons.value === listed && draft.value === open;
    if (stored && isUntouched) lessons.value = stored;
    const wanted = lessons.value.find(({ id }) => id === (open?.id ?? tabValue("hanoi-1-lesson")));
    if (!draft.value) openDraft(wanted ?? lessons.value[0] ?? blank());
    else if (wanted && isUntouched && wanted.savedAt !== open?.savedAt) draft.value = wanted;
    return stored !== undefined;
  });
}

export function openDraft(lesson: Draft): void {
  draft.value = lesson;
  setTabValue("hanoi-1-lesson", lesson.id);
}

export function changeDraft(change: Partial<Draft>): void {
  const changed = { ...(draft.value ?? blank()), ...change };
  draft.value = changed;
  lessons.value = [changed, ...lessons.value.filter(({ id }) => id !== changed.id)];
  void saveLesson(changed, () => {
    notify(`Another tab has changed ${fileOf(changed)} too. Both versions are under Your lessons.`);
    void loadDrafts();
  });
}

export async function removeDraft(lesson: Draft): Promise<void> {
  const text = `${fileOf(lesson)} will be gone from this browser for good. Download it first if you want a copy.`;
  if ((await ask("Delete this lesson?", text, "Delete it")) !== 0) return;
  lessons.value = lessons.value.filter(({ id }) => id !== lesson.id);
  if (draft.value?.id === lesson.id) openDraft(lessons.value[0] ?? blank());
  await deleteLesson(lesson.id);
}

function fresh({ name, text }: Pick<Draft, "name" | "text">, files: Files = new Map()): Draft {
  return { id: newId(), name, text, files, savedAt: 0 };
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

/** `id` names a built-in lesson to copy. */
export async function startDraft(id?: string): Promise<void> {
  const read = id === undefined ? BLANK : await lessonText(id, new Map());
  if (read && "text" in read) openNew(id ? `${id}.md` : BLANK.name, withOwnId(read.text));
}

function blank(): Draft {
  return fresh({ name: BLANK.name, text: withOwnId(BLANK.text) });
}

/** Lessons that begin as the same text must not share their students' progress. */
function withOwnId(text: string): string {
  const tag = Math.floor(Math.random() * 0x1000000);
  return text.replace(/^id: .*/m, (line) => `${line}-${tag.toString(16).padStart(6, "0")}`);
}

/** Opens a lesson of its own, under a name that no other has. */
export function openNew(first: string, text: string, files?: Files): void {
  let name = first;
  for (let copy = 2; lessons.value.some((other) => fileOf(other) === name); copy += 1) {
    name = first.replace(/\.md$/, `-${copy}.md`);
  }
  openDraft(fresh({ name, text }, files));
}

/** A lesson among the files, or else a notebook, joins the list and is opened. The others are its graphs and images. */
export async function openInDraft(opened: NamedBytes[]): Promise<void> {
  const all: Files = new Map(opened.map(({ name, bytes }) => [name, bytes]));
  const path = await lessonAmong(all);
  const folder = folderOf(path ?? [...all.keys()].find(isNotebook) ?? "");
  const [files, name] = [inside(folder, all), path?.slice(folder.length)];
  const notebooks = [...files.keys()].filter(isNotebook);
  if (name === undefined && notebooks.length > 0) return importLab(notebooks, files);
  if (name === undefined) return changeDraft({ files: new Map([...(draft.value?.files ?? []), ...files]) });

  const read = await lessonText(name, files);
  if (read && "problem" in read) notify(read.problem);
  files.delete(name);
  if (!read || !("text" in read)) return;
  const same = lessons.value.find((other) => other.name === name && other.text === read.text);
  openDraft(same ?? fresh({ name, text: read.text }));
  changeDraft({ files: new Map([...(same?.files ?? []), ...files]) });
}

function isNotebook(name: string): boolean {
  return /\.ipynb$/i.test(name);
}

/** With its slash. */
function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** A lesson names its files from its own folder. */
function inside(folder: string, files: Files): Files {
  return new Map(
    [...files].map(([path, bytes]) => [path.startsWith(folder) ? path.slice(folder.length) : path, bytes]),
  );
}

async function importLab(notebooks: string[], files: Files): Promise<void> {
  const imported = await importNotebook(notebooks, files);
  if (!imported) return;
  openNew(imported.name, imported.text, imported.images);
  changeDraft({});
}

export async function updateOutputs(lesson: Draft): Promise<void> {
  const file = fileOf(lesson);
  const reply = await runJob({ job: "check", lessons: [file], strict: false, update: true }, filesOf(lesson));
  const rewritten = reply?.changed.get(file);
  // What was typed in the meantime wins.
  if (rewritten && draft.value?.text === lesson.text) changeDraft({ text: decode(rewritten) });
}
