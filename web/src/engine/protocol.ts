// Generated from `src/front/page/protocol.rs` by `UPDATE_DOCS=1 cargo test`. Do not edit it.

/**
 * One of the things in a scene.
 */
export type About = "board" | "graph" | "code" | "proof";

export type Activity = { kind: string, subject: string, event: string, events: string, done: boolean, asks: string | null, };

export type BoardSnapshot = { position: string,
/**
 * Each peg's disks, from the top.
 */
pegs: [Array<number>, Array<number>, Array<number>], moves_made: string, solved: boolean, can_undo: boolean, can_redo: boolean, };

/**
 * Bytes, which cross beside the JSON. In the JSON is only `{"attachment": N}`, their place among those that do.
 */
export type Bytes = Uint8Array<ArrayBuffer>;

export type CallMark = { name: string,
/**
 * Its place among the nodes whose lists have been read, from 1. With none, it has only been in such a list.
 */
turn: number | null, is_latest: boolean,
/**
 * The first node in whose list it was.
 */
found_from: string | null, };

export type CallScene = { code: string, stack: string | null, variables: string, moves_disks: boolean,
/**
 * `None` if there is only one call, or the graph needs the room.
 */
tree: string | null, graph: string | null, marks: Array<CallMark>, };

export type CodeScene = {
/**
 * Whose code it is, for an [`Edit`] to give back.
 */
place: unknown, source: string,
/**
 * That of the task's function.
 */
line: number | null,
/**
 * One to try.
 */
call: string | null, can_trace_case: boolean, };

export type Earlier = { number: number, text: string,
/**
 * When it was made, whether it passed, and where it is from, as far as those are known.
 */
about: string, };

/**
 * What has been typed into an editor. It is made by deserialising it.
 */
export type Edit = {
/**
 * As the scene gave it, since another task may be open by now.
 */
place: unknown,
/**
 * What the editor had before the typing. Changes that were made elsewhere since then are kept.
 */
base: string, text: string, };

export type ExportedState = { state: Bytes,
/**
 * By their keys. Those that the page has already come with no bytes.
 */
graphs: Array<[string, Bytes | null]>, };

/**
 * What a file is for, as far as can be told without opening it properly.
 */
export type FileKind = "lesson" | "script" | "save" | "hand_in" | "python" | "other";

/**
 * The shape of an answer, from which a front end chooses its controls.
 */
export type Form = "moves" | "path" | "text" | "words" | "letter" | "letters" | "letters_in_order" | "quiz" | "proof" | "code";

export type GradesBy = "student" | "task";

/**
 * The arguments of `hanoi grade`. Each is the flag with the same name.
 */
export type Grading = { lessons: Array<string>,
/**
 * Hand-ins, folders and zips.
 */
paths: Array<string>, by?: GradesBy, roster?: string, due?: string, output?: string, };

export type GraphScene = { name: string,
/**
 * If it is the Hanoi graph.
 */
disks: number | null,
/**
 * The kind of puzzle that it is, if any.
 */
puzzle: string | null,
/**
 * `None` if it is too large to draw.
 */
picture: string | null,
/**
 * For a small graph, since a picture does not show the order that breaks ties.
 */
lists: string | null, };

export type GraphSnapshot = { name: string, node_count: string,
/**
 * Whether that would change the graph.
 */
can_undo: boolean, can_redo: boolean, };

/**
 * Most are the subcommands of `hanoi` with the same names. A lesson is a built-in name or a file.
 */
export type Job = { "job": "greet" }
  | { "job": "load_graph", file: string, }
  | { "job": "run", file: string, }
  | { "job": "learn", lesson: string | null, }
  | { "job": "practice", lesson: string | null, }
  | { "job": "present", lesson: string, }
  | { "job": "check", lessons: Array<string>, strict: boolean, update: boolean, }
  | { "job": "handout", lesson: string, file: string, answers: boolean,
/**
 * How many, if it is a test and not a worksheet.
 */
versions: number | null, }
  | { "job": "handin", name: string, file: string, }
  | { "job": "restore", file: string, yes: boolean, }
  | { "job": "rename_student", old: string | null, new: string, }
  | { "job": "remove_student", name: string, }
  | { "job": "gradebook" } & Grading;

