// A tab's game that could not be shown when it was due. It is kept until the student brings it back or forgets it.

import { notify } from "./notices";
import { forgetSession, keyAside, saveSession, type SavedSession } from "./store";

export class SetAside {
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
    notify(
      `An earlier game is set aside, and your progress is safe. ${problem}`.trim(),
      { label: "Bring it back", run: () => void bringBack() },
      { label: "Forget it", run: forget },
    );
  }
}
