import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Files } from "../../engine/types";
import { grade, kindsOf, type GradeRow, type Grades } from "../../state/desk";
import { draft, fileOf, filesOf } from "../../state/draft";
import { download, encode, readAll } from "../../state/files";
import { sameBytes } from "../../state/store";
import { DropZone, FileButton } from "../DropZone";
import { Html } from "../Html";

const MARKS = { done: "✓", skipped: "–", open: "" };

/** Students' work is never stored here, and goes when the tab does. */
const dropped = signal<Files>(new Map());

async function add(files: File[]): Promise<void> {
  const all = new Map(dropped.value);
  for (const { name, bytes } of await readAll(files)) {
    // Many students call their file the same thing. A lesson that is dropped again has been corrected.
    let free = name;
    for (
      let copy = 2;
      all.has(free) && !sameBytes(all.get(free), bytes) && name.endsWith(".json");
      copy += 1
    ) {
      free = name.replace(/\.json$/, ` (${copy}).json`);
    }
    all.set(free, bytes);
  }
  dropped.value = all;
}

async function gradeAll(files: Files, withDraft: boolean): Promise<Grades | undefined> {
  const kinds = await kindsOf(files);
  const names = [...files.keys()];
  const lessons = names.filter((_, index) => kinds[index] === "lesson");
  // With no lesson, no other file can be its graph, so each is meant as a hand-in and gets its own message.
  const handIns = names.filter(
    (_, index) => kinds[index] === "hand_in" || (lessons.length === 0 && kinds[index] !== "lesson"),
  );
  if (!withDraft || !draft.value) return grade(lessons, handIns, files);
  return grade(
    [...new Set([...lessons, fileOf(draft.value)])],
    handIns,
    new Map([...filesOf(draft.value), ...files]),
  );
}

export function Grading(): JSX.Element {
  const [grades, setGrades] = useState<Grades>();
  const [withDraft, setWithDraft] = useState(false);
  const files = dropped.value;
  useEffect(() => {
    if (files.size > 0) void gradeAll(files, withDraft).then(setGrades);
    else setGrades(undefined);
  }, [files, withDraft]);

  const rows = grades?.rows ?? [];
  return (
    <DropZone label="Drop hand-ins, and the lessons that you set" onFiles={(chosen) => void add(chosen)}>
      <div class="sheet grading" tabIndex={-1}>
        <div class="card drop-here">
          <h2>Drop your class's hand-ins here</h2>
          <p class="faint">
            Add the files of any lessons of your own. Each answer is judged again on this device, and nothing
            is sent anywhere.
          </p>
          <div class="buttons">
            <FileButton isPrimary={rows.length === 0} onFiles={(chosen) => void add(chosen)}>
              Choose files
            </FileButton>
            {rows.length > 0 && (
              <button
                type="button"
                class="primary"
                onClick={() => download("grades.csv", encode(`\uFEFF${grades?.csv}`))}
              >
                Download the grades
              </button>
            )}
            {files.size > 0 && (
              <button type="button" onClick={() => (dropped.value = new Map())}>
                Clear {files.size === 1 ? "the file" : `${files.size} files`}
              </button>
            )}
            {draft.value && (
              <label class="check">
                <input type="checkbox" checked={withDraft} onChange={() => setWithDraft(!withDraft)} />
                Grade {fileOf(draft.value)}, from the editor
              </label>
            )}
          </div>
        </div>
        <div role="status">
          <Html html={grades?.remarksHtml ?? ""} class="remarks" />
        </div>
        {[...new Set(rows.map((row) => row.lesson))].map((lesson) => (
          <LessonGrades key={lesson} lesson={lesson} rows={rows.filter((row) => row.lesson === lesson)} />
        ))}
      </div>
    </DropZone>
  );
}

/** The engine gives each hand-in a row for every task, in the lesson's order. */
function LessonGrades({ lesson, rows }: { lesson: string; rows: GradeRow[] }): JSX.Element {
  const tasks = [...new Set(rows.map((row) => row.task))];
  const students = Array.from({ length: rows.length / tasks.length }, (_, index) =>
    rows.slice(index * tasks.length, (index + 1) * tasks.length),
  );
  return (
    <div class="grades" role="group" aria-label={`Grades for ${lesson}`} tabIndex={0}>
      <table>
        <caption>{lesson}</caption>
        <thead>
          <tr>
            <th>Student</th>
            <th>Done</th>
            {tasks.map((task) => (
              <th key={task}>{task}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {students.map((own, index) => (
            <tr key={index}>
              <th scope="row">{own[0]?.student}</th>
              <td>
                {own.filter((row) => row.status === "done").length} of {tasks.length}
              </td>
              {own.map(({ task, status, attempts, hints }) => (
                <td key={task} class={status} title={`${status}; attempts: ${attempts}; hints: ${hints}`}>
                  <span aria-hidden="true">{MARKS[status]}</span>
                  <span class="spoken">{status}</span>
                  {attempts > Number(status === "done") && (
                    <small> {attempts === 1 ? "1 try" : `${attempts} tries`}</small>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
