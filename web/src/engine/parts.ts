// The engine comes in two parts. The first is the whole wasm file, but with a trap for the body of each function that
// the first moves do not need. The rest is those bodies, in order. The build cuts them apart, and the page joins them.

import type { Bytes } from "./types";

const HEADER_BYTES = 8;
const CODE_SECTION = 10;
/** No locals, `unreachable`, `end`. */
export const TRAP = Uint8Array.of(0x00, 0x00, 0x0b);

export function isTrap(body: Uint8Array): boolean {
  return body.length === TRAP.length && TRAP.every((byte, index) => body[index] === byte);
}

/** Wasm writes a number seven bits to a byte, from the lowest. */
export class Reader {
  constructor(
    private readonly bytes: Uint8Array,
    public place = 0,
  ) {}

  number(): number {
    for (let value = 0, shift = 0; ; shift += 7) {
      const byte = this.bytes[this.place++];
      if (byte === undefined) throw new RangeError("The wasm is cut short.");
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  }

  /** Bytes that follow their length. */
  sized(): Uint8Array {
    const length = this.number();
    return this.bytes.subarray(this.place, (this.place += length));
  }
}

function written(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...written(value >> 7)];
}

export function sized(bytes: Uint8Array): ArrayLike<number>[] {
  return [written(bytes.length), bytes];
}

export function concatenated(pieces: ArrayLike<number>[]): Bytes {
  const all = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let place = 0;
  for (const piece of pieces) {
    all.set(piece, place);
    place += piece.length;
  }
  return all;
}

/** The same file, with what `change` gives for the body of each function. */
export function withBodies(wasm: Uint8Array, change: (body: Uint8Array, index: number) => Uint8Array): Bytes {
  const file = new Reader(wasm, HEADER_BYTES);
  while (file.number() !== CODE_SECTION) file.sized();
  const before = wasm.subarray(0, file.place);
  const code = new Reader(file.sized());
  const bodies = Array.from({ length: code.number() }, (_, index) => change(code.sized(), index));
  const section = concatenated([written(bodies.length), ...bodies.flatMap(sized)]);
  return concatenated([before, ...sized(section), wasm.subarray(file.place)]);
}

export function joined(first: Uint8Array, rest: Uint8Array): Bytes {
  const missing = new Reader(rest);
  return withBodies(first, (body) => (isTrap(body) ? missing.sized() : body));
}
