import type { JSX, Ref } from "preact";

interface Props {
  /** Only ever from the engine, which escapes all that users and lessons write. */
  html: string;
  class?: string;
  elementRef?: Ref<HTMLDivElement>;
}

export function Html({ html, class: name = "", elementRef }: Props): JSX.Element {
  return <div class={`output ${name}`} ref={elementRef} dangerouslySetInnerHTML={{ __html: html }} />;
}

export function InlineHtml({ html }: { html: string }): JSX.Element {
  return <span class="output" dangerouslySetInnerHTML={{ __html: html }} />;
}
