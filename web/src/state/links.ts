// What the part of an address after # can ask for. It may come from anyone.

import type { Bytes } from "../engine/types";
import type { NamedBytes } from "./files";
import { notify } from "./notices";
import type { Session } from "./session";

/** Marks a link that carries its lesson, with the version of that format. No relative address can begin so. */
const CARRIED = "gz1:";
/** Mail and chat cut off much longer ones. */
const LONGEST_LINK = 60_000;
/** A short link can unzip to gigabytes. */
const LARGEST_CARRIED = 2_000_000;
/** Of a lesson on this site, with its files. */
const LARGEST_FETCHED = 32_000_000;
/** There, a lesson can take the place of none of the student's files. */
const FOLDER = "shared/";
const LONGEST_COMMANDS = 5_000;

export interface Link {
  kind: "learn" | "lesson" | "run";
  value: string;
}

export function parseLink(hash: string): Link | undefined {
  const [, kind, value] = /^#(learn|lesson|run)=(.*)$/s.exec(hash) ?? [];
  return kind && value ? { kind: kind as Link["kind"], value } : undefined;
}

/** Gives none if it would be too long. */
export async function linkCarrying(name: string, lesson: Bytes): Promise<string | undefined> {
  if (lesson.length > LARGEST_CARRIED) return undefined;
  const stream = new Blob([lesson]).stream().pipeThrough(new CompressionStream("gzip"));
  const zipped = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(zipped, (byte) => String.fromCharCode(byte)).join(""));
  const payload = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const link = `${location.href.split("#")[0]}#lesson=${CARRIED}${encodeURIComponent(name)}:${payload}`;
  return link.length <= LONGEST_LINK ? link : undefined;
}

export async function follow({ kind, value }: Link, session: Session): Promise<void> {
  if (kind === "run") return run(decoded(value).slice(0, LONGEST_COMMANDS), session);
  if (kind === "learn") return learn(decoded(value), session);
  try {
    const address = value.startsWith(CARRIED) ? undefined : onThisSite(decoded(value));
    const { name, bytes } = address ? await hosted(address) : await carried(value);
    // It keeps its name, which may be its id.
    const path = FOLDER + name.replace(/[/\\\p{Cc}]/gu, "_");
    await session.addFile(path, bytes);
    if (address) await fetchBeside(path, address, session);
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
      LARGEST_CARRIED,
    );
    return { name: decoded(name), bytes };
  } catch (error) {
    throw error instanceof Refusal
      ? error
      : new Refusal("The link was cut short or changed. Ask for it again.");
  }
}

function onThisSite(address: string): URL {
  const url = new URL(address, location.href);
  if (url.origin !== location.origin || IS_ONE_FILE) throw new Refusal("It is not on this site.");
  return url;
}

async function fetched(url: URL): Promise<Response> {
  const response = await fetch(url, { cache: "no-cache", mode: "same-origin" }).catch(() => undefined);
  if (!response) throw new Refusal("The site cannot be reached.");
  return response;
}

/** Some hosts answer every unknown address with their front page. */
function isWebPage(response: Response): boolean {
  return response.headers.get("Content-Type")?.includes("html") ?? false;
}

async function hosted(url: URL): Promise<NamedBytes> {
  const response = await fetched(url);
  if (!response.ok || !response.body) throw new Refusal("There is nothing at its address.");
  if (isWebPage(response)) throw new Refusal("Its address leads to a web page.");
  return {
    name: decoded(url.pathname.slice(url.pathname.lastIndexOf("/") + 1)),
    bytes: await readWithinLimit(response.body, LARGEST_FETCHED),
  };
}

/** A script that arrives may name more files. The lesson itself tells of any that are not there. */
async function fetchBeside(lesson: string, address: URL, session: Session): Promise<void> {
  const tried = new Set<string>();
  for (let spent = 0; ;) {
    const names = ((await session.ask("files_beside", lesson)) ?? []).filter((name) => !tried.has(name));
    if (names.length === 0) return;
    for (const name of names) {
      tried.add(name);
      const response = await fetched(new URL(name.split("/").map(encodeURIComponent).join("/"), address));
      if (!response.ok || !response.body || isWebPage(response)) continue;
      const bytes = await readWithinLimit(response.body, LARGEST_FETCHED, spent);
      spent += bytes.length;
      await session.addFile(FOLDER + name, bytes);
    }
  }
}

/** `length` is how much of the limit is already spent. */
async function readWithinLimit(stream: ReadableStream<Bytes>, limit: number, length = 0): Promise<Bytes> {
  const counter = new TransformStream<Bytes, Bytes>({
    transform(piece, controller) {
      length += piece.length;
      if (length > limit) controller.error();
      else controller.enqueue(piece);
    },
  });
  const buffer = await new Response(stream.pipeThrough(counter)).arrayBuffer().catch((error: unknown) => {
    throw length > limit
      ? new Refusal(`It is past the limit of ${limit.toLocaleString("en")} bytes in a link's lesson.`)
      : error;
  });
  return new Uint8Array(buffer);
}
