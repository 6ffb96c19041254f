import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Session } from "../state/session";
import { Busy } from "./Busy";
import { useCompletion } from "./completion";
import { AS_TYPED } from "./fields";
import { Icon } from "./Icon";
import { focusNext } from "./next-focus";

const MOST_ROWS = 5;

interface Props {
  session: Session;
  onSend?: () => void;
  /** Only long work is shown, until the prompt is asked for. */
  isAway?: boolean;
}

export function Prompt({ session, onSend, isAway = false }: Props): JSX.Element {
  const box = useRef<HTMLTextAreaElement>(null);
  const draft = session.draft.value;
  const completion = useCompletion(session);
  const browse = useHistory(session);
  const prompt = session.view.value?.prompt;

  // On a phone, focus would bring up the keyboard over the board.
  useLayoutEffect(() => {
    if (matchMedia("(pointer: fine)").matches && session.student !== undefined) box.current?.focus();
  }, []);
  const isAskedFor = session.isPromptOpen.value;
  useLayoutEffect(() => void (isAskedFor && box.current?.focus()), [isAskedFor]);
  // A link or a press on a command has put something there.
  useLayoutEffect(() => void (draft && isAway && (session.isPromptOpen.value = true)), [draft]);
  useEffect(() => {
    const comeToPrompt = (event: KeyboardEvent): void => {
      const isInField = event
        .composedPath()
        .some((part) => part instanceof Element && part.matches("input, textarea, .cm-editor, dialog"));
      if (event.key !== "/" || isInField || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      if (session.view.value?.card) session.isPromptOpen.value = true;
      box.current?.focus();
    };
    document.addEventListener("keydown", comeToPrompt);
    return () => document.removeEventListener("keydown", comeToPrompt);
  }, [session]);

  const send = (): void => {
    const text = session.draft.value;
    session.draft.value = "";
    browse.reset();
    session.enter(text);
    onSend?.();
  };

  const keyDown = (event: KeyboardEvent): void => {
    const isOneLine = !draft.includes("\n");
    const hasSelection = box.current?.selectionStart !== box.current?.selectionEnd;
    if (event.isComposing) return;
    if (event.key === "Enter" && !event.shiftKey) send();
    else if (event.key === "ArrowUp" && isOneLine) browse.by(-1);
    else if (event.key === "ArrowDown" && isOneLine) browse.by(1);
    // With nothing to complete, Tab leaves the prompt as it leaves any field.
    else if (event.key === "Tab" && !event.shiftKey && completion.words.length > 0) completion.advance();
    else if (event.key === "Escape" && completion.words.length > 0) completion.dismiss();
    else if (event.key === "Escape" && session.student !== undefined) {
      session.isPromptOpen.value = false;
      focusNext();
    } else if (event.key === "c" && event.ctrlKey && !hasSelection) {
      session.draft.value = "";
      session.stop();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  };

  const submit = (event: Event): void => {
    event.preventDefault();
    send();
  };
  const choose = (word: string): void => {
    completion.take(word);
    box.current?.focus();
  };
  const mode = prompt?.awaits ?? prompt?.modes.join(", ");
  return (
    <footer class={`prompt ${isAway ? "is-away" : ""}`}>
      <Busy thread={session.thread.value} isBusy={session.isBusy.value} onStop={() => session.stop()} />
      {completion.words.length > 0 && !isAway && (
        <div class="completions" role="group" aria-label="Completions">
          {completion.words.map((word) => (
            <button
              type="button"
              key={word}
              onPointerDown={(event) => event.preventDefault()}
              onClick={() => choose(word)}
            >
              {word}
            </button>
          ))}
        </div>
      )}
      <form onSubmit={submit} hidden={isAway}>
        <span class="prompt-mark" aria-hidden="true">
          {mode && <span class="mode">[{mode}] </span>}
          {prompt?.awaits ? "...>" : "hanoi>"}
        </span>
        <textarea
          ref={box}
          aria-label="Command"
          placeholder={prompt?.awaits ?? "Type a command, or help"}
          rows={Math.min(draft.split("\n").length, MOST_ROWS)}
          value={draft}
          {...AS_TYPED}
          enterkeyhint="send"
          onInput={(event) => (session.draft.value = event.currentTarget.value)}
          onKeyDown={keyDown}
        />
        <button
          class="icon-button primary"
          aria-label="Run"
          onPointerDown={(event) => event.preventDefault()}
        >
          <Icon name="send" />
        </button>
      </form>
    </footer>
  );
}

function useHistory(session: Session): { by: (steps: number) => void; reset: () => void } {
  const [browsed, setBrowsed] = useState<{ index: number; unsent: string }>();
  useEffect(() => setBrowsed(undefined), [session]);
  return {
    by(steps) {
      const { history } = session;
      const from = browsed ?? { index: history.length, unsent: session.draft.value };
      const index = Math.max(0, Math.min(from.index + steps, history.length));
      session.draft.value = history[index] ?? from.unsent;
      setBrowsed(index < history.length ? { ...from, index } : undefined);
    },
    reset: () => setBrowsed(undefined),
  };
}
