// The large files: the engine, which the first move needs, and the word graph and Python, which can come later.

import { signal } from "@preact/signals";
import { XzReadableStream } from "xz-decompress";

import type { Bytes } from "./types";

async function fetchAsset(name: string): Promise<ReadableStream<Bytes>> {
  const inside = IS_ONE_FILE ? document.getElementById(name)?.textContent : undefined;
  const response = await fetch(inside ? `data:application/octet-stream;base64,${inside}` : name);
  if (!response.ok || !response.body) throw new Error(`${name} could not be fetched.`);
  return response.body;
}

let engine: Promise<WebAssembly.Module> | undefined;

/** Compiled once, so that a new worker starts at once. It is unpacked and compiled as it arrives. */
export function engineModule(): Promise<WebAssembly.Module> {
  engine ??= fetchAsset(ENGINE_FILE).then((packed) => {
    const wasm = new XzReadableStream(packed);
    return WebAssembly.compileStreaming(
      new Response(wasm, { headers: { "Content-Type": "application/wasm" } }),
    );
  });
  return engine;
}

/** A file that is downloaded once, and kept on this device. */
export class KeptFile {
  /** How much of it is here, from 0 to 1. */
  readonly arrived = signal(0);
  private bytes: Promise<Bytes> | undefined;

  constructor(
    private readonly kind: string,
    private readonly name: string,
    private readonly length: number,
  ) {}

  /** After a failure, the next call tries again. */
  get(): Promise<Bytes> {
    this.bytes ??= this.keptOrDownloaded().catch((error: unknown) => {
      this.bytes = undefined;
      this.arrived.value = 0;
      throw error;
    });
    return this.bytes;
  }

  /** Finds out whether an earlier visit has kept it. */
  async look(): Promise<void> {
    if (await (await this.openCache())?.match(this.name)) this.arrived.value = 1;
  }

  /** Without one, the file is simply fetched on every visit. */
  private async openCache(): Promise<Cache | undefined> {
    try {
      return IS_ONE_FILE
        ? undefined
        : await caches.open(`hanoi-${this.kind} ${new URL(".", location.href).href}`);
    } catch {
      return undefined;
    }
  }

  private async keptOrDownloaded(): Promise<Bytes> {
    const cache = await this.openCache();
    const kept = await cache?.match(this.name);
    const bytes = kept ? new Uint8Array(await kept.arrayBuffer()) : await this.download();
    if (cache && !kept) {
      for (const older of await cache.keys()) await cache.delete(older);
      await cache.put(this.name, new Response(bytes)).catch(() => undefined);
    }
    this.arrived.value = 1;
    return bytes;
  }

  private async download(): Promise<Bytes> {
    const reader = (await fetchAsset(this.name)).getReader();
    const bytes = new Uint8Array(this.length);
    let length = 0;
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      bytes.set(piece.value, length);
      length += piece.value.length;
      this.arrived.value = Math.min(length / this.length, 0.99);
    }
    // A sign-in page on a school's network must not be kept in its place.
    if (length !== this.length) throw new Error(`${this.name} did not arrive whole.`);
    return bytes;
  }
}

export const wordsFile = new KeptFile("words", WORDS_FILE, WORDS_BYTES);
export const pythonFile = new KeptFile("python", PYTHON_FILE, PYTHON_BYTES);
