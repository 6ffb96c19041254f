import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { GradingView, ListedLesson } from "../../engine/types";
import { download } from "../../state/files";
import { add, choices, clear, grade, pile, type OutputFlags } from "../../state/grading";
import { problemsHtml, runCount } from "../../state/instructor-tools";
import { marksVersion } from "../../state/marks";
import { notify } from "../../state/notices";
import { DropZone, FileButton } from "../DropZone";
import { Html } from "../Html";
import { GradingChoices, Offers } from "./GradingChoices";
import { isMarked, Marking } from "./Marking";

/** In a folder of their own, so that no dropped file is in their way. */
const REPORT = ".graded/report.html";
const DOWNLOADS: { label: string; flags: OutputFlags }[] = [
  { label: "Download the report", flags: { output: REPORT } },
  { label: "A page for each student", flags: { feedback: ".graded/feedback.zip" } },
  { label: "CSV by student", flags: { output: ".graded/students.csv", by: "student" } },
  { label: "CSV by task", flags: { output: ".graded/tasks.csv", by: "task" } },
  { label: "CSV of answers and marks", flags: { output: ".graded/marks.csv", by: "answer" } },
  { label: "CSV of every result", flags: { output: ".graded/grades.csv" } },
];

interface Graded {
  view: GradingView | undefined;
  problemsHtml: string;
}

async function downloadWritten(flags: OutputFlags): Promise<void> {
  const [reply, file] = [await grade(flags), flags.output ?? flags.feedback ?? ""];
  const bytes = reply?.changed.get(file);
  if (bytes) download(file, bytes);
  else if (reply?.error) notify(reply.error);
}

/** `isStale` while it is being made again. */
function useGraded(): [graded: Graded | undefined, isStale: boolean] {
  const [graded, setGraded] = useState<Graded & { inputs: unknown[] }>();
  const inputs = [pile.value, choices.value, marksVersion.value];
  useEffect(() => {
    if (pile.value.size === 0) return setGraded(undefined);
    let isCurrent = true;
    void grade({ output: REPORT }).then((reply) => {
      const view = reply?.data ? (JSON.parse(reply.data) as GradingView) : undefined;
      if (isCurrent) setGraded({ view, problemsHtml: problemsHtml(reply), inputs });
    });
    return () => (isCurrent = false);
  }, inputs);
  return [graded, inputs.some((input, index) => input !== graded?.inputs[index])];
}

export function Grading({ builtIn }: { builtIn: ListedLesson[] }): JSX.Element {
  const [graded, isStale] = useGraded();
  const [count, view, report] = [pile.value.size, graded?.view, graded?.view?.report_html];
  const onFiles = (chosen: File[]): void => void add(chosen);
  return (
    <DropZone label="Drop a folder, a zip or hand-ins, with a roster and your lessons" onFiles={onFiles}>
      <div class="sheet grading" tabIndex={-1}>
        <div class="card drop-here">
          {count === 0 && (
            <>
              <h2>Drop your class's hand-ins here</h2>
              <p class="faint">
                A folder will do, or the zip from Moodle, Canvas or Google Classroom as it is. Add a roster as
                CSV, and any lesson of yours that is not in the editor. Each answer is judged again on this
                device, and nothing is sent anywhere.
              </p>
            </>
          )}
          <div class="buttons">
            <FileButton isPrimary={!report} onFiles={onFiles}>
              Choose files
            </FileButton>
            <FileButton isForFolder onFiles={onFiles}>
              Choose a folder
            </FileButton>
            {count > 0 && (
              <button type="button" onClick={clear}>
                Clear {count === 1 ? "the file" : `${count} files`}
              </button>
            )}
          </div>
          {count > 0 && <GradingChoices builtIn={builtIn} sources={view?.sources} />}
        </div>
        {isStale && count > 0 && runCount.value > 0 && <p class="faint">Runs of Python so far: {runCount}</p>}
        <div role="status">
          {report ? <p class="spoken">The report is ready.</p> : <Html html={graded?.problemsHtml ?? ""} />}
        </div>
        {report && view && (
          <>
            <Offers view={view} />
            <div class="buttons">
              {view.questions.length > 0 && <MarkButton view={view} isStale={isStale} />}
              {DOWNLOADS.map(({ label, flags }) => (
                <button key={label} type="button" onClick={() => void downloadWritten(flags)}>
                  {label}
                </button>
              ))}
            </div>
            <Html html={report} />
          </>
        )}
      </div>
    </DropZone>
  );
}

/** Marking from grades that are out of date could undo the newest marks. */
function MarkButton({ view, isStale }: { view: GradingView; isStale: boolean }): JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  const written = view.questions.filter((question) => !question.is_judged).flatMap(({ answers }) => answers);
  const left = written.filter((answer) => !isMarked(answer)).length;
  const close = (): void => {
    setIsOpen(false);
    marksVersion.value += 1;
  };
  return (
    <>
      <button
        type="button"
        class={left > 0 ? "primary" : ""}
        aria-disabled={isStale}
        onClick={() => setIsOpen(!isStale)}
      >
        {left > 0 ? `Mark ${left} written ${left === 1 ? "answer" : "answers"}` : "Change marks"}
      </button>
      {isOpen && <Marking questions={view.questions} onClose={close} />}
    </>
  );
}
