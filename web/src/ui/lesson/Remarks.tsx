import type { JSX } from "preact";

import type { Session } from "../../state/session";
import { Html } from "../Html";
import { Icon, IconButton } from "../Icon";

const ICONS = { right: "tick", wrong: "close", neither: "bulb" } as const;
const PIECES = 18;

/** The verdict, hint or error that belongs to the card. With `isJudged`, its task has closed. */
export function Remarks({ session, isJudged }: { session: Session; isJudged: boolean }): JSX.Element {
  const latest = session.feedback.remark.value;
  const remark = latest?.isOfTrace === Boolean(session.view.value?.stage.stepper) ? latest : undefined;
  const verdict = remark?.verdict;
  const isWin = isJudged && verdict?.tone === "right";
  // The transcript says the same, while it is there.
  const role = session.isPromptOpen.value ? undefined : "status";
  return (
    <div class="remarks" role={role}>
      {remark && (
        <div class={`remark ${verdict?.tone ?? ""} ${isWin ? "is-win" : ""}`} key={remark.number}>
          {verdict && (
            <p class="verdict">
              <span class="medal">
                <Icon name={ICONS[verdict.tone]} />
                {isWin && <Confetti />}
              </span>
              {verdict.heading}
            </p>
          )}
          {!isJudged && (
            <IconButton
              icon="down"
              label="Put this away"
              onPress={() => (session.feedback.remark.value = undefined)}
            />
          )}
          {remark.html && (
            <div class="reasons" tabIndex={0} role="group" aria-label="Feedback">
              <Html html={remark.html} />
            </div>
          )}
        </div>
      )}
      <Html html={session.feedback.narration.value} class="spoken" />
    </div>
  );
}

export function Confetti(): JSX.Element {
  return (
    <span class="confetti" aria-hidden="true">
      {Array.from({ length: PIECES }, (_, piece) => (
        <i key={piece} class={`disk-${piece % 6}`} style={{ "--piece": piece, "--reach": 1 + (piece % 4) }} />
      ))}
    </span>
  );
}
