import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { wordsArrived } from "../engine/assets";
import type { Thread } from "../engine/thread";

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
  const share = isFetching ? wordsArrived.value : thread.progress.value;
  return (
    <div class="busy" role="status">
      <span>{label}…</span>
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
