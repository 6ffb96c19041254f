// The two large files: the engine, which the first move needs, and the word graph, which can come later.

import { signal } from "@preact/signals";

import type { Bytes } from "./types";

const WORDS_CACHE = `hanoi-words ${new URL(".", location.href).href}`;

async function fetchAsset(name: string): Promise<ReadableStream<Bytes>> {
  const inside = IS_ONE_FILE ? document.getElementById(name)?.textContent : undefined;
  const response = await fetch(inside ? `data:application/octet-stream;base64,${inside}` : name);
  if (!response.ok || !response.body) throw new Error(`${name} could not be fetched.`);
  return response.body;
}

let engine: Promise<WebAssembly.Module> | undefined;

/** Compiled once, so that a new worker starts at once. The file is gzipped, since not every host would do that. */
export function engineModule(): Promise<WebAssembly.Module> {
  engine ??= fetchAsset(ENGINE_FILE).then((packed) => {
    const wasm = packed.pipeThrough(new DecompressionStream("gzip"));
    return WebAssembly.compileStreaming(
      new Response(wasm, { headers: { "Content-Type": "application/wasm" } }),
    );
  });
  return engine;
}

/** How much of the word graph has arrived, from 0 to 1. */
export const wordsArrived = signal(0);

let words: Promise<Bytes> | undefined;

/** After a failure, the next call tries again. */
export function wordGraph(): Promise<Bytes> {
  words ??= keptOrDownloaded().catch((error: unknown) => {
    words = undefined;
    throw error;
  });
  return words;
}

/** Without one, the words are simply fetched on every visit. */
async function openCache(): Promise<Cache | undefined> {
  try {
    return IS_ONE_FILE ? undefined : await caches.open(WORDS_CACHE);
  } catch {
    return undefined;
  }
}

async function keptOrDownloaded(): Promise<Bytes> {
  const cache = await openCache();
  const kept = await cache?.match(WORDS_FILE);
  const bytes = kept ? new Uint8Array(await kept.arrayBuffer()) : await download();
  if (cache && !kept) {
    for (const older of await cache.keys()) await cache.delete(older);
    await cache.put(WORDS_FILE, new Response(bytes)).catch(() => undefined);
  }
  wordsArrived.value = 1;
  return bytes;
}

async function download(): Promise<Bytes> {
  const reader = (await fetchAsset(WORDS_FILE)).getReader();
  const bytes = new Uint8Array(WORDS_BYTES);
  let length = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    bytes.set(piece.value, length);
    length += piece.value.length;
    wordsArrived.value = Math.min(length / WORDS_BYTES, 0.99);
  }
  // A sign-in page on a school's network must not be kept as the word graph.
  if (length !== WORDS_BYTES) throw new Error("The word graph did not arrive whole.");
  return bytes;
}