export type Lesson = { id: string, title: string, tasks: Array<TaskStatus>,
/**
 * As a sentence.
 */
score: string | null,
/**
 * For a presentation, how many slides have been shown, and how many there are.
 */
slides: [number, number] | null,
/**
 * In practice, how many answers have been right.
 */
practised: number | null, };

export type LessonText = { "text": string }
  | { "problem": string };

export type ListedLesson = { id: string, title: string, done: number, tasks: number, };

export type Mark = { name: string, state: MarkState,
/**
 * Only BFS finds distances.
 */
distance: number | null, parent: string | null, };

export type MarkState = "waiting" | "current" | "done";

export type PageCompletion = {
/**
 * The line before the text that the words replace, since JavaScript does not count in bytes.
 */
kept: string, words: Array<string>,
/**
 * Whether file names belong here too.
 */
with_files: boolean, };

export type PageOutcome = "done" | "failed" | "quit" | "waiting";

/**
 * All that one piece of work said and did.
 */
export type PageReply = { outcome: PageOutcome,
/**
 * Why it failed.
 */
error: string | null,
/**
 * What answers the command, which comes before any text of a lesson.
 */
html: string, lesson_html: string, is_cut: boolean,
/**
 * JSON or CSV.
 */
data: string, playback: Playback | null,
/**
 * The last picture that it left to the stage.
 */
about: About | null,
/**
 * If it is waiting for this, and not for the word graph.
 */
python: PythonJob | null,
/**
 * The files that it wrote, and with no bytes, those that it moved away.
 */
changed: Array<[string, Bytes | null]>, };

export type PageRequest = { "open": ShellSetup }
  | { "work": PageWork }
  | { "view": null }
  | { "abandon": null }
  | { "stop_animation": number }
  | { "export": Array<string> }
  | { "complete": string }
  | { "lines_of": string }
  | { "split_harmless": string }
  | { "quote": Array<string> }
  | { "neighbours": string }
  | { "versions": null }
  | { "put_file": [string, Bytes] }
  | { "file": string }
  | { "kind_of": string }
  | { "lesson_text": string }
  | { "doubt_about": string }
  | { "merge_progress": Bytes };

export type PageResponse = { "open": string }
  | { "work": PageReply }
  | { "view": PageView }
  | { "abandon": null }
  | { "stop_animation": null }
  | { "export": ExportedState | null }
  | { "complete": PageCompletion }
  | { "lines_of": Array<string> }
  | { "split_harmless": [string, string] }
  | { "quote": Array<string> }
  | { "neighbours": Array<string> }
  | { "versions": Versions }
  | { "put_file": null }
  | { "file": Bytes | null }
  | { "kind_of": FileKind }
  | { "lesson_text": LessonText }
  | { "doubt_about": RestoreDoubt | null }
  | { "merge_progress": string | null };

export type PageView = { snapshot: Snapshot, scene: Scene, prompt: Prompt, };

/**
 * Whatever gets a reply. The last three answer an engine that is waiting.
 */
export type PageWork = { "line": string }
  | { "job": Job }
  | { "edit": Edit }
  | { "checkpoint": [Bytes, Array<[string, Bytes]>] }
  | { "words": Bytes }
  | { "python": PythonOutput }
  | { "refusal": string };

/**
 * The solver's moves, for a front end to play at its own pace. It is read by serialising it.
 */
export type Playback = {
/**
 * Each peg's disks before the first move, from the top.
 */
pegs: [Array<number>, Array<number>, Array<number>], moves: Array<PlayedMove>, pause_ms: number, };

export type PlayedMove = { from: number, to: number,
/**
 * Afterwards, if it is a node of a Hanoi graph that can be drawn.
 */
position: string | null, };

/**
 * What a prompt has to say.
 */
export type Prompt = {
/**
 * What an unfinished paste is waiting for.
 */
awaits: string | null,
/**
 * The slide, the task and the trace, quiz or proof, as far as there are any.
 */
modes: Array<string>,
/**
 * Whether to say that Enter shows more of a lesson.
 */
has_more: boolean,
/**
 * Whether Enter alone would go on with a lesson or presentation.
 */
enter_reads_on: boolean, };

