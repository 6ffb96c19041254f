// Marks one question for the whole class, an answer at a time. Every change is stored as it is made.

import type { JSX, TargetedKeyboardEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { AnswerToMark, MarkRow, QuestionToMark } from "../../engine/types";
import { forgetMarks, saveMark } from "../../state/marks";
import { Dialog } from "../Dialog";
import { PROSE } from "../fields";
import { Html } from "../Html";

/** One for each comment that can be used again. */
const KEYS = "abcdefghijklmnopqrstuvwxyz";

type Mark = Pick<MarkRow, "points" | "comment">;

export const isMarked = ({ row }: AnswerToMark): boolean => row.points !== "";

interface Props {
  questions: QuestionToMark[];
  onClose: () => void;
}

export function Marking({ questions: given, onClose }: Props): JSX.Element | null {
  const [questions, setQuestions] = useState(given);
  const all = questions.flatMap((question) => question.answers.map((answer) => ({ question, answer })));
  const firstLeft = (isWanted: (question: QuestionToMark) => boolean): number => {
    const left = all.findIndex(({ question, answer }) => isWanted(question) && !isMarked(answer));
    return left >= 0
      ? left
      : Math.max(
          0,
          all.findIndex(({ question }) => isWanted(question)),
        );
  };
  const [place, setPlace] = useState(() => firstLeft((question) => !question.is_judged));
  const { question, answer } = all[place] ?? {};
  if (!question || !answer) return null;

  const change = (mark: Partial<Mark>): void => {
    const row = { ...answer.row, ...mark };
    saveMark(row, answer.stored);
    const answers = question.answers.map((other) =>
      other === answer ? { ...answer, row, stored: row } : other,
    );
    setQuestions(questions.map((other) => (other === question ? { ...question, answers } : other)));
  };
  // The work that was judged is there only for one who goes to look for it.
  const isLast = all[place + 1]?.question.is_judged !== question.is_judged;
  const move = (step: number): void => (step > 0 && isLast ? onClose() : setPlace(Math.max(0, place + step)));
  const labelOf = ({ id, answers, is_judged }: QuestionToMark): string =>
    `${id} (${is_judged ? `${answers.length} to look over` : `${answers.filter(isMarked).length} of ${answers.length} marked`})`;
  return (
    <Dialog title="Marking" isWide onClose={onClose}>
      <div class="marking">
        <select
          aria-label="Question"
          value={question.id}
          onChange={({ currentTarget }) => setPlace(firstLeft(({ id }) => id === currentTarget.value))}
        >
          {questions.map((each) => (
            <option key={each.id} value={each.id}>
              {labelOf(each)}
            </option>
          ))}
        </select>
        <div class="asked" tabIndex={0} role="group" aria-label="The question">
          <Html html={question.html} />
        </div>
        <div aria-live="polite">
          <h3>
            {answer.row.student}{" "}
            <span class="faint">
              {question.answers.indexOf(answer) + 1} of {question.answers.length}
            </span>
          </h3>
          <p class={question.is_judged ? "to-mark is-code" : "to-mark"} tabIndex={0}>
            {answer.shown}
          </p>
          {answer.verdict && <p class="faint">{answer.verdict}</p>}
        </div>
        <MarkForm
          key={place}
          question={question}
          mark={answer.row}
          isLast={isLast}
          onChange={change}
          onMove={move}
        />
        <button
          type="button"
          class="forget"
          onClick={() => void forgetMarks().then((isDone) => isDone && onClose())}
        >
          Forget all marks
        </button>
      </div>
    </Dialog>
  );
}

interface FormProps {
  question: QuestionToMark;
  mark: Mark;
  isLast: boolean;
  onChange: (mark: Partial<Mark>) => void;
  onMove: (step: number) => void;
}

function MarkForm({ question, mark, isLast, onChange, onMove }: FormProps): JSX.Element {
  const points = useRef<HTMLInputElement>(null);
  const [reusable] = useState(() => commentsOn(question));
  const showPoints = (value: string): void => {
    if (points.current) points.current.value = value.replace(",", ".");
    // On a phone, the keyboard would cover the answer.
    if (matchMedia("(pointer: coarse)").matches) return;
    points.current?.focus();
    points.current?.select();
  };
  // The dialog takes the focus as it opens, which is after this is first drawn.
  useLayoutEffect(() => queueMicrotask(() => showPoints(mark.points)), []);

  const give = (given: Partial<Mark>): void => {
    onChange(given);
    showPoints(given.points ?? mark.points);
  };
  const reuse = (other: Mark): void => give({ comment: other.comment, points: other.points || mark.points });
  const move = (step: number): void => void (points.current?.reportValidity() && onMove(step));
  const onKey = (event: TargetedKeyboardEvent<HTMLElement>): void => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const isInPoints = event.currentTarget === points.current;
    const other = isInPoints && event.key.length === 1 ? reusable[KEYS.indexOf(event.key)] : undefined;
    if (event.key === "Enter" && (isInPoints || !event.shiftKey)) move(event.shiftKey ? -1 : 1);
    else if (isInPoints && ["ArrowUp", "ArrowDown"].includes(event.key))
      move(event.key === "ArrowUp" ? -1 : 1);
    else if (other) reuse(other);
    else return;
    event.preventDefault();
  };
  const most = Number(question.points);
  return (
    <>
      <div class="buttons">
        <label class="check">
          Points
          <input
            ref={points}
            type="number"
            min={0}
            max={most}
            step={0.01}
            inputMode="decimal"
            onKeyDown={onKey}
            onInput={({ currentTarget: { validity, value } }) =>
              onChange({ points: validity.valid && value ? String(Number(value)) : "" })
            }
          />
          of {most}
        </label>
        {[...new Set([0, Math.round(most * 50) / 100, most])].map((share) => (
          <button
            key={share}
            type="button"
            tabIndex={-1}
            aria-pressed={mark.points === String(share)}
            onClick={() => give({ points: String(share) })}
          >
            {share}
          </button>
        ))}
      </div>
      <textarea
        aria-label="Comment"
        placeholder="Comment"
        rows={2}
        value={mark.comment}
        {...PROSE}
        onKeyDown={onKey}
        onInput={({ currentTarget }) => onChange({ comment: currentTarget.value })}
      />
      <div class="buttons">
        <button type="button" onClick={() => move(-1)}>
          Back
        </button>
        <button type="button" class="primary" onClick={() => move(1)}>
          {isLast ? "Finish" : "Next"}
        </button>
        <span class="faint keys">
          Type the points. Tab goes to the comment, Enter on, and ↑ back. A letter uses a comment again.
        </span>
      </div>
      {reusable.map((other, index) => (
        <button
          key={other.comment}
          type="button"
          class="reusable"
          aria-pressed={other.comment === mark.comment}
          onClick={() => reuse(other)}
        >
          <kbd>{KEYS[index]}</kbd> <span>{other.comment}</span> <b>{other.points}</b>
        </button>
      ))}
    </>
  );
}

/** Each with the points that it was first given with, in the order of the class. */
function commentsOn({ answers }: QuestionToMark): Mark[] {
  const marks = answers.map(({ row }) => row).filter(({ comment }) => comment.trim() !== "");
  return marks.filter(
    ({ comment }, index) => marks.findIndex((other) => other.comment === comment) === index,
  );
}
