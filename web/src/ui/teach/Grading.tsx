import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Grading as Arguments, ListedLesson, Reply } from "../../engine/types";
import { draft, fileOf } from "../../state/draft";
import { download } from "../../state/files";
import { add, choices, choose, clear, grade, paths, pile, roster } from "../../state/grading";
import { problemsHtml } from "../../state/instructor-tools";
import { notify } from "../../state/notices";
import { DropZone, FileButton } from "../DropZone";
import { Html } from "../Html";

/** In a folder of their own, so that no dropped file is in their way. */
const REPORT = ".graded/report.html";
const TABLES: { label: string; file: string; by?: Arguments["by"] }[] = [
  { label: "CSV by student", file: ".graded/students.csv", by: "student" },
  { label: "CSV by task", file: ".graded/tasks.csv", by: "task" },
  { label: "CSV of every result", file: ".graded/grades.csv" },
];

async function downloadTable({ file, by }: (typeof TABLES)[number]): Promise<void> {
  const reply = await grade(file, by);
  const table = reply?.changed.get(file);
  if (table) download(file, table);
  else if (reply?.error) notify(reply.error);
}

export function Grading({ builtIn }: { builtIn: ListedLesson[] }): JSX.Element {
  const [reply, setReply] = useState<Reply>();
  useEffect(() => {
    let isCurrent = true;
    if (paths().length > 0) void grade(REPORT).then((graded) => isCurrent && setReply(graded));
    else setReply(undefined);
    return () => (isCurrent = false);
  }, [pile.value, choices.value]);

  const count = pile.value.files.size;
  const report = reply?.changed.get(REPORT);
  const onFiles = (chosen: File[]): void => void add(chosen);
  return (
    <DropZone label="Drop a zip or hand-ins, a roster, and the lessons that you set" onFiles={onFiles}>
      <div class="sheet grading" tabIndex={-1}>
        <div class="card drop-here">
          {count === 0 && (
            <>
              <h2>Drop your class's hand-ins here</h2>
              <p class="faint">
                The zip from Moodle, Canvas or Google Classroom will do as it is. Add a roster as CSV, and any
                lessons of your own. Each answer is judged again on this device, and nothing is sent anywhere.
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
          {count > 0 && <Lessons builtIn={builtIn} />}
          {count > 0 && <RosterAndDue />}
          {count > 0 && !IS_ONE_FILE && (
            <label class="check">
              <input
                type="checkbox"
                checked={choices.value.runsHandedInCode}
                onChange={() => choose({ runsHandedInCode: !choices.value.runsHandedInCode })}
              />
              Run the students' Python again, which is slower than trusting its record
            </label>
          )}
        </div>
        <div role="status">
          {report ? <p class="spoken">The report is ready.</p> : <Html html={problemsHtml(reply)} />}
        </div>
        {report && (
          <>
            <div class="buttons">
              <button type="button" class="primary" onClick={() => download(REPORT, report)}>
                Download the report
              </button>
              {TABLES.map((table) => (
                <button key={table.file} type="button" onClick={() => void downloadTable(table)}>
                  {table.label}
                </button>
              ))}
            </div>
            <Html html={reply?.data ?? ""} />
          </>
        )}
      </div>
    </DropZone>
  );
}

function toggled(names: string[], name: string): string[] {
  return names.includes(name) ? names.filter((other) => other !== name) : [...names, name];
}

function Lessons({ builtIn }: { builtIn: ListedLesson[] }): JSX.Element {
  const { builtIn: ticked, unticked, withDraft } = choices.value;
  const ids = builtIn.filter(({ tasks }) => tasks > 0).map(({ id }) => id);
  const box = (label: string, checked: boolean, onChange: () => void): JSX.Element => (
    <label key={label} class="check">
      <input type="checkbox" checked={checked} onChange={onChange} />
      {label}
    </label>
  );
  const toggleBuiltIn = (id: string): void =>
    choose({ builtIn: ids.filter((other) => toggled(ticked, id).includes(other)) });
  return (
    <fieldset>
      <legend>Lessons that you set (with none, all that anyone worked on)</legend>
      {pile.value.lessons.map((name) =>
        box(name, !unticked.includes(name), () => choose({ unticked: toggled(unticked, name) })),
      )}
      {ids.map((id) => box(id, ticked.includes(id), () => toggleBuiltIn(id)))}
      {draft.value &&
        box(`${fileOf(draft.value)}, from the editor`, withDraft, () => choose({ withDraft: !withDraft }))}
    </fieldset>
  );
}

function RosterAndDue(): JSX.Element {
  const { dueDate, dueTime } = choices.value;
  return (
    <div class="field">
      <label>
        Roster
        <select value={roster()} onChange={({ currentTarget }) => choose({ roster: currentTarget.value })}>
          <option value="">None</option>
          {pile.value.others.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <label>
        Due on
        <input
          type="date"
          value={dueDate}
          onChange={({ currentTarget }) => choose({ dueDate: currentTarget.value })}
        />
      </label>
      <label>
        At (or by midnight)
        <input
          type="time"
          value={dueTime}
          onChange={({ currentTarget }) => choose({ dueTime: currentTarget.value })}
        />
      </label>
    </div>
  );
}
