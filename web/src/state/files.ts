// Files on their way into the page and out of it.

import type { Bytes } from "../engine/types";
import { notify } from "./notices";
import type { Session } from "./session";

/** A tab would run out of memory before the engine could refuse a larger file. */
const LARGEST_READ = 260_000_000;

export interface NamedBytes {
  name: string;
  bytes: Bytes;
}

export const encode = (text: string): Bytes => new TextEncoder().encode(text);
export const decode = (bytes: Bytes): string => new TextDecoder().decode(bytes);

/** Leaves out, with a notice, any that cannot be read. */
export async function readAll(files: File[]): Promise<NamedBytes[]> {
  const read: NamedBytes[] = [];
  for (const file of files) {
    const buffer = file.size <= LARGEST_READ ? await file.arrayBuffer().catch(() => undefined) : undefined;
    if (buffer) read.push({ name: file.webkitRelativePath || file.name, bytes: new Uint8Array(buffer) });
    else
      notify(
        `${file.name} is ${file.size > LARGEST_READ ? "too large to open" : "not a file that can be read"}.`,
      );
  }
  return read;
}

export function download(name: string, bytes: Bytes): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name.slice(name.lastIndexOf("/") + 1);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Opens each file with the command that suits it. Files that come with a lesson are the lesson's own to open. */
export async function openFiles(session: Session, files: NamedBytes[]): Promise<void> {
  for (const { name, bytes } of files) await session.addFile(name, bytes);
  const kinds = await Promise.all(files.map(({ name }) => session.ask((api) => api.kindOf(name))));
  const lesson = files[kinds.indexOf("lesson")];
  if (lesson) return void (await session.sendWithNames([lesson.name], ([name]) => `learn ${name}`));

  for (const [index, { name: file }] of files.entries()) {
    const [typed = file] = (await session.ask((api) => api.quote([file]))) ?? [];
    const kind = kinds[index];
    if (kind === "hand_in") await session.start({ job: "restore", file }, `hanoi restore ${typed}`);
    else if (kind === "save") await session.send(`load ${typed}`);
    else if (kind === "python") await session.send(`python ${typed}`);
    // A script can do anything, so it waits at the prompt.
    else if (kind === "script") session.draft.value = `source ${typed}`;
    else await session.send(`graph load ${typed}`);
  }
}

/** Loads text that was pasted, as a file, since a line of it might say `end`. */
export async function openPastedGraph(session: Session, text: string): Promise<void> {
  await session.addFile("pasted.txt", encode(text));
  await session.send("graph load pasted.txt");
}
