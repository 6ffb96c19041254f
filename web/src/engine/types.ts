// What the engine says, as `src/engine/` and `web/wasm/` serialise it. Numbers that can be huge are strings.

export type Bytes = Uint8Array<ArrayBuffer>;
export type Files = Map<string, Bytes>;
/** Each peg's disks, from the top. */
export type Pegs = number[][];
export type Status = "done" | "skipped" | "open";

export interface Listing {
  id: string;
  title: string;
  done: number;
  tasks: number;
}

export interface Activity {
  kind: "trace" | "quiz";
  subject: "solver" | "bfs" | "dfs";
  event: string;
  events: string;
  done: boolean;
  asks: "move" | "call" | "node" | "queue" | "stack" | null;
}

export interface Task {
  id: string;
  number: number;
  form: "moves" | "path" | "text" | "letter" | "letters_in_order" | "quiz";
  /** The one by which it is done. */
  command: string;
}

export interface Lesson {
  id: string;
  title: string;
  tasks: { id: string; status: Status }[];
  /** How many have been shown, and how many there are. */
  slides: [number, number] | null;
}

export interface Snapshot {
  board: {
    position: string;
    pegs: Pegs;
    moves_made: string;
    solved: boolean;
    can_undo: boolean;
    can_redo: boolean;
  };
  graph: { name: string; node_count: string } | null;
  activity: Activity | null;
  task: Task | null;
  lesson: Lesson | null;
  lessons: Listing[];
  style: "color" | "classic" | "words";
}

export interface Mark {
  name: string;
  state: "waiting" | "current" | "done";
  distance: number | null;
  parent: string | null;
}

export interface SearchScene {
  marks: Mark[];
  waiting: string[] | null;
  waiting_count: number;
  tree: string | null;
}

export type About = "board" | "graph" | null;

export interface TaskScene {
  ask: string;
  options: string[];
  about: About;
  goal: Pegs | null;
  ends: [string, string] | null;
}

export interface SolverScene {
  stack: string;
  code: string | null;
  tree: string | null;
}

export interface GraphScene {
  name: string;
  disks: number | null;
  picture: string | null;
  lists: string | null;
}

/** Its strings are HTML or SVG, but for names. */
export interface Scene {
  task: TaskScene | null;
  question: string | null;
  solver: SolverScene | null;
  search: SearchScene | null;
  graph: GraphScene | null;
  path: string | null;
}

export interface View {
  snapshot: Snapshot;
  scene: Scene;
  prompt: { awaits: string | null; modes: string[] };
  /** From the reply that led to this view. */
  replyIsAbout?: About;
}

export interface Playback {
  pegs: Pegs;
  moves: { from: number; to: number; position: string | null }[];
  pause_ms: number;
}

export interface Reply {
  outcome: "done" | "failed" | "quit" | "waiting";
  error: { kind: string; message: string } | null;
  html: string;
  lesson_html: string;
  is_cut: boolean;
  data: string;
  playback: Playback | null;
  /** The last picture that it left to the stage. */
  about: About;
  /** The files that it wrote, and those that it moved away. */
  changed: Map<string, Bytes | undefined>;
}

export type Job =
  | { job: "run"; file: string }
  | { job: "present"; lesson: string }
  | { job: "check"; lessons: string[]; strict: boolean; update: boolean }
  | { job: "handout"; lesson: string; file: string; answers: boolean }
  | { job: "handin"; name: string; file: string }
  | { job: "restore"; file: string }
  | { job: "grade"; lessons: string[]; files: string[] };

export interface Checkpoint {
  state: Bytes;
  graphs: Files;
}

export type Work =
  { line: string } | Job | { checkpoint: Checkpoint } | { words: Bytes } | { refusal: string };

export interface Settings {
  student: string | null;
  entropy: number;
  isStaged: boolean;
  isJson: boolean;
}

export interface Completion {
  /** The line before the text that the words replace. */
  kept: string;
  words: string[];
  with_files: boolean;
}

export type FileKind = "lesson" | "script" | "save" | "hand_in" | "other";

export type LessonText = { text: string } | { problem: string };

export interface Headway {
  /** How much is done, from 0 to 1. */
  share: number;
  /** What is known so far, as a short phrase. */
  findings: string;
  elapsedMs: number;
}
