import type { CSSProperties, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import type { LiveBoard, Pegs } from "../../engine/types";
import type { Session } from "../../state/session";
import { useGlide } from "./glide";
import { handful } from "./Towers";

const PEGS = [0, 1, 2];
/** A pointer that moves less than this is pressing, and not dragging. */
const DRAG_PIXELS = 8;
const NUMBERED_DISKS = 14;
const LISTED_DISKS = 12;

interface Drag {
  from: number;
  x: number;
  y: number;
}

interface Props {
  session: Session;
  board: LiveBoard;
}

/** It knows no rule: any two pegs are sent as a move, and the engine says what is wrong with it. */
export function Board({ session, board }: Props): JSX.Element {
  const frame = session.animation.frame.value;
  const pegs = frame?.pegs ?? board.pegs;
  const [held, isLocked] = [handful.value, session.view.value?.is_judged];
  const [lifted, setLifted] = useState<number>();
  const [drag, setDrag] = useState<Drag>();
  const [refusal, setRefusal] = useState<{ peg: number; text: string; entry: number | undefined }>();
  const element = useRef<HTMLDivElement>(null);
  const wasDragged = useRef(false);
  useGlide(element, pegs, `${lifted} ${drag?.from}`, frame?.pauseMs);
  useEffect(() => setLifted(undefined), [board.position]);

  const move = async (from: number, to: number): Promise<void> => {
    const reply = await session.send(held > 1 ? `use ${held} ${from} ${to}` : `move ${from} ${to}`);
    const peg = pegs[from]?.length ? to : from;
    setRefusal(reply?.error ? { peg, text: reply.error, entry: session.transcript.last?.id } : undefined);
  };

  const press = (peg: number): void => {
    if (isLocked) return;
    setRefusal(undefined);
    setLifted(lifted === undefined ? peg : undefined);
    if (lifted !== undefined && lifted !== peg) void move(lifted, peg);
  };

  const startDrag = (from: number, down: PointerEvent): void => {
    wasDragged.current = false;
    if (isLocked || !down.isPrimary || down.button !== 0 || !pegs[from]?.length) return;
    const listening = new AbortController();
    const follow = (event: PointerEvent): void => {
      const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
      wasDragged.current ||= Math.hypot(x, y) > DRAG_PIXELS;
      if (!wasDragged.current) return;
      setLifted(undefined);
      setRefusal(undefined);
      setDrag({ from, x, y });
    };
    const drop = (event: PointerEvent): void => {
      listening.abort();
      const area = element.current?.getBoundingClientRect();
      const to = area ? Math.floor(((event.clientX - area.left) / area.width) * PEGS.length) : from;
      const isMove = wasDragged.current && event.type === "pointerup" && to !== from && PEGS.includes(to);
      // The disk stays under the finger until the engine has answered, and glides from there.
      if (isMove) void move(from, to).then(() => setDrag(undefined));
      else setDrag(undefined);
    };
    window.addEventListener("pointermove", follow, { signal: listening.signal });
    window.addEventListener("pointerup", drop, { signal: listening.signal });
    window.addEventListener("pointercancel", drop, { signal: listening.signal });
  };

  const keyDown = (event: KeyboardEvent): void => {
    if (event.key === "Escape" && lifted !== undefined) {
      event.stopPropagation();
      setLifted(undefined);
    } else if (PEGS.map(String).includes(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
      press(Number(event.key));
    }
  };

  const draggedDisk = useRef<number | undefined>(undefined);
  draggedDisk.current = drag ? (draggedDisk.current ?? pegs[drag.from]?.[0]) : undefined;
  const isStillHeld = drag && pegs[drag.from]?.[0] === draggedDisk.current;
  return (
    <div
      class={`board ${board.solved && !frame ? "solved" : ""}`}
      role="group"
      aria-label="Board"
      onKeyDown={keyDown}
    >
      {board.moves_made === "0" && (
        <p class="board-tip" aria-hidden="true">
          {lifted === undefined ? "Drag a disk, or press its peg." : "Now press the peg to put it on."}
        </p>
      )}
      <div class="board-area" ref={element} style={{ "--disks": pegs.flat().length }}>
        {PEGS.map((peg) => (
          <button
            type="button"
            class={`peg ${board.target === peg ? "target" : ""}`}
            key={peg}
            aria-label={describe(peg, pegs[peg] ?? []) + (board.target === peg ? ", the goal" : "")}
            aria-pressed={lifted === peg}
            onPointerDown={(event) => startDrag(peg, event)}
            // A click with no pointer comes from a key.
            onClick={(event) => (event.detail === 0 || !wasDragged.current) && press(peg)}
          >
            <span>Peg {peg}</span>
          </button>
        ))}
        <Disks pegs={pegs} held={held} lifted={lifted} drag={isStillHeld ? drag : undefined} />
        {refusal && refusal.entry === session.transcript.last?.id && (
          <p class={`refusal at-${refusal.peg}`} aria-hidden="true">
            {refusal.text.replaceAll("`", "")}
          </p>
        )}
      </div>
    </div>
  );
}

export function StillBoard({ pegs, label }: { pegs: Pegs; label: string }): JSX.Element {
  const description = pegs.map((disks, peg) => describe(peg, disks)).join(". ");
  return (
    <div class="board still" role="img" aria-label={`${label}. ${description}`}>
      <p class="board-label">{label}</p>
      <div class="board-area" style={{ "--disks": pegs.flat().length }}>
        {PEGS.map((peg) => (
          <div class="peg" key={peg}>
            <span>{peg}</span>
          </div>
        ))}
        <Disks pegs={pegs} />
      </div>
    </div>
  );
}

interface DisksProps {
  pegs: Pegs;
  /** How many disks come up together. */
  held?: number;
  lifted?: number;
  drag?: Drag;
}

function Disks({ pegs, held = 1, lifted, drag }: DisksProps): JSX.Element {
  const placed = pegs.flatMap((disks, peg) =>
    disks.map((disk, depth) => ({ disk, peg, depth, below: disks.length - depth - 1 })),
  );
  const count = placed.length;
  // In one fixed order, so that each disk keeps its element as it moves.
  placed.sort((one, other) => other.disk - one.disk);
  return (
    <div class={`disks ${count > NUMBERED_DISKS ? "thin" : ""}`} aria-hidden="true">
      {placed.map(({ disk, peg, depth, below }) => {
        const isDragged = depth < held && drag?.from === peg;
        const style: CSSProperties = {
          "--peg": peg,
          "--below": depth < held && lifted === peg ? count + 0.9 - depth : below,
          "--size": count > 1 ? disk / (count - 1) : 0.3,
          translate: isDragged ? `${drag.x}px ${drag.y}px` : "",
        };
        // Hundreds of stripes would blur into grey, so thin disks share their colours in bands.
        const colour = count > NUMBERED_DISKS * 3 ? Math.floor((disk * 12) / count) : disk;
        return (
          <div
            class={`disk disk-${colour % 6} ${isDragged ? "dragged" : ""}`}
            key={disk}
            data-disk={disk}
            style={style}
          >
            {count <= NUMBERED_DISKS && disk}
          </div>
        );
      })}
    </div>
  );
}

function describe(peg: number, disks: number[]): string {
  if (disks.length === 0) return `Peg ${peg}, empty`;
  if (disks.length > LISTED_DISKS) return `Peg ${peg}, ${disks.length} disks, with disk ${disks[0]} on top`;
  return disks.length === 1
    ? `Peg ${peg}, disk ${disks[0]}`
    : `Peg ${peg}, from the top, disks ${disks.join(", ")}`;
}
