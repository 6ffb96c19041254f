import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { fileOf, lessons, loadDrafts, openDraft, removeDraft, type Draft } from "../../state/draft";
import { Dialog } from "../Dialog";
import { IconButton } from "../Icon";

/** Every lesson that has been written or opened in this browser. */
export function YourLessons({ open }: { open: Draft }): JSX.Element {
  const [isShown, setIsShown] = useState(false);
  const choose = (lesson: Draft): void => {
    setIsShown(false);
    openDraft(lesson);
  };
  return (
    <>
      <button type="button" onClick={() => void loadDrafts().then(() => setIsShown(true))}>
        Your lessons
      </button>
      {isShown && (
        <Dialog title="Your lessons" onClose={() => setIsShown(false)}>
          {lessons.value.length === 0 && (
            <p class="faint">Each lesson that you write or open is kept here.</p>
          )}
          {lessons.value.map((lesson) => (
            <div class="kept-lesson" key={lesson.id}>
              <button type="button" aria-pressed={lesson.id === open.id} onClick={() => choose(lesson)}>
                {fileOf(lesson)}
                <span class="faint">{lesson.savedAt > 0 && new Date(lesson.savedAt).toLocaleString()}</span>
              </button>
              <IconButton
                icon="bin"
                label={`Delete ${fileOf(lesson)}`}
                onPress={() => void removeDraft(lesson)}
              />
            </div>
          ))}
        </Dialog>
      )}
    </>
  );
}
