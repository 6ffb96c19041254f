import type { JSX } from "preact";
import { useRef } from "preact/hooks";

import { AS_TYPED } from "../fields";
import { Icon } from "../Icon";
import { keepFocus } from "./focus";

interface Props {
  text: string;
  onText: (text: string) => void;
  onCheck: () => void;
  /** In rows. A phone has them under the field. */
  keys: string[][];
  example?: string;
}

/** One answer, which wraps as it grows so that all of it can be seen. */
export function Field({ text, onText, onCheck, keys, example = "Your answer" }: Props): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  const insert = (key: string): void => {
    const input = field.current;
    if (!input) return;
    input.setRangeText(key, input.selectionStart, input.selectionEnd, "end");
    onText(input.value);
  };
  const rubOut = (): void => {
    const input = field.current;
    if (input && input.selectionStart === input.selectionEnd && input.selectionStart > 0)
      input.selectionStart -= 1;
    insert("");
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    onCheck();
  };
  // Some phones send no key for Enter, but all of them say what is about to be typed.
  const checkOnEnter = (event: InputEvent): void => {
    if (event.inputType !== "insertLineBreak") return;
    event.preventDefault();
    field.current?.form?.querySelector<HTMLElement>(".primary")?.click();
  };
  return (
    <form class="entry-field" onSubmit={submit}>
      <div class="entry-row">
        <div class="growing" data-text={text}>
          <textarea
            ref={field}
            aria-label="Your answer"
            placeholder={example}
            required
            rows={1}
            value={text}
            {...AS_TYPED}
            enterkeyhint="go"
            onBeforeInput={checkOnEnter}
            onInput={(event) => onText(event.currentTarget.value.replaceAll("\n", " "))}
          />
        </div>
        <button class="primary" onPointerDown={keepFocus}>
          Check
        </button>
      </div>
      {keys.map((row, index) => (
        <div class="keys" role="group" aria-label="Keys" key={row.join()} onPointerDown={keepFocus}>
          {row.map((key) => (
            <button type="button" key={key} tabIndex={-1} onClick={() => insert(key)}>
              {key.trim()}
            </button>
          ))}
          {index === keys.length - 1 && (
            <button type="button" aria-label="Rub out" tabIndex={-1} onClick={rubOut}>
              <Icon name="backspace" />
            </button>
          )}
        </div>
      ))}
    </form>
  );
}
