// Plays the open trace, by asking the engine for one event after another.

import { signal } from "@preact/signals";

import type { Stepper } from "../engine/types";
import type { Session } from "./session";

export const SPEEDS = [0.5, 1, 2, 4, 16];

/** A trace takes about this long at the usual speed, as far as the bounds on one event allow. */
const WHOLE_TRACE_MS = 18_000;
const SLOWEST_EVENT_MS = 1_100;
const FASTEST_EVENT_MS = 160;
/** Left between frames, so that a slow phone still answers a press. */
const REST_MS = 25;
/** A longer delay is a stall, or a tab out of sight, and is not made up for. */
const LONGEST_FRAME_MS = 1_500;

/** From one press of Play to the pause. */
interface Run {
  /** The latest event that was asked for. */
  event: bigint;
  timer?: ReturnType<typeof setTimeout>;
}

/** The frames leave no line in the transcript. The place where playing ends leaves one. */
class Player {
  readonly isPlaying = signal(false);
  readonly speed = signal(1);
  private run: Run | undefined;

  constructor(private readonly session: Session) {
    // Frames do not make the session busy, so this is some other command.
    session.isBusy.subscribe((isBusy) => isBusy && this.halt());
  }

  /** Plays the trace that a command opens, unless another command has come after it. */
  async watch(opening: Promise<{ error: string | null } | undefined>): Promise<void> {
    const reply = await opening;
    if (reply && !reply.error && !this.session.isBusy.value && !this.stepper?.is_done) this.play();
  }

  toggle(): void {
    if (this.run) void this.session.send(`step to ${this.run.event}`);
    else if (this.stepper?.is_done) void this.watch(this.session.send("step to 0"));
    else void this.session.finish().then(() => this.play());
  }

  halt(): void {
    clearTimeout(this.run?.timer);
    this.run = undefined;
    this.isPlaying.value = false;
  }

  private get stepper(): Stepper | undefined {
    return this.session.view.value?.stage.stepper ?? undefined;
  }

  private play(): void {
    this.halt();
    if (!this.stepper || this.session.isBusy.value) return;
    this.run = { event: BigInt(this.stepper.event) };
    this.isPlaying.value = true;
    // The first step comes soon, so that the press is seen to have worked.
    this.schedule(this.run, performance.now() - this.eventMs() / 2);
  }

  private eventMs(): number {
    const share = WHOLE_TRACE_MS / Number(this.stepper?.events ?? 1);
    return Math.min(Math.max(share, FASTEST_EVENT_MS), SLOWEST_EVENT_MS) / this.speed.value;
  }

  /** `since` is when the latest event was due. */
  private schedule(run: Run, since: number): void {
    const wait = Math.max(since + this.eventMs() - performance.now(), REST_MS);
    run.timer = setTimeout(() => void this.advance(run, since), wait);
  }

  /** Where frames take longer than events should, each frame covers several. */
  private async advance(run: Run, since: number): Promise<void> {
    if (!this.stepper) return this.halt();
    const [now, eventMs, end] = [performance.now(), this.eventMs(), BigInt(this.stepper.events)];
    const late = Math.min(now - since, LONGEST_FRAME_MS);
    const due = Math.max(Math.floor(late / eventMs), 1);
    run.event += BigInt(due);
    if (run.event >= end) return void this.session.send(`step to ${end}`);

    const isQuiet = await this.session.sendQuietly(`step to ${run.event}`);
    if (this.run !== run) return;
    if (isQuiet) this.schedule(run, now - Math.max(late - due * eventMs, 0));
    else this.halt();
  }
}

const players = new WeakMap<Session, Player>();

export function playerOf(session: Session): Player {
  const player = players.get(session) ?? new Player(session);
  players.set(session, player);
  return player;
}
