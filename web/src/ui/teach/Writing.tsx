import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { present, tryLesson } from "../../state/app";
import { check, runJob, type Problem } from "../../state/instructor-tools";
import {
  changeDraft,
  fileOf,
  filesOf,
  openInDraft,
  startDraft,
  updateOutputs,
  type Draft,
} from "../../state/draft";
import { download, encode, readAll } from "../../state/files";
import type { Session } from "../../state/session";
import { DropZone, FileButton } from "../DropZone";
import type { LessonEditor } from "../editor/lesson";
import { useEditor } from "../editor/use";
import { AS_TYPED } from "../fields";
import { Html } from "../Html";
import { FilesBeside } from "./FilesBeside";
import { HandoutDialog } from "./HandoutDialog";
import { ShareDialog } from "./ShareDialog";
import { YourLessons } from "./YourLessons";

const PAUSE_MS = 350;

interface Review {
  problems: Problem[];
  preview: string;
}

export function Writing({ session, draft }: { session: Session; draft: Draft }): JSX.Element {
  const [dialog, setDialog] = useState<"share" | "handout">();
  const review = useReview(draft);
  const preview = useRef<HTMLElement>(null);
  const scrollPreview = (share: number): void =>
    preview.current?.scrollTo({ top: share * (preview.current.scrollHeight - preview.current.clientHeight) });
  const document = { key: draft.id, text: draft.text, onChange: (text: string) => changeDraft({ text }) };
  const { host, editor } = useEditor<LessonEditor>(document, async () => {
    const { makeLessonEditor } = await import("../editor/lesson");
    return (element, opened) => makeLessonEditor(element, opened, scrollPreview);
  });
  useEffect(() => editor?.setProblems(review?.problems ?? []), [editor, review]);
  const file = fileOf(draft);

  const open = (files: File[]): void => void readAll(files).then(openInDraft);
  const startFrom = ({ currentTarget }: { currentTarget: HTMLSelectElement }): void => {
    void startDraft(currentTarget.selectedIndex === 1 ? undefined : currentTarget.value);
    currentTarget.selectedIndex = 0;
  };
  return (
    <DropZone label="Drop a lesson or a notebook, with any graphs and images that it uses" onFiles={open}>
      <div class="writing">
        <div class="toolbar">
          <div class="buttons">
            <input
              aria-label="File name"
              value={draft.name}
              {...AS_TYPED}
              onInput={(event) => changeDraft({ name: event.currentTarget.value })}
            />
            <YourLessons open={draft} />
            <FileButton onFiles={open}>Open</FileButton>
            <select aria-label="New lesson" onChange={startFrom}>
              <option>New…</option>
              <option>A blank lesson</option>
              {session.view.value?.snapshot.lessons.map(({ id, title }) => (
                <option key={id} value={id}>
                  {title}
                </option>
              ))}
            </select>
            <button type="button" onClick={() => download(file, encode(draft.text))}>
              Download
            </button>
          </div>
          <div class="buttons">
            <button type="button" onClick={() => void tryLesson(file, filesOf(draft))}>
              Try it
            </button>
            <button type="button" onClick={() => setDialog("handout")}>
              Handout
            </button>
            <button type="button" onClick={() => setDialog("share")}>
              Share
            </button>
            <button type="button" class="primary" onClick={() => void present(file, filesOf(draft))}>
              Present
            </button>
          </div>
        </div>
        <section class="source" aria-label="Source">
          <div class="editor" ref={host} />
          <Problems draft={draft} problems={review?.problems} onLine={(line) => editor?.goToLine(line)} />
        </section>
        <section class="preview" aria-label="Preview" tabIndex={0} ref={preview}>
          <Html html={review?.preview ?? ""} class="lesson-text" />
        </section>
      </div>
      {dialog === "share" && <ShareDialog draft={draft} onClose={() => setDialog(undefined)} />}
      {dialog === "handout" && <HandoutDialog draft={draft} onClose={() => setDialog(undefined)} />}
    </DropZone>
  );
}

interface ProblemsProps {
  draft: Draft;
  problems: Problem[] | undefined;
  onLine: (line: number) => void;
}

function Problems({ draft, problems, onLine }: ProblemsProps): JSX.Element {
  const remedies = new Set(problems?.map(({ remedy }) => remedy));
  return (
    <div class="problems" role="status">
      {problems?.length === 0 && <p class="good">The lesson passes its check.</p>}
      {problems?.map(({ line, severity, message }, index) => (
        <button type="button" key={index} class={`problem is-${severity}`} onClick={() => onLine(line ?? 1)}>
          <strong>{line === undefined ? "Lesson" : `Line ${line}`}</strong> {message}
        </button>
      ))}
      {remedies.has("fill_cases") && (
        <button type="button" onClick={() => void updateOutputs(draft)}>
          Fill in the cases that have no result
        </button>
      )}
      {remedies.has("rewrite_outputs") && (
        <button type="button" onClick={() => void updateOutputs(draft)}>
          Rewrite stale outputs
        </button>
      )}
      <FilesBeside files={draft.files} />
    </div>
  );
}

/** Checks and plays the lesson in each pause in the typing. */
function useReview(draft: Draft): Review | undefined {
  const [review, setReview] = useState<Review>();
  useEffect(() => {
    let isCurrent = true;
    const look = async (): Promise<void> => {
      const [file, files] = [fileOf(draft), filesOf(draft)];
      const problems = await check(file, files);
      const played = problems && isCurrent ? await runJob({ job: "run", file }, files) : undefined;
      if (problems && isCurrent) setReview({ problems, preview: played?.html ?? "" });
    };
    const timer = setTimeout(() => void look(), review ? PAUSE_MS : 0);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [draft]);
  return review;
}
