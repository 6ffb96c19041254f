// What could come next at the prompt. The engine decides; this only asks, and puts the answer in.

import { useEffect, useState } from "preact/hooks";

import { isUsers } from "../state/drive";
import type { Session } from "../state/session";

/** Completing a word searches the whole word graph, so it waits for a gap in the typing. */
const PAUSE_MS = 60;
const MOST_SHOWN = 12;

interface Offer {
  line: string;
  kept: string;
  words: string[];
}

export interface Completer {
  words: string[];
  take(word: string): void;
  /** Takes the only word, or as much as all of them share. */
  advance(): void;
  dismiss(): void;
}

export function useCompletion(session: Session): Completer {
  const [offer, setOffer] = useState<Offer>();
  const line = session.draft.value;
  useEffect(() => {
    if (!line.trim() || line.includes("\n")) return;
    const timer = setTimeout(() => void offerFor(line, session).then(setOffer), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [line, session]);

  const { kept = "", words = [] } = offer?.line === line ? offer : {};
  const take = (word: string): void => void (session.draft.value = `${kept}${word} `);
  return {
    words: words.slice(0, MOST_SHOWN),
    take,
    advance() {
      const [first = ""] = words;
      const shared = kept + sharedStart(words);
      if (words.length > 1 && shared.length > line.length) session.draft.value = shared;
      else take(first);
    },
    dismiss: () => setOffer(undefined),
  };
}

async function offerFor(line: string, session: Session): Promise<Offer | undefined> {
  const completion = await session.ask("complete", line);
  if (!completion) return undefined;
  const typed = line.slice(completion.kept.length);
  const files = [...session.drive.files.keys()].filter((name) => isUsers(name) && name.startsWith(typed));
  // With no letter typed, a sample of thousands of names is no help.
  const words = typed === "" && completion.words.length > MOST_SHOWN ? [] : completion.words;
  return { line, kept: completion.kept, words: [...words, ...(completion.with_files ? files : [])] };
}

function sharedStart(words: string[]): string {
  let shared = words[0] ?? "";
  while (!words.every((word) => word.startsWith(shared))) shared = shared.slice(0, -1);
  return shared;
}
