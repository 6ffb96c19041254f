// What the part of an address after # can ask for. It may come from anyone.

import type { Bytes } from "../engine/types";
import { encode, type NamedBytes } from "./files";
import { notify } from "./notices";
import type { Session } from "./session";

/** Marks a link that carries its lesson, with the version of that format. No relative address can begin so. */
const CARRIED = "gz1:";
const LARGEST_LESSON = 2_000_000;
const LONGEST_COMMANDS = 5_000;

export interface Link {
  kind: "learn" | "lesson" | "run";
  value: string;
}

export function parseLink(hash: string): Link | undefined {
  const [, kind, value] = /^#(learn|lesson|run)=(.*)$/s.exec(hash) ?? [];
  return kind && value ? { kind: kind as Link["kind"], value } : undefined;
}

export async function linkCarrying(name: string, text: string): Promise<string> {
  const zipped = await readWithinLimit(
    new Blob([encode(text)]).stream().pipeThrough(new CompressionStream("gzip")),
  );
  const base64 = btoa(Array.from(zipped, (byte) => String.fromCharCode(byte)).join(""));
  const payload = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${location.href.split("#")[0]}#lesson=${CARRIED}${encodeURIComponent(name)}:${payload}`;
}

export async function follow({ kind, value }: Link, session: Session): Promise<void> {
  if (kind === "run") return run(decoded(value).slice(0, LONGEST_COMMANDS), session);
  if (kind === "learn") return learn(decoded(value), session);
  try {
    const { name, bytes } = value.startsWith(CARRIED) ? await carried(value) : await fetched(decoded(value));
    // In a folder of its own, it can take the place of no other file. It keeps its name, which may be its id.
    const path = `shared/${name.replace(/[/\\\p{Cc}]/gu, "_")}`;
    await session.addFile(path, bytes);
    const [typed = path] = (await session.ask("quote", [path])) ?? [];
    await session.start({ job: "learn", lesson: path }, `learn ${typed}`);
  } catch (error) {
    notify(`The lesson in this link cannot be opened. ${error instanceof Refusal ? error.message : ""}`);
  }
}

class Refusal extends Error {}

/** A link typed by hand may have a bare %. */
function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text.replaceAll("%20", " ");
  }
}

async function learn(name: string, session: Session): Promise<void> {
  if (/^[\w-]+$/.test(name)) await session.send(`learn ${name}`);
  else notify("This link names no built-in lesson. Course lists them.");
}

async function run(commands: string, session: Session): Promise<void> {
  const lines = commands.split("\n");
  for (const [index, line] of lines.entries()) {
    const [harmless, rest] = (await session.ask("split_harmless", line)) ?? ["", line];
    session.remember(harmless);
    const reply = harmless ? await session.send(harmless) : undefined;
    // An open bracket would make the next line part of this command.
    if (rest || reply?.error || session.view.value?.prompt.awaits) {
      session.draft.value = [rest, ...lines.slice(index + 1)].join("\n").trim();
      if (session.draft.value)
        notify("This link has put commands at the prompt. Read them, and press Enter to run them.");
      return;
    }
  }
}

async function carried(value: string): Promise<NamedBytes> {
  const [name = "", payload = ""] = value.slice(CARRIED.length).split(":");
  try {
    const zipped = Uint8Array.from(atob(payload.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
      byte.charCodeAt(0),
    );
    const bytes = await readWithinLimit(
      new Blob([zipped]).stream().pipeThrough(new DecompressionStream("gzip")),
    );
    return { name: decoded(name), bytes };
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : new Refusal("The link was cut short or changed. Ask for it again.");
  }
}

async function fetched(address: string): Promise<NamedBytes> {
  const url = new URL(address, location.href);
  if (url.origin !== location.origin || IS_ONE_FILE) throw new Refusal("It is not on this site.");
  const response = await fetch(url, { cache: "no-cache" }).catch(() => undefined);
  if (!response) throw new Refusal("The site cannot be reached.");
  if (!response.ok || !response.body) throw new Refusal("There is nothing at its address.");
  if (response.headers.get("Content-Type")?.includes("html"))
    throw new Refusal("Its address leads to a web page.");
  return {
    name: decoded(url.pathname.slice(url.pathname.lastIndexOf("/") + 1)),
    bytes: await readWithinLimit(response.body),
  };
}

/** A short link can unzip to gigabytes. */
async function readWithinLimit(stream: ReadableStream<Bytes>): Promise<Bytes> {
  let length = 0;
  const counter = new TransformStream<Bytes, Bytes>({
    transform(piece, controller) {
      length += piece.length;
      if (length > LARGEST_LESSON) controller.error();
      else controller.enqueue(piece);
    },
  });
  const buffer = await new Response(stream.pipeThrough(counter)).arrayBuffer().catch((error: unknown) => {
    throw length > LARGEST_LESSON
      ? new Refusal("It is past the limit of 2,000,000 bytes in a link's lesson.")
      : error;
  });
  return new Uint8Array(buffer);
}
