// One request to the engine's wasm, and its response.

import type { Connection } from "../../generated/hanoi_wasm";
import type { RequestName } from "./types";

/** The same ones, in the same order, always bring a fresh engine to the same state. */
export interface TimedRequest {
  name: RequestName;
  argument: unknown;
  /** What the engine takes the time to be, as from `Date.now`. */
  moment: number;
}

/** Bytes cross beside the JSON, which has only their numbers. */
export function exchange(connection: Connection, { name, argument, moment }: TimedRequest): unknown {
  const attach = (_: string, value: unknown): unknown =>
    value instanceof Uint8Array ? { attachment: connection.attach(value) } : value;
  const detach = (_: string, value: { attachment?: number } | null): unknown =>
    value?.attachment === undefined ? value : connection.detach(value.attachment);
  const response = connection.send(JSON.stringify({ [name]: argument }, attach), moment);
  return (JSON.parse(response, detach) as Record<RequestName, unknown>)[name];
}
