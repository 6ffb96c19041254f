import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { overflows } from "./fit";
import { Html } from "./Html";

/** Any smaller, and a page of text could not be read from the back of a room. */
const LEAST_SCALE = 0.75;
/** For what cannot be divided, such as code. */
const LEAST_SCALE_OF_ONE_PART = 0.35;
const PARTS = ".output > :not(.prose, .gap), .prose > *";

interface Props {
  /** What the slide answers, if it is a solution. */
  question: string;
  html: string;
  page: number;
  onPages: (count: number) => void;
}

/** Nothing on a slide is cut off. One that is too long is shrunk a little, or else shown a page at a time. */
export function Slide({ question, html, page, onPages }: Props): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const layOut = (): void => {
      const columns = [...(root.current?.querySelectorAll<HTMLElement>(".slide-column") ?? [])];
      const text = columns.pop();
      for (const column of columns) shrink(column, LEAST_SCALE_OF_ONE_PART);
      if (text) onPages(showPage(text, page));
    };
    layOut();
    const observer = new ResizeObserver(layOut);
    if (root.current) observer.observe(root.current);
    return () => observer.disconnect();
  }, [question, html, page]);
  return (
    <div class="slide-text" ref={root} aria-live="polite">
      {question && (
        <div class="slide-column slide-question">
          <Html html={question} class="lesson-text" />
        </div>
      )}
      <div class="slide-column" key="text">
        <Html html={html} class="lesson-text" />
      </div>
    </div>
  );
}

/** Returns whether it then fits. */
function shrink(column: HTMLElement, least: number): boolean {
  const isWide = (part: Element): boolean => part.scrollWidth > part.clientWidth + 1;
  for (let scale = 1; scale > least - 0.01; scale -= 0.05) {
    column.style.setProperty("--fit", String(scale));
    if (!overflows(column) && ![column, ...column.querySelectorAll("pre")].some(isWide)) return true;
  }
  return false;
}

/** Returns how many pages there are. */
function showPage(column: HTMLElement, wanted: number): number {
  const parts = [...column.querySelectorAll<HTMLElement>(PARTS)];
  const show = (shown: HTMLElement[]): void => parts.forEach((part) => (part.hidden = !shown.includes(part)));
  show(parts);
  if (shrink(column, LEAST_SCALE)) return 1;

  column.style.setProperty("--fit", "0.9");
  const pages: HTMLElement[][] = [];
  for (const part of parts) {
    const last = pages.at(-1);
    show([...(last ?? []), part]);
    const isLeadIn = last?.every((earlier) => earlier.matches("h2, h3, h4, .typed, :has(> .heading)"));
    if (last && (isLeadIn || !overflows(column))) last.push(part);
    else pages.push([...(last?.at(-1)?.matches("h2, h3, h4, .typed") ? last.splice(-1) : []), part]);
  }
  show(pages[Math.min(wanted, pages.length - 1)] ?? []);
  shrink(column, LEAST_SCALE_OF_ONE_PART);
  return pages.length;
}
