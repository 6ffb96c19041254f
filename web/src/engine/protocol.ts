// Generated from `src/front/page/protocol.rs` by `UPDATE_DOCS=1 cargo test`. Do not edit it.

export type AnswerToMark = { row: MarkRow,
/**
 * The stored row that it has its mark from, which may be under another of the student's names.
 */
stored: MarkRow | null, shown: string,
/**
 * Why it was judged wrong.
 */
verdict: string, };

/**
 * Bytes, which cross beside the JSON. In the JSON is only `{"attachment": N}`, their place among those that do.
 */
export type Bytes = Uint8Array<ArrayBuffer>;

export type CallPane = { code: Content, stack: Content | null, variables: Content,
/**
 * If the run moves disks.
 */
board: LiveBoard | null,
/**
 * The one that it reads.
 */
graph: Figure | null,
/**
 * `None` if there is only one call, or the graph needs the room.
 */
tree: Figure | null,
/**
 * Whether a call in the tree may be stepped to.
 */
can_step: boolean, };

export type CardFace = "waiting" | "text" | "task" | "broken" | "end";

export type CardReply = {
/**
 * The last that it gave.
 */
verdict: CardVerdict | null,
/**
 * All that the stage does not show. It begins with the verdict's reasons.
 */
html: string,
/**
 * What the stage does show, for a screen reader.
 */
spoken: string, };

export type CardTurn = "forward" | "back" | "first" | "again" | "to_task";

export type CardVerdict = { tone: VerdictTone, heading: string, };

export type CodePane = {
/**
 * Whose code it is, for an edit to give back.
 */
place: unknown,
/**
 * In practice, every task that is drawn starts afresh.
 */
practice_seed: number | null, source: string,
/**
 * That of the task's function.
 */
line: number | null,
/**
 * One to try.
 */
call: string | null, can_trace_case: boolean, can_submit: boolean,
/**
 * Where the task's code has left the disks, if it has moved any.
 */
board: [Array<number>, Array<number>, Array<number>] | null,
/**
 * Once the student has asked for that much help.
 */
to_arrange: LinesToArrange | null, };

export type CommandButton = { label: string, command: string, };

/**
 * Something to read. The page gets it as HTML.
 */
export type Content = string;

export type Earlier = { number: number, text: string,
/**
 * When it was made, whether it passed, and where it is from, as far as those are known.
 */
about: string, };

/**
 * What has been typed into an editor.
 */
