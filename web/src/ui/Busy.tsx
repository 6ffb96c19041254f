import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { pythonFile, restOfEngine, wordsFile } from "../engine/assets";
import type { Thread } from "../engine/thread";
import type { Headway } from "../engine/types";
import { isPythonStarted } from "../python/sandbox";

/** Work that ends sooner than this needs no bar. */
const PATIENCE_MS = 400;

interface Props {
  thread: Thread | undefined;
  isBusy: boolean;
  onStop: () => void;
}

export function Busy({ thread, isBusy, onStop }: Props): JSX.Element | null {
  const [isSlow, setIsSlow] = useState(false);
  useEffect(() => {
    setIsSlow(false);
    if (!isBusy) return;
    const timer = setTimeout(() => setIsSlow(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [isBusy]);
  if (!isBusy || !isSlow || !thread) return null;

  const headway = thread.progress.value;
  const [label, share = headway?.share] = doing(thread);
  return (
    <div class="busy" role="status">
      {/* A screen reader is told once, and not at every change. */}
      <span class="spoken">{label}</span>
      <span aria-hidden="true">{headway ? describe(headway) : `${label}…`}</span>
      {share === undefined ? (
        <progress key="endless" aria-label={label} />
      ) : (
        <progress aria-label={label} value={share} />
      )}
      <button type="button" onClick={onStop}>
        Stop
      </button>
    </div>
  );
}

function doing({ awaited }: Thread): [label: string, share?: number] {
  if (awaited.value === "engine") {
    const share = restOfEngine.arrived.value;
    return share === 0 && restOfEngine.hasFailed.value
      ? ["The rest of hanoi cannot be reached. Check your connection. Trying again"]
      : ["Getting the rest of hanoi", share];
  }
  if (awaited.value === "words") return ["Getting the word graph", wordsFile.arrived.value];
  if (awaited.value === undefined) return ["Working"];
  if (pythonFile.arrived.value < 1) return ["Getting Python, just this once", pythonFile.arrived.value];
  return [isPythonStarted.value ? "Running your code" : "Starting Python"];
}

function describe({ share, findings, elapsedMs }: Headway): string {
  const seconds = Math.ceil((elapsedMs / 1000) * (1 / share - 1));
  const left = seconds < 100 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
  return `So far, ${findings}.${share > 0 ? ` About ${left} left.` : ""}`;
}
