import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import type { Stepper as StepperData } from "../../engine/types";
import type { Session } from "../../state/session";
import { IconButton } from "../Icon";
import { commas } from "../numbers";

/** A trace of 64 disks has more events than a slider has places, or than a JavaScript number can count. */
const MOST_PLACES = 10_000n;

export function Stepper({ session, stepper }: { session: Session; stepper: StepperData }): JSX.Element {
  const [event, events] = [BigInt(stepper.event), BigInt(stepper.events)];
  const places = events < MOST_PLACES ? events : MOST_PLACES;
  const [held, setHeld] = useState<number>();
  const slide = useRef<{ wanted?: number; isSending: boolean; entry?: number }>({ isSending: false });

  /** Only the latest place is sent, and one slide is one line of the transcript. */
  const slideTo = async (place: number): Promise<void> => {
    const state = slide.current;
    state.wanted = place;
    setHeld(place);
    if (state.isSending) return;
    state.isSending = true;
    while (state.wanted !== undefined) {
      const target = (BigInt(state.wanted) * events) / places;
      state.wanted = undefined;
      await session.send(`step to ${target}`, state.entry === session.transcript.last?.id);
      state.entry = session.transcript.last?.id;
    }
    state.isSending = false;
    setHeld(undefined);
  };

  const label = events < 10n ** 9n ? `${commas(event)} / ${commas(events)}` : "";
  return (
    <div class="stepper" role="group" aria-label="Stepping">
      <IconButton
        icon="left"
        label="Step back"
        isUseless={event === 0n}
        onPress={() => void session.send("back")}
      />
      <input
        type="range"
        aria-label="Step"
        aria-valuetext={`Step ${event} of ${events}`}
        max={Number(places)}
        value={held ?? (events === 0n ? 0 : Number((event * places) / events))}
        onInput={({ currentTarget }) => void slideTo(currentTarget.valueAsNumber)}
      />
      <IconButton
        icon="right"
        label="Step forward"
        isUseless={stepper.is_done}
        onPress={() => void session.send("step")}
      />
      <span class="tally">{label}</span>
      <button type="button" onClick={() => void session.send("step over")}>
        Step over
      </button>
      <IconButton icon="close" label="Close the trace" onPress={() => void session.send("stop")} />
    </div>
  );
}
