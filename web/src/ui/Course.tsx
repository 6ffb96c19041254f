import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { ListedLesson } from "../engine/types";
import { goTo } from "../state/app";
import { download } from "../state/files";
import type { Session } from "../state/session";
import { loadPreferences, setPreference } from "../state/store";
import { FileButton } from "./DropZone";
import { PERSONS_NAME } from "./fields";
import { Html } from "./Html";
import { Icon } from "./Icon";

interface Props {
  session: Session;
  onFiles: (files: File[]) => void;
}

export function Course({ session, onFiles }: Props): JSX.Element {
  const lessons = session.view.value?.snapshot.lessons ?? [];
  const teachers = session.view.value?.snapshot.teachers_lessons ?? [];
  const total = (key: "done" | "tasks" | "due"): number =>
    lessons.reduce((sum, lesson) => sum + lesson[key], 0);
  const play = (command: string): void => {
    goTo("play");
    void session.send(command);
  };
  const learn = ({ name }: ListedLesson): void => {
    goTo("play");
    void session.sendWithNames([name], ([typed]) => `learn ${typed}`);
  };
  // A lesson with no tasks is only for reading, and comes last.
  const numbered = [...lessons.entries()].sort(
    ([, one], [, other]) => Number(!one.tasks) - Number(!other.tasks),
  );
  return (
    <div class="sheet course">
      {teachers.length > 0 && (
        <>
          <h2>From your teacher</h2>
          <ul class="lessons">
            {teachers.map((lesson) => (
              <li key={lesson.id}>
                <LessonCard lesson={lesson} onPress={() => learn(lesson)} />
              </li>
            ))}
          </ul>
        </>
      )}
      <h2>The course</h2>
      <p class="faint">
        Recursion, induction and breadth-first search. You have done {total("done")} of {total("tasks")}{" "}
        tasks.
      </p>
      {total("due") > 0 && (
        <div class="buttons due-now">
          <button type="button" onClick={() => play("practice")}>
            Practise what is due ({total("due")})
          </button>
        </div>
      )}
      <ul class="lessons">
        {numbered.map(([number, lesson]) => (
          <li key={lesson.id}>
            <LessonCard number={number} lesson={lesson} onPress={() => learn(lesson)} />
          </li>
        ))}
      </ul>
      <div class="cards">
        <section class="card">
          <h3>Practise</h3>
          <p class="faint">
            A task that you got right is strong for some days. Then it is due, as is any that you missed, and
            comes back among new ones. It is not graded.
          </p>
          <div class="buttons">
            <button type="button" onClick={() => play("practice")}>
              Start practising
            </button>
          </div>
        </section>
        <HandIn session={session} />
        <section class="card">
          <h3>Open a file</h3>
          <p class="faint">A hand-in from another device is added to your progress here. Nothing is lost.</p>
          <div class="buttons">
            <FileButton onFiles={onFiles}>Restore from a hand-in</FileButton>
            <FileButton onFiles={onFiles}>Open your teacher's lesson</FileButton>
          </div>
        </section>
      </div>
    </div>
  );
}

interface CardProps {
  /** A teacher's lesson has none. */
  number?: number;
  lesson: ListedLesson;
  onPress: () => void;
}

function LessonCard({ number, lesson, onPress }: CardProps): JSX.Element {
  const { title, tasks, strong, due, is_next: isNext } = lesson;
  const done = lesson.done + lesson.written;
  const isDone = tasks > 0 && done === tasks;
  return (
    <button
      type="button"
      class={`lesson-card ${isNext ? "next" : ""} ${isDone ? "done" : ""}`}
      onClick={onPress}
    >
      <span class="lesson-number">
        {isDone ? <Icon name="tick" /> : tasks > 0 && number !== undefined ? number : <Icon name="book" />}
      </span>
      <span class="lesson-title">
        {title}
        {lesson.is_extra && <small class="extra"> Extra</small>}
      </span>
      <span class="faint">
        <span>
          {tasks > 0 ? `${done} of ${tasks} done` : "To read"}
          {strong > 0 && <span class="strong-count"> · {strong} strong</span>}
          {due > 0 && <span class="due-count"> · {due} due</span>}
        </span>
        {isNext && <strong>{done > 0 ? "Go on" : "Start here"}</strong>}
      </span>
      {tasks > 0 && <progress value={done} max={tasks} aria-hidden="true" />}
    </button>
  );
}

function HandIn({ session }: { session: Session }): JSX.Element {
  const [name, setName] = useState(session.student ?? "");
  const [result, setResult] = useState("");
  useEffect(() => {
    if (!session.student)
      void loadPreferences().then((known) => setName((typed) => typed || (known?.guestName ?? "")));
  }, [session]);

  const handIn = async (): Promise<void> => {
    if (!session.student) await setPreference("guestName", name);
    const file = `${name.trim().replace(/[^\p{L}\p{N}]+/gu, "-")}-hand-in.json`;
    const reply = await session.start(
      { job: "handin", name, file },
      `hanoi handin --name "${name}" -o ${file}`,
    );
    const bytes = reply?.changed.get(file);
    if (bytes) download(file, bytes);
    setResult(reply?.html ?? "");
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    void handIn();
  };
  return (
    <section class="card">
      <h3>Hand in your work</h3>
      <p class="faint">
        All your answers go in one file, to give to your teacher or to take to another device.
      </p>
      <form class="field" onSubmit={submit}>
        <label>
          Your name
          <input
            required
            value={name}
            maxLength={100}
            {...PERSONS_NAME}
            autoComplete="name"
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <button class="primary">Download hand-in</button>
      </form>
      <div role="status">
        <Html html={result} />
      </div>
    </section>
  );
}
