import type { JSX } from "preact";

import type { OpenQuestion } from "../../engine/types";
import type { Session } from "../../state/session";
import { PROSE } from "../fields";
import { InlineHtml } from "../Html";
import { useUnsent } from "../useUnsent";
import { Field } from "./Field";
import { keepFocus } from "./focus";
import { OneOption, SeveralOptions } from "./Options";
import { ProofBuilder } from "./ProofBuilder";
import { Towers } from "./Towers";
import { Versions } from "./Versions";

/** The controls for an answer. Those that are pressed on a picture, or that go under a proof, are in their panes. */
export function Answer({
  session,
  question,
}: {
  session: Session;
  question: OpenQuestion;
}): JSX.Element | null {
  switch (question.form) {
    case "move":
      return (
        <div class="answer">
          <p class="advice strong">{question.advice}</p>
        </div>
      );
    case "typed":
      return <Typed session={session} {...question} />;
    case "towers":
      return <Towers session={session} {...question} />;
    case "words":
      return <OwnWords session={session} written={question.written} />;
    case "one_option":
      return <OneOption session={session} options={question.options} />;
    case "several_options":
      return <SeveralOptions session={session} options={question.options} />;
    case "options_in_order":
      return <ProofBuilder session={session} lines={question.options} />;
    case "nodes":
      return question.typed ? (
        <Typed
          session={session}
          command="answer"
          question={question.typed}
          advice={null}
          keys={[]}
          draft={null}
        />
      ) : null;
    case "path":
    case "proof_line":
      return null;
  }
}

type TypedProps = { session: Session } & Omit<Extract<OpenQuestion, { form: "typed" }>, "form">;

function Typed({ session, command, question, advice, keys, draft }: TypedProps): JSX.Element {
  const [text, setText] = useUnsent(session, "answer", draft ?? "");
  const check = (): void => {
    // A task's own words may have told the student to type the command too.
    const hasCommand = text.trim().toLowerCase().startsWith(`${command} `);
    void session.answer(hasCommand ? text : `${command} ${text}`);
  };
  return (
    <div class="answer typed-answer">
      {question && (
        <p class="advice strong">
          <InlineHtml html={question} />
        </p>
      )}
      {advice && (
        <p class="advice">
          <InlineHtml html={advice} />
        </p>
      )}
      <Field text={text} onText={setText} onCheck={check} keys={keys} />
    </div>
  );
}

function OwnWords({ session, written }: { session: Session; written: string }): JSX.Element {
  const [text, setText] = useUnsent(session, "words", written);
  // Bringing back a version would put an end to what is being typed.
  const isChanged = text !== written && text.trim() !== "";
  const submit = (event: Event): void => {
    event.preventDefault();
    void session.answer(`answer ${text.trim()}`);
  };
  return (
    <form class="answer field typed-answer" onSubmit={submit}>
      <label>
        In your own words
        <textarea
          required
          rows={4}
          value={text}
          {...PROSE}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      {written && !isChanged && <Versions session={session} />}
      <button class="primary" onPointerDown={keepFocus}>
        Save
      </button>
      {written && text !== written && <p class="faint saved-answer">Saved so far: {written}</p>}
    </form>
  );
}
