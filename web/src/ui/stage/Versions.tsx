import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Versions as Found } from "../../engine/types";
import type { Session } from "../../state/session";
import { Dialog } from "../Dialog";
import { IconButton } from "../Icon";

/** The way back to earlier code, or to an earlier written answer. */
export function Versions({ session }: { session: Session }): JSX.Element {
  const [found, setFound] = useState<Found>();
  const open = async (): Promise<void> => {
    await session.flushCode();
    await session.catchUp();
    setFound(await session.ask("versions"));
  };
  const recover = (number: number): void => {
    setFound(undefined);
    void session.answer(`recover ${number}`);
  };
  return (
    <>
      <IconButton icon="history" label="Earlier versions" onPress={() => void open()} />
      {found && (
        <Dialog title="Earlier versions" onClose={() => setFound(undefined)}>
          <p class="faint">
            {found.earlier.length > 0
              ? "When you bring one back, what you have now is kept here too."
              : "There are none yet. Whatever you replace is kept here."}
          </p>
          {found.earlier.map(({ number, text, about }) => (
            <section class="version" key={number} aria-label={`Version ${number}`}>
              <div class="buttons">
                <span class="faint">{about || `Version ${number}`}</span>
                <button type="button" onClick={() => recover(number)}>
                  Bring back
                </button>
              </div>
              {found.is_code ? <pre tabIndex={0}>{text}</pre> : <p>{text}</p>}
            </section>
          ))}
        </Dialog>
      )}
    </>
  );
}
