// Cuts the engine in two, by playing a student's first minutes and noting which functions run.

import assert from "node:assert/strict";

import type * as Glue from "../generated/hanoi_wasm";
import { exchange } from "../src/engine/exchange";
import { concatenated, isTrap, joined, Reader, sized, TRAP, withBodies } from "../src/engine/parts";
import type { ArgumentOf, Bytes, Files, PageWork, RequestName, ResponseTo } from "../src/engine/types";

const THREE_DISKS = ["0 2", "0 1", "2 1", "0 2", "1 0", "1 2", "0 2"].map((pegs) => `move ${pegs}`);

/** A line, or the turn of a card. */
type Step = string | PageWork;
const [FORWARD, BACK] = [{ card: "forward" }, { card: "back" }] as const;

/** Anything else works too, but on a first visit it may have to wait for the rest of the engine. */
const FIRST_STEPS: Step[] = [
  ...["move 0 1", "move 0 1", "move 2 0", "0 2", "undo", "redo", "hint", "reset", "undo", "help", "mvoe"],
  ...["new 3", ...THREE_DISKS, "hint", "move 2 0", "move 0 2", "new 3; 0 1; 1 0", ...THREE_DISKS],
  ...["new 7", "solve", "new 4", "animate", "reset", "animate"],
  ...["trace solve", "step", "step over", "back", "step to 9", "stop"],
  ...["style words", "move 0 1", "style color"],
  ...["learn game", "hint", "move 0 1", "move 0 1", "undo", "retry", "move 0 1", "move 0 2", "move 1 2"],
  ...[
    FORWARD,
    BACK,
    FORWARD,
    FORWARD,
    FORWARD,
    "task legal",
    { whole_line: "answer a" },
    FORWARD,
    "skip",
    "skip",
  ],
  ...["hint", "hint", "hint", "hint", ...THREE_DISKS, "leave"],
  ...["learn game; task three", ...THREE_DISKS, "move 0 2", "hint", "move 0 1", "hint", "leave"],
];
const LESSON_STEPS: Step[] = [FORWARD, FORWARD, "task 1", "hint", "leave"];
const MOMENT = Date.UTC(2026, 8, 1, 12);

type Send = <Name extends RequestName>(name: Name, ...argument: ArgumentOf<Name>) => ResponseTo<Name>;

/** Asks what the page asks, and reloads after each line. */
function playFirstMinutes(send: Send): void {
  const files: Files = new Map();
  let student: string | null = null;
  const open = (): string =>
    send("open", {
      files: [...files],
      student,
      entropy: 1,
      is_staged: true,
      has_python: true,
      runs_handed_in_code: false,
    });
  const enter = (step: Step): void => {
    if (typeof step === "string") {
      send("split_harmless", step);
      send("lines_of", step);
    }
    const reply = send("work", typeof step === "string" ? { line: step } : step);
    for (const [name, bytes] of reply.changed) if (bytes) files.set(name, bytes);
    if (reply.playback) send("stop_animation", 1);
    send("view");
    send("abandon");
    const exported = send("export", []);
    assert(exported);
    const progress = send("file", open());
    if (progress) send("merge_progress", progress);
    const graphs = exported.graphs.map(([key, bytes]) => [key, bytes] as [string, Bytes]);
    send("work", { checkpoint: [exported.state, graphs] });
    send("view");
  };

  open();
  const { snapshot, stage } = send("view");
  for (const pane of [...stage.tabs, stage.focus]) {
    send("show_pane", pane);
    send("view");
  }
  for (const line of ["m", "move ", "learn "]) send("complete", line);
  FIRST_STEPS.forEach(enter);
  for (const { id } of snapshot.lessons) [`learn ${id}`, ...LESSON_STEPS].forEach(enter);
  student = "Ann";
  open();
  enter("learn game; 0 1; 0 2; 1 2");
}

let copies = 0;

/** Gives the engine's memory afterwards. */
async function play(wasm: Bytes): Promise<Uint8Array> {
  // The glue holds one engine, so each needs a copy of it.
  const glue = (await import(`../generated/hanoi_wasm.js?${(copies += 1)}`)) as typeof Glue;
  const { memory } = glue.initSync({ module: wasm });
  const connection = new glue.Connection({ isDue: () => true, progress: () => undefined });
  const send: Send = (name, ...argument) =>
    exchange(connection, { name, argument: argument[0] ?? null, moment: MOMENT }) as never;
  playFirstMinutes(send);
  return new Uint8Array(memory.buffer);
}

/**
 * The body, changed to begin by setting the byte of memory with its function's number. Rust's stack is first in memory
 * and grows downwards, so nothing else uses those bytes.
 */
function marking(body: Uint8Array, index: number): Uint8Array {
  const locals = new Reader(body);
  // Each group of them is a count and a type.
  for (let numbers = 2 * locals.number(); numbers > 0; numbers -= 1) locals.number();
  const address = [(index & 0x7f) | 0x80, ((index >> 7) & 0x7f) | 0x80, index >> 14];
  const [constant, storeByte] = [0x41, [0x3a, 0, 0]];
  const mark = [constant, ...address, constant, 1, ...storeByte];
  return concatenated([body.subarray(0, locals.place), mark, body.subarray(locals.place)]);
}

export async function split(wasm: Uint8Array): Promise<{ first: Bytes; rest: Bytes }> {
  const hasRun = await play(withBodies(wasm, marking));
  const missing: Uint8Array[] = [];
  const first = withBodies(wasm, (body, index) => {
    if (hasRun[index] && !isTrap(body)) return body;
    missing.push(body);
    return TRAP;
  });
  const rest = concatenated(missing.flatMap(sized));
  await play(first);
  assert(Buffer.from(joined(first, rest)).equals(wasm), "The engine's parts do not join.");
  return { first, rest };
}