export type ProofScene = {
/**
 * All that has been written.
 */
written: string,
/**
 * `None` once it is finished.
 */
question: string | null,
/**
 * The form that the answer takes.
 */
example: string,
/**
 * How many answers have been taken.
 */
answers: number,
/**
 * What the next answer may need that is slow to type on a phone.
 */
keys: Array<string>,
/**
 * Whether it is the one that the open task sets.
 */
is_tasks: boolean, };

/**
 * What a host is to run, in a fresh Python: the script, and then its `serve(json.loads(job), send)`. The answer is all
 * that is given to `send`, which ends with an empty line.
 */
export type PythonJob = { script: string, job: string,
/**
 * It is to be stopped if it sends nothing at all for this long. The other two clocks start at its first line.
 */
start_seconds: number,
/**
 * After this long, it is to be stopped.
 */
seconds: number,
/**
 * And sooner, if it sends nothing for this long.
 */
quiet_seconds: number, memory_bytes: number, };

/**
 * All that the harness said before it ended or was stopped.
 */
export type PythonOutput = { text: string, is_out_of_time: boolean, };

/**
 * Why a hand-in may not belong with the work that is here. It is read by serialising it.
 */
export type RestoreDoubt = {
/**
 * Whose the hand-in is.
 */
student: string,
/**
 * Whose the work here is, if that is known.
 */
owner: string | null, reason: string, };

/**
 * It is read by serialising it. It gives away nothing that the open task or quiz keeps back.
 */
export type Scene = { task: TaskScene | null,
/**
 * What the open quiz asks.
 */
question: string | null, solver: SolverScene | null, search: SearchScene | null, call: CallScene | null, proof: ProofScene | null, code: CodeScene,
/**
 * That of the open search or task, or else the chosen one.
 */
graph: GraphScene | null,
/**
 * The last path found.
 */
path: string | null, };

export type SearchScene = {
/**
 * In the order that the nodes were seen.
 */
marks: Array<Mark>,
/**
 * The queue from its front, or the stack from its start, cut short. `None` where a quiz asks for a stack.
 */
waiting: Array<string> | null, waiting_count: number,
/**
 * A puzzle's picture with the search drawn on it, and then any with the other kind of search.
 */
panels: Array<string>,
/**
 * In place of a graph that cannot be drawn.
 */
tree: string | null,
/**
 * `None` in a quiz, where the lines that have run would hint at the answer.
 */
code: string | null, };

export type ShellSetup = { files: Array<[string, Bytes]>, student: string | null, entropy: number,
/**
 * Whether a person works in it, with the board in view. Otherwise it checks, previews or grades.
 */
is_staged: boolean, is_json: boolean, has_python: boolean,
/**
 * As `--allow-python`.
 */
allows_python: boolean, };

/**
 * It is read by serialising it. Numbers that can be huge are strings, since JavaScript would round them.
 */
export type Snapshot = { board: BoardSnapshot,
/**
 * `None` until one is chosen, when questions go to the word graph.
 */
graph: GraphSnapshot | null, activity: Activity | null, task: Task | null, lesson: Lesson | null,
/**
 * The built-in course.
 */
lessons: Array<ListedLesson>, style: string, };

export type SolverScene = { stack: string, code: string | null, tree: string | null, };

export type Task = { id: string, number: number,
/**
 * Tells one instance from another.
 */
seed: number, ask: string, options: Array<string>, form: Form,
/**
 * The command by which it is done.
 */
command: string, };

export type TaskScene = { ask: string, options: Array<string>, advice: string | null, about: About | null,
/**
 * Of a graph that is shown in only one of these ways, or of a board that may not be played on.
 */
picture: string | null, lists: string | null,
/**
 * Each peg's disks, if the goal is not simply to solve the puzzle.
 */
goal: [Array<number>, Array<number>, Array<number>] | null,
/**
 * The board, or the graph's lists, that the question is about, if the student's own is no longer that.
 */
asked_board: [Array<number>, Array<number>, Array<number>] | null, asked_graph: string | null,
/**
 * Of the path that is asked for.
 */
ends: [string, string] | null,
/**
 * The student's answer so far, if it is in words. It is plain text.
 */
written: string | null, };

export type TaskStatus = { id: string, status: string, };

/**
 * It is read by serialising it.
 */
export type Versions = { is_code: boolean,
/**
 * The live one, if it is a written answer.
 */
answer: string | null,
/**
 * Newest first.
 */
earlier: Array<Earlier>, };
