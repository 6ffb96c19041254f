import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { goTo, presentation, screen, trial } from "../state/app";
import { readAll } from "../state/files";
import { openFiles, openPastedGraph } from "../state/opening";
import type { Session } from "../state/session";
import { session } from "../state/students";
import { Course } from "./Course";
import { DropZone } from "./DropZone";
import { Header } from "./Header";
import { focusNext } from "./next-focus";
import { Notices, OpenQuestion } from "./Notices";
import { Presenter } from "./Presenter";
import { Prompt } from "./Prompt";
import { Teach } from "./teach/Teach";
import { Workspace } from "./Workspace";

export function App(): JSX.Element {
  const [student, talk] = [trial.value ?? session.value, presentation.value];
  const isInLesson = screen.value === "play" && student?.view.value?.card;
  return (
    <>
      <div class={`app ${isInLesson ? "is-in-lesson" : ""}`} hidden={talk !== undefined}>
        {screen.value === "play" && (
          <button type="button" class="skip-link" onClick={focusNext}>
            Skip to the stage
          </button>
        )}
        <Header />
        {student && <Screens key={student.student} session={student} />}
      </div>
      <OpenQuestion />
      {talk && <Presenter session={talk} />}
    </>
  );
}

async function open(session: Session, files: File[]): Promise<void> {
  goTo("play");
  await openFiles(session, await readAll(files));
}

function Screens({ session }: { session: Session }): JSX.Element {
  useEffect(() => {
    const paste = (event: ClipboardEvent): void => {
      if (screen.value === "teach" || presentation.value || !event.clipboardData) return;
      const [files, text] = [[...event.clipboardData.files], event.clipboardData.getData("text/plain")];
      const isInField =
        event.target instanceof Element && event.target.closest("input, textarea, .code-editor") !== null;
      if (files.length > 0) {
        event.preventDefault();
        void open(session, files);
      } else if (!isInField && text.trim()) {
        goTo("play");
        void openPastedGraph(session, text);
      }
    };
    document.addEventListener("paste", paste);
    return () => document.removeEventListener("paste", paste);
  }, [session]);

  const isPromptAway =
    screen.value === "play" && Boolean(session.view.value?.card) && !session.isPromptOpen.value;
  return (
    <>
      <main>
        {session === trial.value && (
          <div class="notice">
            <p>A trial: nothing is saved.</p>
            <button type="button" onClick={() => goTo("teach")}>
              Back to the editor
            </button>
          </div>
        )}
        <Notices />
        <DropZone
          label="Drop a graph, a lesson, a saved game or a hand-in"
          hidden={screen.value === "teach"}
          onFiles={(files) => void open(session, files)}
        >
          {/* It stays mounted, so that the transcript keeps its place. */}
          <Workspace session={session} hidden={screen.value !== "play"} />
          {screen.value === "course" && (
            <Course session={session} onFiles={(files) => void open(session, files)} />
          )}
        </DropZone>
        {screen.value === "teach" && <Teach session={session} />}
      </main>
      <Prompt session={session} onSend={() => goTo("play")} isAway={isPromptAway} />
    </>
  );
}
