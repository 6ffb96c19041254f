// What the card in view has to say of the student's last try.

import { signal } from "@preact/signals";

import type { CardReply, Reply, View } from "../engine/types";

export interface Remark extends CardReply {
  /** Tells it from the one before, which may have had the same words. */
  number: number;
  /** A hint stays while it is followed. A verdict or an error goes with the next try. */
  isLasting: boolean;
}

export class Feedback {
  readonly remark = signal<Remark | undefined>(undefined);
  /** What has just happened on the stage, for a screen reader. */
  readonly narration = signal("");
  /** Whether a command on a card of text has put something on the stage. */
  readonly hasStage = signal(false);

  /** While a trace is open, its steps are said in place of this, which then comes back. */
  private beforeTrace: Remark | undefined;
  private count = 0;

  take(reply: Reply, before: View | undefined, after: View): void {
    const isOnSameCard = placeOf(before) === placeOf(after);
    const [wasTracing, isTracing] = [Boolean(before?.stage.stepper), Boolean(after.stage.stepper)];
    const said = reply.on_card;
    // The same task may be set again.
    if (!isOnSameCard || (before?.is_judged && !after.is_judged)) this.clear();
    if (!said || !(isOnSameCard || reply.problems.length > 0)) return;
    if (reply.outcome === "waiting" && !said.html) return;

    this.narration.value = said.spoken;
    this.hasStage.value ||= isOnSameCard && reply.pane !== null;
    if (isTracing && !wasTracing) this.beforeTrace = this.remark.value;
    if (wasTracing && !isTracing && !said.verdict) this.remark.value = this.beforeTrace;
    else if (said.html || said.verdict) {
      this.count += 1;
      const isLasting = !said.verdict && reply.problems.length === 0;
      this.remark.value = { ...said, number: this.count, isLasting };
    } else if (!this.remark.value?.isLasting) this.remark.value = undefined;
  }

  clear(): void {
    this.remark.value = this.beforeTrace = undefined;
    this.narration.value = "";
    this.hasStage.value = false;
  }
}

/** The card, or in a talk the slide. */
export function placeOf(view: View | undefined): string {
  return view?.card?.key ?? String(view?.snapshot.lesson?.slides?.[0]);
}
