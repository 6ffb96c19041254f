import type { JSX } from "preact";

import { notices, question, withdraw, type Action, type Notice } from "../state/notices";
import { Dialog } from "./Dialog";
import { IconButton } from "./Icon";

export function Notices(): JSX.Element {
  const act = (notice: Notice, action: Action): void => {
    withdraw(notice.text);
    action.run();
  };
  return (
    <div class="notices" role="status">
      {notices.value.map((notice) => (
        <div class="notice" key={notice.text}>
          <p>{notice.text}</p>
          {notice.actions.map((action) => (
            <button type="button" key={action.label} onClick={() => act(notice, action)}>
              {action.label}
            </button>
          ))}
          <IconButton icon="close" label="Dismiss" onPress={() => withdraw(notice.text)} />
        </div>
      ))}
    </div>
  );
}

export function OpenQuestion(): JSX.Element | null {
  const asked = question.value;
  if (!asked) return null;
  return (
    <Dialog title={asked.title} key={asked.text} onClose={() => asked.answer()}>
      <p>{asked.text}</p>
      {asked.choices.map((choice, index) => (
        <button type="button" key={choice} onClick={() => asked.answer(index)}>
          {choice}
        </button>
      ))}
      <button type="button" onClick={() => asked.answer()}>
        Cancel
      </button>
    </Dialog>
  );
}
