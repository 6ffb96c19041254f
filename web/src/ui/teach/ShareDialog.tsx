import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import type { Bytes } from "../../engine/types";
import { fileOf, filesOf, type Draft } from "../../state/draft";
import { download } from "../../state/files";
import { problemsHtml, runJob } from "../../state/instructor-tools";
import { linkCarrying } from "../../state/links";
import { Dialog } from "../Dialog";
import { Html } from "../Html";

interface Copy {
  name: string;
  /** Nothing if it was refused. */
  bytes: Bytes | undefined;
  problems: string;
}

/** The students' copy, in the form that the ending asks for. */
async function makeCopy(draft: Draft, ending: "md" | "zip" | "ipynb"): Promise<Copy> {
  const lesson = fileOf(draft);
  const name = lesson.replace(/md$/, ending);
  const file = `for students/${name}`;
  const reply = await runJob({ job: "share", lesson, file }, filesOf(draft));
  return { name, bytes: reply?.changed.get(file) ?? undefined, problems: problemsHtml(reply) };
}

export function ShareDialog({ draft, onClose }: { draft: Draft; onClose: () => void }): JSX.Element {
  const [made, setMade] = useState<{ isRefused: boolean; link: string | undefined }>();
  const [problems, setProblems] = useState("");
  useEffect(() => {
    void makeCopy(draft, "md").then(async ({ name, bytes, problems }) => {
      setMade({ isRefused: !bytes, link: bytes && (await linkCarrying(name, bytes)) });
      setProblems(problems);
    });
  }, [draft]);

  const save = async (ending: "zip" | "ipynb"): Promise<void> => {
    const { name, bytes, problems } = await makeCopy(draft, ending);
    if (bytes) download(name, bytes);
    setProblems(problems);
  };
  return (
    <Dialog title="Share this lesson" onClose={onClose}>
      {!made && <p role="status">Checking the lesson…</p>}
      <Html html={problems} />
      {made && !made.isRefused && (
        <>
          <p>
            Students get the lesson and its files, without the hidden cases. The answers are out of sight, but
            no secret. After a change, share it again.
          </p>
          {made.link ? (
            <LinkBox link={made.link} />
          ) : (
            <p class="caution">This lesson is too long for a link. Send the zip.</p>
          )}
          <div class="buttons">
            <button type="button" class={made.link ? "" : "primary"} onClick={() => void save("zip")}>
              Download the zip
            </button>
            <button type="button" onClick={() => void save("ipynb")}>
              Download the notebook
            </button>
          </div>
          <p class="faint">The zip opens here and in the terminal. The notebook is for Colab or Jupyter.</p>
        </>
      )}
    </Dialog>
  );
}

function LinkBox({ link }: { link: string }): JSX.Element {
  const [status, setStatus] = useState("");
  const box = useRef<HTMLTextAreaElement>(null);
  const copy = async (): Promise<void> => {
    box.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setStatus("Copied.");
    } catch {
      // Only a secure site has that clipboard.
      setStatus(document.execCommand("copy") ? "Copied." : "The link is selected. Copy it yourself.");
    }
  };
  const isLocal = IS_ONE_FILE || location.hostname === "localhost";
  return (
    <>
      <label>
        Link
        <textarea ref={box} readOnly rows={2} value={link} />
      </label>
      {isLocal && (
        <p class="caution">
          This copy of hanoi is on your own device, so the link opens only here. Share from the published
          site.
        </p>
      )}
      <div class="buttons">
        <button type="button" class="primary" onClick={() => void copy()}>
          Copy the link
        </button>
        <span role="status">{status}</span>
      </div>
    </>
  );
}
