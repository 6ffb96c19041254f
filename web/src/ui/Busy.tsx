import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { wordsArrived } from "../engine/assets";
import type { Thread } from "../engine/thread";
import type { Headway } from "../engine/types";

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

  const isFetching = thread.isWaitingForWords.value;
  const label = isFetching ? "Getting the word graph" : "Working";
  const headway = isFetching ? undefined : thread.progress.value;
  const share = isFetching ? wordsArrived.value : headway?.share;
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

function describe({ share, findings, elapsedMs }: Headway): string {
  const seconds = Math.ceil((elapsedMs / 1000) * (1 / share - 1));
  const left = seconds < 100 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
  return `So far, ${findings}.${share > 0 ? ` About ${left} left.` : ""}`;
}
