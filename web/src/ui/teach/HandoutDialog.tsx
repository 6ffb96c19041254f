import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import type { Job, Reply } from "../../engine/types";
import { problemsHtml, runJob } from "../../state/instructor-tools";
import { fileOf, filesOf, type Draft } from "../../state/draft";
import { decode, download } from "../../state/files";
import { Dialog } from "../Dialog";
import { Html } from "../Html";

export function HandoutDialog({ draft, onClose }: { draft: Draft; onClose: () => void }): JSX.Element {
  const [answers, setAnswers] = useState(false);
  const [isTest, setIsTest] = useState(false);
  const [versions, setVersions] = useState(1);
  const [reply, setReply] = useState<Reply>();
  const frame = useRef<HTMLIFrameElement>(null);
  const lesson = fileOf(draft);
  const file = lesson.replace(/\.md$/, `${isTest ? "-test" : ""}${answers ? "-answers" : ""}.html`);
  useEffect(() => {
    const job: Job = { job: "handout", lesson, file, answers, versions: isTest ? versions : null };
    void runJob(job, filesOf(draft)).then(setReply);
  }, [answers, isTest, versions]);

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
        <label class="check">
          <input type="checkbox" checked={isTest} onChange={() => setIsTest(!isTest)} />
          As a test
        </label>
        {isTest && (
          <label class="check">
            Versions
            <input
              type="number"
              class="versions"
              min={1}
              max={999}
              required
              defaultValue={versions}
              onInput={({ currentTarget }) =>
                currentTarget.validity.valid && setVersions(currentTarget.valueAsNumber)
              }
            />
          </label>
        )}
      </div>
      <Html html={problemsHtml(reply)} />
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
