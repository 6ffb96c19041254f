import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { toolsThread, areToolsBusy } from "../../state/instructor-tools";
import { draft, loadDrafts } from "../../state/draft";
import type { Session } from "../../state/session";
import { Busy } from "../Busy";
import { Grading } from "./Grading";
import { Writing } from "./Writing";

const tool = signal<"write" | "grade">("write");

export function Teach({ session }: { session: Session }): JSX.Element {
  useEffect(() => {
    const load = (): void => void loadDrafts();
    load();
    window.addEventListener("focus", load);
    return () => window.removeEventListener("focus", load);
  }, []);
  return (
    <div class="teach">
      <div class="tabs" role="group" aria-label="Tool">
        <button type="button" aria-pressed={tool.value === "write"} onClick={() => (tool.value = "write")}>
          Write and present
        </button>
        <button type="button" aria-pressed={tool.value === "grade"} onClick={() => (tool.value = "grade")}>
          Grade
        </button>
      </div>
      {tool.value === "grade" && <Grading builtIn={session.view.value?.snapshot.lessons ?? []} />}
      {tool.value === "write" && draft.value && (
        <Writing session={session} draft={draft.value} key={draft.value.id} />
      )}
      <Busy thread={toolsThread.value} isBusy={areToolsBusy.value} onStop={() => toolsThread.value?.stop()} />
    </div>
  );
}
