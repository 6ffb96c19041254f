// Files on their way into the page and out of it.

import type { Bytes } from "../engine/types";
import { notify } from "./notices";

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

/** With all that is in any folder among them, each named by its path. It must be called during the drop. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<File[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry?.() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return [...files];
  return (await Promise.all(entries.map(filesIn))).flat();
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  const path = entry.fullPath.slice(1);
  try {
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, reject),
      );
      return [new File([file], path)];
    }
    // A folder is listed a part at a time.
    const [reader, found] = [(entry as FileSystemDirectoryEntry).createReader(), [] as File[]];
    for (;;) {
      const part = await new Promise<FileSystemEntry[]>((resolve, reject) =>
        reader.readEntries(resolve, reject),
      );
      if (part.length === 0) return found;
      found.push(...(await Promise.all(part.map(filesIn))).flat());
    }
  } catch {
    notify(`${path} cannot be read.`);
    return [];
  }
}

export function download(name: string, bytes: Bytes): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name.slice(name.lastIndexOf("/") + 1);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
