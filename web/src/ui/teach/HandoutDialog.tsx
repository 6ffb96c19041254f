import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import type { Reply } from "../../engine/types";
import { runJob } from "../../state/desk";
import { fileOf, filesOf, type Draft } from "../../state/draft";
import { decode, download } from "../../state/files";
import { Dialog } from "../Dialog";
import { Html } from "../Html";

export function HandoutDialog({ draft, onClose }: { draft: Draft; onClose: () => void }): JSX.Element {
  const [answers, setAnswers] = useState(false);
  const [reply, setReply] = useState<Reply>();
  const frame = useRef<HTMLIFrameElement>(null);
  const lesson = fileOf(draft);
  const file = lesson.replace(/\.md$/, answers ? "-answers.html" : ".html");
  useEffect(
    () => void runJob({ job: "handout", lesson, file, answers }, filesOf(draft)).then(setReply),
    [answers],
  );

  const page = reply?.changed.get(file);
  return (
    <Dialog title="Handout" isWide onClose={onClose}>
      <div class="buttons">
        <button
          type="button"
          class="primary"
          disabled={!page}
          onClick={() => frame.current?.contentWindow?.print()}
        >
          Print
        </button>
        <button type="button" disabled={!page} onClick={() => page && download(file, page)}>
          Download
        </button>
        <label class="check">
          <input type="checkbox" checked={answers} onChange={() => setAnswers(!answers)} />
          With answers
        </label>
      </div>
      <Html html={reply?.html ?? ""} class="only-problems" />
      {/* No script may run in it. It shares the page's origin only so that it can be told to print. */}
      {page && (
        <iframe
          ref={frame}
          title="The handout"
          sandbox="allow-same-origin allow-modals"
          srcdoc={decode(page)}
        />
      )}
    </Dialog>
  );
}
