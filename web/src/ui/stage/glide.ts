// Disks glide from where they were on the screen to where a render has put them.

import type { RefObject } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";

import type { Pegs } from "../../engine/types";

const GLIDE_MS = 320;
const LIFT_MS = 130;
const MOST_GLIDING = 20;

/** `hold` changes when a disk is lifted or let go. `pauseMs` is the time until the next move, if one is coming. */
export function useGlide(
  area: RefObject<HTMLElement | null>,
  pegs: Pegs,
  hold: string,
  pauseMs?: number,
): void {
  const count = pegs.flat().length;
  const arrangement = count <= MOST_GLIDING ? `${JSON.stringify(pegs)} ${hold}` : "";
  const disks = (): HTMLElement[] => [...(area.current?.querySelectorAll<HTMLElement>("[data-disk]") ?? [])];

  // This runs while rendering, when the screen still shows the old arrangement.
  const before = useMemo(
    () =>
      new Map(
        arrangement
          ? disks().map((disk) => [
              disk,
              { box: disk.getBoundingClientRect(), wasDragged: disk.matches(".dragged") },
            ])
          : [],
      ),
    [arrangement],
  );

  useLayoutEffect(() => {
    const top = area.current?.getBoundingClientRect().top;
    if (top === undefined || before.size !== count || matchMedia("(prefers-reduced-motion: reduce)").matches)
      return;
    for (const [disk, { box, wasDragged }] of before) {
      for (const unfinished of disk.getAnimations()) unfinished.cancel();
      if (disk.matches(".dragged")) continue;
      const now = disk.getBoundingClientRect();
      const [x, y] = [box.left - now.left, box.top - now.top];
      if (Math.hypot(x, y) < 1) continue;

      const isCrossing = Math.abs(x) > 1 && !wasDragged;
      const above = Math.min(y, top - now.top + now.height / 2);
      const way = isCrossing
        ? [`${x}px ${y}px`, `${x}px ${above}px`, `0 ${above}px`, "0 0"]
        : [`${x}px ${y}px`, "0 0"];
      const duration = Math.min(isCrossing ? GLIDE_MS : LIFT_MS, (pauseMs ?? Infinity) * 0.9);
      disk.animate({ translate: way }, { duration, easing: "ease-in-out" });
    }
  }, [before]);
}
