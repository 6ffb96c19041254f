// What the instructor can choose about a grading, and what the engine offers.

import type { JSX } from "preact";

import type { GradingSources, GradingView, ListedLesson } from "../../engine/types";
import { draft, lessons as drafts } from "../../state/draft";
import {
  choices,
  choose,
  labelOf,
  mergeNames,
  partNames,
  pathInEditor,
  pile,
  remove,
} from "../../state/grading";
import { takeInMarks } from "../../state/marks";

interface Props {
  builtIn: ListedLesson[];
  /** None if the grading failed. */
  sources: GradingSources | undefined;
}

export function GradingChoices({ builtIn, sources }: Props): JSX.Element {
  const { runsHandedInCode } = choices.value;
  return (
    <>
      <Lessons builtIn={builtIn} sources={sources} />
      <RosterAndDue sources={sources} />
      {!IS_ONE_FILE && (
        <label class="check">
          <input
            type="checkbox"
            checked={runsHandedInCode}
            onChange={() => choose({ runsHandedInCode: !runsHandedInCode })}
          />
          Run the students' Python again, with the hidden cases. It is slower than trusting their own record
        </label>
      )}
    </>
  );
}

function Lessons({ builtIn, sources }: Props): JSX.Element {
  const ticked = choices.value.lessons ?? sources?.lessons ?? [];
  const found = sources?.found_lessons ?? [...pile.value.keys()].filter((name) => /\.md$/i.test(name));
  const written = draft.value ? [draft.value, ...drafts.value] : drafts.value;
  const ids = builtIn.filter(({ tasks }) => tasks > 0).map(({ id }) => id);
  const all = [...new Set([...found, ...ids, ...written.map((lesson) => pathInEditor(lesson)), ...ticked])];
  const toggle = (name: string): void =>
    choose({ lessons: all.filter((other) => ticked.includes(other) !== (other === name)) });
  return (
    <details>
      <summary>
        Lessons:{" "}
        {ticked.map(labelOf).join("; ") ||
          (sources ? "those of the course that anyone worked on" : "not known yet")}
      </summary>
      <fieldset>
        <legend>Tick those that you set</legend>
        {all.map((name) => (
          <label key={name} class="check">
            <input type="checkbox" checked={ticked.includes(name)} onChange={() => toggle(name)} />
            {labelOf(name)}
          </label>
        ))}
      </fieldset>
    </details>
  );
}

function RosterAndDue({ sources }: Pick<Props, "sources">): JSX.Element {
  const { dueDate, dueTime, roster = sources?.roster ?? "" } = choices.value;
  const tables = [...pile.value.keys()].filter((name) => /\.([ct]sv|txt)$/i.test(name));
  return (
    <div class="field">
      <label>
        Roster
        <select value={roster} onChange={({ currentTarget }) => choose({ roster: currentTarget.value })}>
          <option value="">None</option>
          {tables.map((name) => (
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

/** Nothing here happens by itself: a near name may be a classmate's, and a table of marks a student's own. */
export function Offers({ view }: { view: GradingView }): JSX.Element {
  const offer = (text: string, label: string, act: () => Promise<unknown>): JSX.Element => (
    <div key={text} class="card offer">
      <span>{text}</span>
      <button type="button" onClick={() => void act()}>
        {label}
      </button>
    </div>
  );
  return (
    <>
      {view.near_names.map(([name, meant]) =>
        offer(`Is ${name} the same student as ${meant}?`, "Merge them", () => mergeNames(name, meant)),
      )}
      {view.merged.map(([name, others]) =>
        offer(`The work of ${others.join(" and ")} counts for ${name}.`, "Keep them apart", () =>
          partNames([name, ...others]),
        ),
      )}
      {view.sources.mark_tables
        .filter(([, rows]) => rows.length > 0)
        .map(([file, rows]) =>
          offer(
            `${file} has marks that are not counted yet.`,
            "Take them in",
            async () => (await takeInMarks(file, rows)) && remove(file),
          ),
        )}
    </>
  );
}
