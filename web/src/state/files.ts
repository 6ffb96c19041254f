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

export function download(name: string, bytes: Bytes): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name.slice(name.lastIndexOf("/") + 1);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
