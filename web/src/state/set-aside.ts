// A tab's game that could not be shown when it was due. It is kept until the student brings it back or forgets it.

import { notify, withdraw } from "./notices";
import { forgetSession, keyAside, saveSession, timeAside, type SavedSession } from "./store";

export class SetAside {
  private readonly offers: string[] = [];

  /** `goBackTo` says why it failed, with no text if it did not, and gives nothing if it was stopped. */
  constructor(
    private readonly student: string | undefined,
    private readonly goBackTo: (saved: SavedSession) => Promise<string | undefined>,
  ) {}

  async keep(saved: SavedSession, problem = ""): Promise<void> {
    const key = keyAside();
    if (this.student !== undefined) await saveSession(this.student, key, saved);
    this.offer(key, saved, problem);
  }

  offer(key: string, saved: SavedSession, problem = ""): void {
    const forget = (): void => void (this.student !== undefined && forgetSession(this.student, key));
    const bringBack = async (): Promise<void> => {
      const outcome = await this.goBackTo(saved);
      if (outcome === "") forget();
      else this.offer(key, saved, outcome);
    };
    const when = timeAside(key).toLocaleString();
    const text = `A game was set aside on ${when}. Your progress is safe. ${problem}`.trim();
    this.offers.push(text);
    notify(
      text,
      { label: "Bring it back", run: () => void bringBack() },
      { label: "Forget it", run: forget },
    );
  }

  /** They are not for the next student to settle. */
  withdrawAll(): void {
    for (const text of this.offers) withdraw(text);
  }
}
