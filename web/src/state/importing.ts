// A lab notebook becomes a draft. What is left to do in it is then among the messages of its check.

import type { Files } from "../engine/types";
import { decode } from "./files";
import { runJob } from "./instructor-tools";
import { notify, withdraw } from "./notices";

let lastNotice = "";

interface Imported {
  name: string;
  text: string;
  images: Files;
}

/** Of several notebooks, the lab is the smallest that is not named as solved. The others, and any Python, hold its solutions. */
export async function importNotebook(notebooks: string[], files: Files): Promise<Imported | undefined> {
  const isSolved = (name: string): number => Number(/sol|answer|key/i.test(name));
  const size = (name: string): number => files.get(name)?.length ?? 0;
  const [notebook = "", ...others] = [...notebooks].sort(
    (a, b) => isSolved(a) - isSolved(b) || size(a) - size(b),
  );
  const solutions = [...others, ...[...files.keys()].filter((name) => /\.py$/i.test(name))];
  const name = `${notebook.replace(/\.ipynb$/i, "")}.md`;

  const reply = await runJob({ job: "import", notebook, file: name, solutions }, files);
  const lesson = reply?.changed.get(name);
  if (!reply || !lesson) {
    for (const { message } of reply?.problems ?? []) notify(`${notebook} was not imported. ${message}`);
    return undefined;
  }
  withdraw(lastNotice);
  lastNotice =
    solutions.length > 0
      ? `Imported ${notebook}, with the solutions in ${solutions.join(" and ")}.`
      : `Imported ${notebook}. If its solutions or checkers are in other files, open them all together.`;
  notify(lastNotice);
  const images: Files = new Map();
  for (const [file, bytes] of reply.changed) if (bytes && file !== name) images.set(file, bytes);
  return { name, text: decode(lesson), images };
}