export type Edit = {
/**
 * As the stage gave it, since another task may be open by now.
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
 * A drawing and its marks.
 */
export type Figure = {
/**
 * The same picture with less and less detail, for less and less room.
 */
forms: Array<FigureForm>, caption: string,
/**
 * Whether it can be of any length, and is better scrolled than shrunk.
 */
is_list: boolean, };

export type FigureForm = { svg: string,
/**
 * In pixels, at its full size.
 */
width: number, height: number, };

/**
 * What a file is for, as far as can be told without opening it properly.
 */
export type FileKind = "lesson" | "zip" | "script" | "save" | "hand_in" | "python" | "other";

export type GradesBy = "student" | "task" | "answer";

/**
 * The arguments of `hanoi grade`. Each is the flag with the same name.
 */
export type Grading = { lessons: Array<string>,
/**
 * Hand-ins, folders and zips.
 */
paths: Array<string>, by?: GradesBy, roster?: string, due?: string, marks?: string, feedback?: string,
/**
 * Each is `NAME=NAME`.
 */
same: Array<string>, output?: string, page?: PageGrading, };

/**
 * The files, other than hand-ins, that were used or could be.
 */
export type GradingSources = {
/**
 * Built-in names too.
 */
lessons: Array<string>, roster: string | null,
/**
 * All that lie among the hand-ins.
 */
found_lessons: Array<string>, mark_tables: Array<[string, Array<MarkRow>]>, };

export type GradingView = {
/**
 * Empty if nothing could be graded.
 */
report_html: string, sources: GradingSources,
/**
 * Each name that is in doubt, with one that it may stand for.
 */
near_names: Array<[string, string]>,
/**
 * Each student who has been merged, with their other names.
 */
merged: Array<[string, Array<string>]>,
/**
 * Those with written answers come first.
 */
questions: Array<QuestionToMark>, };

export type GraphPane = {
/**
 * `None` until one is chosen, when questions go to the word graph.
 */
name: string | null,
/**
 * `None` if it is too large to draw.
 */
figure: Figure | null,
/**
 * For a small graph, since a picture does not show the order that breaks ties.
 */
lists: Content | null,
/**
 * If the graph is that of its positions.
 */
board: LiveBoard | null,
/**
 * Whether it is a maze that may be drawn on.
 */
is_maze: boolean,
/**
 * If a change of graph can be undone or redone.
 */
history: UndoButtons | null,
/**
 * Whether no task is open, so that the graph may be searched or changed.
 */
is_free: boolean,
/**
 * Those of the game, whose graph is among the choices.
 */
disks: number, };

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
  | { "job": "share", lesson: string, file: string, }
  | { "job": "import", notebook: string, file: string,
/**
 * Notebooks and Python files that hold its solutions, or its checkers.
 */
solutions: Array<string>, }
  | { "job": "handin", name: string, file: string, }
  | { "job": "restore", file: string, yes: boolean, }
  | { "job": "rename_student", old: string | null, new: string, }
  | { "job": "remove_student", name: string, }
  | { "job": "gradebook" } & Grading;

export type LessonCard = {
/**
 * Changes with the card, and with each fresh instance of its task.
 */
key: string, face: CardFace,
/**
 * Its text, or the story of its task.
 */
html: string, can_go_back: boolean,
/**
 * Whether what comes next is another instance of its task.
 */
has_another: boolean,
/**
 * How many of the lesson's tasks come before it.
 */
tasks_before: number, };

export type LessonProgress = { id: string, title: string,
/**
 * For a teacher's lesson, the file in which it is kept.
 */
kept_in: string | null, tasks: Array<TaskStatus>,
/**
 * As a sentence.
 */
score: string | null, way_on: WayOn,
/**
 * For a presentation, how many slides have been shown, and how many there are.
 */
slides: [number, number] | null, practised: PracticeScore | null,
/**
 * Whether any of its tasks asks for code, so that Python is worth fetching early.
 */
needs_python: boolean, };

export type LessonText = { "text": string }
  | { "problem": string };

export type LinesToArrange = { advice: string,
/**
 * Python, in the order of their letters.
 */
lines: Array<string>, };

export type ListedLesson = { id: string,
/**
 * What `learn` takes.
 */
name: string, title: string, done: number,
/**
 * How many more have an answer for the teacher to read.
 */
written: number, tasks: number,
/**
 * How many of its tasks were last got right unaided, and are not yet due again.
 */
strong: number,
/**
 * How many `practice` would bring back now.
 */
due: number, is_extra: boolean, is_next: boolean, };

export type LiveBoard = { position: string, pegs: [Array<number>, Array<number>, Array<number>], moves_made: string, solved: boolean,
/**
 * The peg that the disks are going to.
 */
target: number | null, history: UndoButtons, };

export type MarkRow = { student: string, lesson: string, task: string, answer: string, points: string, comment: string, };

export type NodeListLabels = { list: string,
/**
 * On the button that gives an empty list.
 */
none: string, };

export type NodeRow = { label: string, names: Array<string>,
/**
 * How many more there are than are named.
 */
hidden: number,
/**
 * Whether its last nodes matter most, so that the hidden ones are its first.
 */
is_stack: boolean, };

/**
 * What is being asked, by the controls that answer it.
 */
export type OpenQuestion = { "form": "move", advice: string, }
  | { "form": "typed",
/**
 * Goes before what is typed.
 */
command: string,
/**
 * Unless the task's own wording says all.
 */
question: Content | null, advice: Content | null, keys: Array<Array<string>>,
/**
 * What the field begins with.
 */
draft: string | null, }
  | { "form": "towers",
/**
 * The heights of those towers.
 */
kept: Array<number>,
/**
 * Of the game.
 */
disks: number,
/**
 * Of the task's own game.
 */
wanted: number, can_keep: boolean, }
  | { "form": "words", written: string, }
  | { "form": "one_option", options: Array<Content>, }
  | { "form": "several_options", options: Array<Content>, }
  | { "form": "options_in_order", options: Array<Content>, }
  | { "form": "nodes", advice: string, list: NodeListLabels | null,
/**
 * If the graph is too large to draw, the question, so that the answer can be typed.
 */
typed: Content | null, }
  | { "form": "path" }
  | { "form": "proof_line", question: Content,
/**
 * The form that the answer takes.
 */
example: string, keys: Array<Array<string>>,
/**
 * All that the next line needs, for when there is no room for the whole proof.
 */
bearings: Content,
/**
 * How many answers have been taken.
 */
answers: number,
/**
 * Whether the step has any line, after which `qed` may be enough.
 */
may_end: boolean,
/**
 * Whether it is not the proof that the open task sets.
 */
can_stop: boolean, };

export type PageCompletion = {
/**
 * The line before the text that the words replace, since JavaScript does not count in bytes.
 */
kept: string, words: Array<string>,
/**
 * Whether file names belong here too.
 */
with_files: boolean, };

/**
 * What the page has in place of flags. Its paths are whatever was dropped, and with a report it is sent a `GradingView`.
 */
export type PageGrading = {
/**
 * Until the instructor has chosen them, they are looked for.
 */
are_lessons_chosen: boolean, is_roster_chosen: boolean,
/**
 * The files of the editor's lessons, for work that no dropped lesson accounts for. The likeliest is first.
 */
written_lessons: Array<string>,
/**
 * These two are all that this browser has stored, for any class.
 */
marks: Array<MarkRow>, same: Array<string>, };

export type PageOutcome = "done" | "failed" | "quit" | "waiting";

export type PageProblem = { is_error: boolean,
/**
 * Usually a file.
 */
place: string | null, line: number | null,
/**
 * Plain text, without the place and line.
 */
message: string, html: string, remedy: Remedy | null, };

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
html: string, lesson_html: string,
/**
 * The same reply for a card, if a lesson is open.
 */
on_card: CardReply | null, is_cut: boolean,
/**
 * Its errors and warnings, which are also in the HTML.
 */
problems: Array<PageProblem>,
/**
 * What it wrote for a program, such as the body of a report.
 */
data: string, playback: Playback | null,
/**
 * The last that it brought into view.
 */
pane: PaneKind | null,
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
  | { "show_pane": PaneKind }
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
  | { "lesson_among": Array<string> }
  | { "lesson_text": string }
  | { "files_beside": string }
  | { "doubt_about": string }
  | { "merge_progress": Bytes };

export type PageResponse = { "open": string }
  | { "work": PageReply }
  | { "view": PageView }
  | { "show_pane": null }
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
  | { "lesson_among": string | null }
  | { "lesson_text": LessonText }
  | { "files_beside": Array<string> }
  | { "doubt_about": RestoreDoubt | null }
  | { "merge_progress": string | null };

export type PageView = { snapshot: Snapshot, stage: Stage, prompt: Prompt,
/**
 * While a lesson is being taken.
 */
card: LessonCard | null,
/**
 * Whether the stage's task has closed, and is there only for its verdict.
 */
is_judged: boolean, };

/**
 * Whatever gets a reply. The last three answer an engine that is waiting.
 */
export type PageWork = { "line": string }
  | { "whole_line": string }
  | { "job": Job }
  | { "edit": Edit }
  | { "card": CardTurn }
  | { "checkpoint": [Bytes, Array<[string, Bytes]>] }
  | { "words": Bytes }
  | { "python": PythonOutput }
  | { "refusal": string };

export type Pane = { "kind": "task", figure: Figure | null, lists: Content | null, }
  | { "kind": "board", board: LiveBoard,
/**
 * If that is not simply to solve the puzzle.
 */
goal: [Array<number>, Array<number>, Array<number>] | null,
/**
 * Whether no task is open, so that the game may be changed.
 */
is_free: boolean, }
  | { "kind": "solver", board: LiveBoard, stack: Content, code: Content | null, tree: Figure | null, }
  | { "kind": "graph" } & GraphPane | { "kind": "route", figure: Figure | null, lists: Content | null, start: string, end: string, }
  | { "kind": "search" } & SearchPane | { "kind": "path", figure: Figure, }
  | { "kind": "code" } & CodePane | { "kind": "call" } & CallPane | { "kind": "proof", written: Content, is_finished: boolean, };

export type PaneKind = "task" | "board" | "graph" | "path" | "code" | "call" | "proof";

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

export type PracticeScore = { right: number, due: number, };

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

export type QuestionToMark = { id: string, html: string, points: string,
/**
 * If so, its answers are those that were judged wrong, and a mark is only for the instructor who disagrees.
 */
is_judged: boolean, answers: Array<AnswerToMark>, };

/**
 * What the page can offer to do about a problem in a lesson.
 */
export type Remedy = "fill_cases" | "rewrite_outputs";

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

export type SearchLayer = { distance: number,
/**
 * Each with its parent.
 */
nodes: Array<[string, string | null]>, has_more: boolean, };

export type SearchPane = {
/**
 * The graph, or the tree of the search if that is too large to draw.
 */
figure: Figure,
/**
 * The other kind of search, on the same maze.
 */
rival: Figure | null, lists: Content | null,
/**
 * `None` in a quiz, where the lines that have run would hint at the answer.
 */
code: Content | null,
/**
 * The latest of BFS, unless the figure shows them.
 */
layers: Array<SearchLayer>,
/**
 * The queue from its front, or the stack from its start. `None` where a quiz asks for a stack.
 */
waiting: NodeRow | null, };

export type ShellSetup = { files: Array<[string, Bytes]>, student: string | null, entropy: number,
/**
 * Whether a person works in it, with the board in view. Otherwise it checks, previews or grades.
 */
is_staged: boolean, has_python: boolean,
/**
 * If not, grading goes by the record of each student's own run.
 */
runs_handed_in_code: boolean, };

/**
 * It is read by serialising it.
 */
export type Snapshot = { task: TaskPlace | null, lesson: LessonProgress | null,
/**
 * The built-in course.
 */
lessons: Array<ListedLesson>, teachers_lessons: Array<ListedLesson>, style: string, };

export type Stage = { task: TaskCard | null,
/**
 * The panes to choose from. There is no choice while the focus is on what a task, trace or quiz is about.
 */
tabs: Array<PaneKind>, focus: PaneKind,
/**
 * The one that has the focus.
 */
pane: Pane, question: OpenQuestion | null,
/**
 * Changes with the task, with each fresh instance of it, and with each question of a quiz or a proof. Unsent
 * typing is stored under it.
 */
question_key: string,
/**
 * For the open trace, while it is in view.
 */
stepper: Stepper | null, buttons: Array<CommandButton>, };

export type Stepper = { event: string, events: string, is_done: boolean,
/**
 * What has just happened.
 */
caption: string, };

export type TaskCard = {
/**
 * Changes with the task, and with each fresh instance of it.
 */
key: string, ask: Content,
/**
 * The code that it is about, and remarks on the student's earlier work.
 */
notes: Content,
/**
 * The board, or the graph's lists, that the question is about, if the student's own is no longer that.
 */
asked_board: [Array<number>, Array<number>, Array<number>] | null, asked_graph: Content | null, };

export type TaskPlace = { id: string, number: number, };

export type TaskStatus = { id: string, status: string, };

export type UndoButtons = { can_undo: boolean, can_redo: boolean, };

export type VerdictTone = "right" | "wrong" | "neither";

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

/**
 * Where a student can go from the end of a lesson.
 */
export type WayOn = { is_test: boolean, next: string | null,
/**
 * The lessons that may be taken before that one.
 */
extras: Array<string>,
/**
 * The lessons to go back to.
 */
revise: Array<string>, };
