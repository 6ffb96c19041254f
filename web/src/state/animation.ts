// Plays the solver's moves, which the engine has already made.

import { signal } from "@preact/signals";

import type { Pegs, Playback } from "../engine/types";

/** Faster than this, several moves share a frame. */
const SHORTEST_FRAME_MS = 16;

export interface Frame {
  pegs: Pegs;
  position: string | null;
  movesShown: number;
  pauseMs: number;
}

export class Animation {
  readonly frame = signal<Frame | undefined>(undefined);
  private timer: number | undefined;

  play({ pegs, moves, pause_ms: pauseMs }: Playback): void {
    this.end();
    if (moves.length === 0) return;
    const startedAt = performance.now();
    let frame: Frame = { pegs, position: null, movesShown: 0, pauseMs };
    this.frame.value = frame;
    this.timer = window.setInterval(
      () => {
        if (frame.movesShown === moves.length) return this.end();
        const due = Math.round((performance.now() - startedAt) / pauseMs);
        for (const { from, to, position } of moves.slice(frame.movesShown, due)) {
          const next = frame.pegs.map((disks) => [...disks]);
          next[to]?.unshift(...(next[from]?.splice(0, 1) ?? []));
          frame = { pegs: next, position, movesShown: frame.movesShown + 1, pauseMs };
        }
        this.frame.value = frame;
      },
      Math.max(pauseMs, SHORTEST_FRAME_MS),
    );
  }

  end(): void {
    window.clearInterval(this.timer);
    this.frame.value = undefined;
  }
}
