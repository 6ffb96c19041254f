// The large files. The first move needs the engine's first part. Its rest, the word graph and Python can come later.

import { signal, type Signal } from "@preact/signals";
import { XzReadableStream } from "xz-decompress";

import { joined } from "./parts";
import type { Bytes } from "./types";

async function fetchAsset(name: string, cache?: RequestCache): Promise<ReadableStream<Bytes>> {
  const inside = IS_ONE_FILE ? document.getElementById(name)?.textContent : undefined;
  const response = await fetch(inside ? `data:application/octet-stream;base64,${inside}` : name, { cache });
  if (!response.ok || !response.body) throw new Error(`${name} could not be fetched.`);
  return response.body;
}

/** `arrived` goes from 0 to nearly 1. */
async function download(
  name: string,
  length: number,
  arrived: Signal<number>,
  cache?: RequestCache,
): Promise<Bytes> {
  const reader = (await fetchAsset(name, cache)).getReader();
  const bytes = new Uint8Array(length);
  let filled = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    bytes.set(piece.value, filled);
    filled += piece.value.length;
    arrived.value = Math.min(filled / length, 0.99);
  }
  // A sign-in page on a school's network must not be kept in its place.
  if (filled !== length) throw new Error(`${name} did not arrive whole.`);
  return bytes;
}

export async function unpacked(packed: Bytes): Promise<Bytes> {
  return new Uint8Array(await new Response(new XzReadableStream(new Blob([packed]).stream())).arrayBuffer());
}

const PATIENCE_MS = 10_000;
/** The script's name changes with that of any file that it may ask for. */
const MAIN_SCRIPT = /src="(main-\w+\.js)"/;

/** The script of another version of the site, each time that the host is seen to have one. */
export const newVersion = signal<{ script: string } | undefined>(undefined);

/** Asks the host, for when a file could not be fetched: a new version takes the old one's files away. */
export async function isOutdated(): Promise<boolean> {
  if (IS_ONE_FILE) return false;
  try {
    const response = await fetch("index.html", {
      cache: "no-store",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const script = MAIN_SCRIPT.exec(await response.text())?.[1];
    if (!script || script === MAIN_SCRIPT.exec(document.head.innerHTML)?.[1]) return false;
    newVersion.value = { script };
    return true;
  } catch {
    return false;
  }
}

let first: Promise<{ module: WebAssembly.Module; wasm: Response }> | undefined;

/** It is unpacked and compiled as it arrives. */
function firstPart(): NonNullable<typeof first> {
  first ??= fetchAsset(ENGINE_FILE).then(async (packed) => {
    const [toCompile, toJoin] = new XzReadableStream(packed).tee();
    const headers = { "Content-Type": "application/wasm" };
    const module = await WebAssembly.compileStreaming(new Response(toCompile, { headers }));
    return { module, wasm: new Response(toJoin) };
  });
  return first;
}

/** The engine's first part, which traps where it needs the rest. Compiled once, so that a new worker starts at once. */
export async function engineModule(): Promise<WebAssembly.Module> {
  return (await firstPart()).module;
}

const LONGEST_PAUSE_MS = 10_000;

export const restOfEngine = {
  /** From 0 to 1, which is when the whole engine is ready. */
  arrived: signal(0),
  hasFailed: signal(false),
};

async function downloadRest(): Promise<Bytes> {
  const { arrived, hasFailed } = restOfEngine;
  for (let failures = 0; ; failures += 1) {
    try {
      // The browser may have stored what went wrong.
      return await unpacked(await download(REST_FILE, REST_BYTES, arrived, failures ? "reload" : "default"));
    } catch {
      arrived.value = 0;
      hasFailed.value = true;
      void isOutdated();
    }
    await new Promise((isDue) => setTimeout(isDue, Math.min(1000 * 2 ** failures, LONGEST_PAUSE_MS)));
  }
}

let whole: Promise<WebAssembly.Module> | undefined;

/** Fetches the rest of the engine, and goes on trying until it has it. */
export function wholeEngine(): Promise<WebAssembly.Module> {
  whole ??= Promise.all([firstPart(), downloadRest()]).then(async ([{ wasm }, rest]) => {
    const module = await WebAssembly.compile(joined(new Uint8Array(await wasm.arrayBuffer()), rest));
    restOfEngine.arrived.value = 1;
    return module;
  });
  return whole;
}

/** A file that is downloaded once, and kept on this device. */
export class KeptFile {
  /** How much of it is here, from 0 to 1. */
  readonly arrived = signal(0);
  private bytes: Promise<Bytes> | undefined;

  constructor(
    private readonly kind: string,
    private readonly title: string,
    private readonly name: string,
    private readonly length: number,
  ) {}

  /** Fails with a message for the student, and then the next call tries again. */
  get(): Promise<Bytes> {
    this.bytes ??= this.keptOrDownloaded().catch(async () => {
      this.bytes = undefined;
      this.arrived.value = 0;
      throw new Error(
        (await isOutdated())
          ? `${this.title} has moved, as there is a new version of hanoi. Press Reload, and try again.`
          : `${this.title} has not been downloaded yet, and cannot be reached. Connect once, and try again.`,
      );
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
    const bytes = kept
      ? new Uint8Array(await kept.arrayBuffer())
      : await download(this.name, this.length, this.arrived);
    if (cache && !kept) {
      for (const older of await cache.keys()) await cache.delete(older);
      await cache.put(this.name, new Response(bytes)).catch(() => undefined);
    }
    this.arrived.value = 1;
    return bytes;
  }
}

export const wordsFile = new KeptFile("words", "The word graph", WORDS_FILE, WORDS_BYTES);
export const pythonFile = new KeptFile("python", "Python", PYTHON_FILE, PYTHON_BYTES);
