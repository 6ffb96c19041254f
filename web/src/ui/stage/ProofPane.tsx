import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { OpenQuestion } from "../../engine/types";
import type { Session } from "../../state/session";
import { Html, InlineHtml } from "../Html";
import { useUnsent } from "../useUnsent";
import { Field } from "./Field";
import type { PaneProps } from "./Stage";

type Asked = Extract<OpenQuestion, { form: "proof_line" }>;

/** A student's proof as it grows, and the field for its next part. */
export function ProofPane({
  session,
  pane,
  asked,
}: PaneProps<"proof"> & { asked: Asked | null }): JSX.Element {
  const written = useRef<HTMLDivElement>(null);
  // The newest line is the one that is needed, and what is under the proof takes more room or less.
  useLayoutEffect(() => {
    const frame = written.current?.parentElement;
    if (!frame) return;
    const observer = new ResizeObserver(() => (frame.scrollTop = frame.scrollHeight));
    observer.observe(frame);
    return () => observer.disconnect();
  }, [pane.written]);
  return (
    <div class="pane proof-pane">
      <div class="proof-so-far" tabIndex={0} role="group" aria-label="Your proof">
        <Html html={pane.written} class="written" elementRef={written} />
      </div>
      {asked && <NextPart session={session} proof={asked} />}
      {pane.is_finished && (
        <div class="buttons">
          <button type="button" onClick={() => written.current && printAlone(written.current)}>
            Print
          </button>
        </div>
      )}
    </div>
  );
}

/** The style sheet hides all else from the printer while the copy is there. */
function printAlone(element: HTMLElement): void {
  document.querySelector(".printed-alone")?.remove();
  const copy = document.createElement("div");
  copy.className = "printed-alone";
  copy.append(element.cloneNode(true));
  document.body.append(copy);
  window.addEventListener("afterprint", () => copy.remove(), { once: true });
  window.print();
}

function NextPart({ session, proof }: { session: Session; proof: Asked }): JSX.Element {
  // A wrong answer stays, to be mended.
  const [text, setText] = useUnsent(session, "line", "");
  const check = (): void => void session.answer(`answer ${text.trim().replace(/^answer\s+/i, "")}`);
  return (
    <div class="answer typed-answer">
      <Html html={proof.bearings} class="bearings" />
      <p class="advice strong">
        <InlineHtml html={proof.question} />
      </p>
      <Field text={text} onText={setText} onCheck={check} keys={proof.keys} example={proof.example} />
      <div class="buttons proof-tools">
        <button type="button" disabled={proof.answers === 0} onClick={() => void session.send("undo")}>
          Take back a line
        </button>
        {(proof.can_stop || !session.view.value?.card) && (
          <button type="button" onClick={() => void session.send("hint")}>
            Hint
          </button>
        )}
        <button type="button" disabled={proof.answers === 0} onClick={() => void session.send("why")}>
          Why?
        </button>
        {proof.may_end && (
          <button type="button" onClick={() => void session.send("answer qed")}>
            Done
          </button>
        )}
        {proof.can_stop && (
          <button type="button" onClick={() => void session.send("stop")}>
            End the proof
          </button>
        )}
      </div>
    </div>
  );
}
