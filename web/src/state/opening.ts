// Opening a file that has been dropped, pasted or chosen.

import { encode, type NamedBytes } from "./files";
import { ask } from "./notices";
import type { Session } from "./session";
import { session as present, switchStudent } from "./students";

/** Opens each file with the command that suits it. Files that come with a lesson are the lesson's own to open. */
export async function openFiles(session: Session, files: NamedBytes[]): Promise<void> {
  for (const { name, bytes } of files) await session.addFile(name, bytes);
  const kinds = await Promise.all(files.map(({ name }) => session.ask("kind_of", name)));
  const names = files.map(({ name }) => name);
  const lesson = (await session.ask("lesson_among", names)) ?? names[kinds.indexOf("zip")];
  if (lesson) return void (await session.sendWithNames([lesson], ([name]) => `learn ${name}`));

  for (const [index, file] of files.entries()) {
    const [typed = file.name] = (await session.ask("quote", [file.name])) ?? [];
    const kind = kinds[index];
    if (kind === "hand_in") await restore(session, file, `hanoi restore ${typed}`);
    else if (kind === "save") await session.send(`load ${typed}`);
    else if (kind === "python") await session.send(`python ${typed}`);
    // A script can do anything, so it waits at the prompt.
    else if (kind === "script") session.draft.value = `source ${typed}`;
    else await session.send(`graph load ${typed}`);
  }
}

async function restore(session: Session, { name: file, bytes }: NamedBytes, command: string): Promise<void> {
  await session.catchUp();
  const doubt = await session.ask("doubt_about", file);
  if (!doubt) return void (await session.start({ job: "restore", file, yes: false }, command));

  const choices = [`Keep it apart, as ${doubt.student}`, "Both are mine: put them together"];
  const choice = await ask("Whose work is this?", doubt.reason, ...choices);
  if (choice === 1) await session.start({ job: "restore", file, yes: true }, `${command} --yes`);
  if (choice !== 0) return;
  await switchStudent(doubt.student);
  await present.value?.addFile(file, bytes);
  await present.value?.start({ job: "restore", file, yes: false }, command);
}

/** Loads text that was pasted, as a file, since a line of it might say `end`. */
export async function openPastedGraph(session: Session, text: string): Promise<void> {
  await session.addFile("pasted.txt", encode(text));
  const isLesson = (await session.ask("kind_of", "pasted.txt")) === "lesson";
  await session.send(isLesson ? "learn pasted.txt" : "graph load pasted.txt");
}
