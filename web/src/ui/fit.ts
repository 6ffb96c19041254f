// Making things a little smaller, so that they need not be scrolled.

import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

const SCALES = [1, 0.93, 0.86, 0.8];
/** Of a drawing in characters. Any smaller, and it is better scrolled. */
const LEAST_PIXELS = 9;

export function overflows(element: Element): boolean {
  return element.scrollHeight > element.clientHeight + 1;
}

/** Sets `--fit` on the element, for its style sheet to scale text by. */
function fit(element: HTMLElement): void {
  for (const scale of SCALES) {
    element.style.setProperty("--fit", String(scale));
    for (const drawing of element.querySelectorAll<HTMLElement>(".prose pre, .ask pre")) fitAcross(drawing);
    if (![element, ...element.querySelectorAll(".question")].some(overflows)) return;
  }
}

function fitAcross(drawing: HTMLElement): void {
  drawing.style.fontSize = "";
  const { scrollWidth, clientWidth } = drawing;
  if (scrollWidth <= clientWidth) return;
  const pixels = (parseFloat(getComputedStyle(drawing).fontSize) * clientWidth * 0.98) / scrollWidth;
  drawing.style.fontSize = `${Math.max(pixels, LEAST_PIXELS)}px`;
}

/** Fits the element's text to its room, whenever that or `contents` changes. */
export function useFit(frame: RefObject<HTMLElement | null>, contents: unknown): void {
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    fit(element);
    const observer = new ResizeObserver(() => fit(element));
    observer.observe(element);
    return () => observer.disconnect();
  }, [contents]);
}
