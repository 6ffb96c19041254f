import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { endTrial } from "../state/app";
import { isSaving } from "../state/database";
import { nameOf } from "../state/roll";
import {
  bringBack,
  erase,
  GUEST,
  handOverTo,
  refreshRoll,
  removeStudent,
  renameStudent,
  roll,
  session,
  takeGuestsWork,
} from "../state/students";
import { PERSONS_NAME } from "./fields";

/** Choosing who is working, and renaming or removing them. */
export function Students({ onDone }: { onDone: () => void }): JSX.Element {
  const [takesWork, setTakesWork] = useState(false);
  useEffect(() => void refreshRoll(), []);
  const current = session.value?.student;
  const finishWith = (change: Promise<void>): void => {
    onDone();
    endTrial();
    void change;
  };
  const choose = (student: string): void =>
    finishWith(takesWork ? takeGuestsWork(student) : handOverTo(student));
  return (
    <>
      <p class="faint">Each name has its own progress on this device. There is no password.</p>
      {current === GUEST && isSaving.value && session.value?.hasWork() && (
        <label class="check">
          <input type="checkbox" checked={takesWork} onChange={() => setTakesWork(!takesWork)} />
          The guest's work is mine: take it with me
        </label>
      )}
      <div class="buttons">
        {[GUEST, ...roll.value.present].map((student) => (
          <button
            type="button"
            key={student}
            aria-pressed={student === current}
            onClick={() => choose(student)}
          >
            {student || "Guest"}
          </button>
        ))}
      </div>
      <NameField label="New student" action="Start" onName={choose} />
      {current && (
        <details>
          <summary>Rename or remove {current}</summary>
          <NameField label="New name" action="Rename" onName={(name) => finishWith(renameStudent(name))} />
          <button type="button" onClick={() => finishWith(removeStudent())}>
            Remove {current}
          </button>
        </details>
      )}
      {roll.value.removed.length > 0 && (
        <details>
          <summary>Removed students</summary>
          {roll.value.removed.map((key) => (
            <div class="buttons removed" role="group" aria-label={nameOf(key)} key={key}>
              <span>{nameOf(key)}</span>
              <button type="button" onClick={() => finishWith(bringBack(key))}>
                Bring back
              </button>
              <button type="button" onClick={() => void erase(key)}>
                Erase
              </button>
            </div>
          ))}
        </details>
      )}
    </>
  );
}

function NameField(props: { label: string; action: string; onName: (name: string) => void }): JSX.Element {
  const [name, setName] = useState("");
  const submit = (event: Event): void => {
    event.preventDefault();
    if (name.trim()) props.onName(name);
  };
  return (
    <form class="field" onSubmit={submit}>
      <label>
        {props.label}
        <input
          value={name}
          maxLength={100}
          {...PERSONS_NAME}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </label>
      <button>{props.action}</button>
    </form>
  );
}
