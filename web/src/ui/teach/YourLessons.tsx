import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { fileOf, lessons, loadDrafts, openDraft, openNew, removeDraft, type Draft } from "../../state/draft";
import { Dialog } from "../Dialog";
import { IconButton } from "../Icon";

/** Every lesson that has been written or opened in this browser. */
export function YourLessons({ open }: { open: Draft }): JSX.Element {
  const [isShown, setIsShown] = useState(false);
  const choose = (lesson: Draft): void => {
    setIsShown(false);
    openDraft(lesson);
  };
  const openCopy = (text: string): void => {
    setIsShown(false);
    openNew(fileOf(open), text, open.files);
  };
  const earlier = lessons.value.find(({ id }) => id === open.id)?.earlier ?? [];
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
          {earlier.length > 0 && <h3>{fileOf(open)}, before each large cut</h3>}
          {earlier.map(({ text, savedAt }) => (
            <section class="version" key={savedAt}>
              <div class="buttons">
                <span class="faint">{new Date(savedAt).toLocaleString()}</span>
                <button type="button" onClick={() => openCopy(text)}>
                  Open a copy
                </button>
              </div>
              <pre tabIndex={0}>{text}</pre>
            </section>
          ))}
        </Dialog>
      )}
    </>
  );
}
