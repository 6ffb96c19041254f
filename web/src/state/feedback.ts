// What the card in view has to say of the student's last try.

import { signal } from "@preact/signals";

import type { CardReply, Reply, View } from "../engine/types";

export interface Remark extends CardReply {
  /** Tells it from the one before, which may have had the same words. */
  number: number;
  /** A hint stays while it is followed. A verdict or an error goes with the next try. */
  isLasting: boolean;
  /** One from before a trace gives way to it, and comes back when it closes. */
  isOfTrace: boolean;
}

export class Feedback {
  readonly remark = signal<Remark | undefined>(undefined);
  /** What has just happened on the stage, for a screen reader. */
  readonly narration = signal("");
  /** Whether a command on a card of text has put something on the stage. */
  readonly hasStage = signal(false);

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
    const isPlain = !said.verdict && reply.problems.length === 0;
    // The stepper has its own caption.
    if (isPlain && (isTracing ? reply.pane !== null : wasTracing)) this.narration.value += said.html;
    else if (said.html || said.verdict) {
      this.count += 1;
      this.remark.value = { ...said, number: this.count, isLasting: isPlain, isOfTrace: isTracing };
    } else if (!this.remark.value?.isLasting) this.remark.value = undefined;
  }

  clear(): void {
    this.remark.value = undefined;
    this.narration.value = "";
    this.hasStage.value = false;
  }
}

/** The card, or in a talk the slide. */
function placeOf(view: View | undefined): string {
  return view?.card?.key ?? String(view?.snapshot.lesson?.slides?.[0]);
}
