import { useState } from "preact/hooks";

import { fieldsOf, questionOf } from "../state/answering";
import type { Session } from "../state/session";
import { keepUnsent, readUnsent } from "../state/unsent";

interface Unsent<T> {
  question: string;
  value: T;
}

/** The state of an answer that is being put together. It outlasts a reload, and starts afresh with each question. */
export function useUnsent<T>(session: Session, field: string, fresh: T): [T, (value: T) => void] {
  const view = session.view.value;
  const key = session.student === undefined ? undefined : [...fieldsOf(session.student, view), field];
  const question = questionOf(view);
  const [unsent, setUnsent] = useState(() => key && readUnsent<Unsent<T>>(key));
  const set = (value: T): void => {
    setUnsent({ question, value });
    if (key) keepUnsent(key, { question, value });
  };
  return [unsent?.question === question ? unsent.value : fresh, set];
}
