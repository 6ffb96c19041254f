// Messages and questions from the page itself, and not from a command.

import { signal } from "@preact/signals";

export interface Action {
  label: string;
  run: () => void;
}

export interface Notice {
  text: string;
  actions: Action[];
}

/** Closing it is to choose none. */
export interface Question {
  title: string;
  text: string;
  choices: string[];
  answer: (choice?: number) => void;
}

export const notices = signal<Notice[]>([]);
export const question = signal<Question | undefined>(undefined);

export function notify(text: string, ...actions: Action[]): void {
  withdraw(text);
  notices.value = [...notices.value, { text, actions }].slice(-3);
}

export function withdraw(text: string): void {
  notices.value = notices.value.filter((notice) => notice.text !== text);
}

/** Gives the index of the choice that is made, if one is. */
export function ask(title: string, text: string, ...choices: string[]): Promise<number | undefined> {
  question.value?.answer();
  return new Promise((resolve) => {
    const answer = (choice?: number): void => {
      if (question.value?.answer === answer) question.value = undefined;
      resolve(choice);
    };
    question.value = { title, text, choices, answer };
  });
}
