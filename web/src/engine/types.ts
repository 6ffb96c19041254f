// The engine's types, which are generated from Rust, and those that the page builds on them.

import type { Bytes, PageReply, PageRequest, PageResponse, PageView, PaneKind } from "./protocol";

export type * from "./protocol";

type KeysOf<Union> = Union extends unknown ? keyof Union : never;
type ValueOf<Union, Key extends string> = Union extends Record<Key, infer Value> ? Value : never;

export type RequestName = KeysOf<PageRequest>;
/** What goes with a request, which for some is nothing. */
export type ArgumentOf<Name extends RequestName> =
  ValueOf<PageRequest, Name> extends null ? [] : [ValueOf<PageRequest, Name>];
export type ResponseTo<Name extends RequestName> = ValueOf<PageResponse, Name>;

export type Files = Map<string, Bytes>;
/** Each peg's disks, from the top. */
export type Pegs = number[][];

export interface View extends PageView {
  /** The one that the reply which led to this view brought into it. */
  replyPane?: PaneKind | null;
}

export interface Reply extends Omit<PageReply, "changed"> {
  /** The files that it wrote, and with no bytes, those that it moved away. */
  changed: Map<string, Bytes | null>;
}

export interface Checkpoint {
  state: Bytes;
  graphs: Files;
}

export interface Headway {
  /** How much is done, from 0 to 1. */
  share: number;
  /** What is known so far, as a short phrase. */
  findings: string;
  elapsedMs: number;
}
