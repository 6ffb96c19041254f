import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Stepper as StepperData } from "../../engine/types";
import { playerOf, SPEEDS } from "../../state/player";
import type { Session } from "../../state/session";
import { Icon, IconButton } from "../Icon";
import { commas } from "../numbers";
import { useRoom } from "./room";
import { useSteppingKeys } from "./stepping-keys";

/** A trace of 64 disks has more events than a slider has places, or than a JavaScript number can count. */
const MOST_PLACES = 10_000n;

interface Props {
  session: Session;
  stepper: StepperData;
}

export function Stepper({ session, stepper }: Props): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  const player = playerOf(session);
  const isHidden = useRoom(root).width === 0;
  useSteppingKeys(session, root);
  // Nothing plays out of sight.
  useLayoutEffect(() => (isHidden ? undefined : () => player.halt()), [player, isHidden]);

  const { event, events } = stepper;
  return (
    <div class="stepper" role="group" aria-label="Stepping" ref={root}>
      <div class="stepper-row">
        <p class="stepper-caption">
          <span>{stepper.caption}</span>
        </p>
        {events.length < 10 && <span class="tally faint">{`${commas(event)} / ${commas(events)}`}</span>}
        <IconButton icon="close" label="Close the trace" onPress={() => void session.send("stop")} />
      </div>
      <div class="stepper-row">
        <IconButton
          icon="left"
          label="Step back"
          isUseless={event === "0"}
          onPress={() => void session.send("back")}
        />
        <PlayButton session={session} stepper={stepper} />
        <IconButton
          icon="right"
          label="Step forward"
          isUseless={stepper.is_done}
          onPress={() => void session.send("step")}
        />
        <button type="button" class="step-over" onClick={() => void session.send("step over")}>
          Step over
        </button>
        <Slider session={session} stepper={stepper} />
        <select
          aria-label="Speed"
          title="Speed"
          value={player.speed.value}
          onChange={({ currentTarget }) => (player.speed.value = Number(currentTarget.value))}
        >
          {SPEEDS.map((speed) => (
            <option key={speed} value={speed}>
              {speed === 0.5 ? "½" : speed}×
            </option>
          ))}
        </select>
      </div>
    </div>
  );
}

function PlayButton({ session, stepper }: Props): JSX.Element {
  const button = useRef<HTMLButtonElement>(null);
  const player = playerOf(session);
  const isPlaying = player.isPlaying.value;
  // A Watch button has gone by now, and has dropped the focus.
  useLayoutEffect(() => {
    if (isPlaying && document.activeElement === document.body) button.current?.focus({ preventScroll: true });
  }, [isPlaying]);

  const label = isPlaying ? "Pause" : stepper.is_done ? "Play again" : "Play the steps";
  return (
    <button
      type="button"
      class="icon-button primary play"
      aria-label={label}
      title={`${label} (Space)`}
      ref={button}
      onClick={() => player.toggle()}
    >
      <Icon name={isPlaying ? "pause" : stepper.is_done ? "again" : "play"} />
    </button>
  );
}

function Slider({ session, stepper }: Props): JSX.Element {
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

  return (
    <input
      type="range"
      aria-label="Step"
      // A screen reader says each change of this.
      aria-valuetext={playerOf(session).isPlaying.value ? "Playing" : `Step ${event} of ${events}`}
      max={Number(places)}
      value={held ?? (events === 0n ? 0 : Number((event * places) / events))}
      onInput={({ currentTarget }) => void slideTo(currentTarget.valueAsNumber)}
    />
  );
}
