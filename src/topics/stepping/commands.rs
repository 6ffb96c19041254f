//! The table's entries for traces and quizzes.

use super::{quiz, trace};
use crate::topics::command::{Entry, Takes, harmless, on_shell};
use crate::topics::{Powers, Verb};

const SOLVER_STATE: &str = "done position disks moves_made moves_left solved stack event";
const BFS_STATE: &str = "done graph current frontier next_frontier queue event";
const DFS_STATE: &str = "done graph current stack event";
const STEPS: Powers = Powers::SOLVES.union(Powers::FOLLOWS_TRACE);

pub const STEPPING: &[Entry] = &[
    Entry {
        name: "trace solve",
        verb: Some(Verb::Trace),
        arguments: "[to PEG or POSITION]",
        about: "Opens the solver in a debugger, before its first event. An event is a call, a move or a return.",
        examples: &["trace solve; step; step"],
        keys: SOLVER_STATE,
        powers: Powers::SOLVES,
        ..harmless(on_shell!(trace::trace_solve))
    },
    Entry {
        name: "trace bfs",
        verb: Some(Verb::Trace),
        arguments: "A [B]",
        about: "Opens breadth-first search for stepping. An event is one round: one node taken from the queue.",
        examples: &["trace bfs A H; step 3"],
        keys: BFS_STATE,
        powers: Powers::SEARCHES,
        takes: Takes::Nodes,
        ..harmless(on_shell!(trace::trace_bfs))
    },
    Entry {
        name: "trace dfs",
        verb: Some(Verb::Trace),
        arguments: "A [B]",
        about: "Opens depth-first search for stepping. An event is a call or a return.",
        examples: &["trace dfs A H; step 3"],
        keys: DFS_STATE,
        powers: Powers::SEARCHES,
        takes: Takes::Nodes,
        ..harmless(on_shell!(trace::trace_dfs))
    },
    Entry {
        name: "step",
        verb: Some(Verb::Step),
        arguments: "[N]",
        about: "Goes forward one event, or N. With nothing open it starts `trace solve`. Enter repeats it.",
        examples: &["step", "new 64; step 2^60"],
        keys: SOLVER_STATE,
        powers: STEPS,
        ..harmless(on_shell!(trace::step))
    },
    Entry {
        name: "step over",
        verb: Some(Verb::StepOver),
        about: "Takes the next call whole, as one step: the hypothesis in use. In BFS it finishes a layer.",
        examples: &["trace solve; step; step over"],
        keys: SOLVER_STATE,
        powers: STEPS,
        ..harmless(on_shell!(trace::step_over))
    },
    Entry {
        name: "step to",
        arguments: "N",
        about: "Goes straight to the state after N events, forwards or backwards.",
        examples: &["trace solve; step to 12; step to 4"],
        keys: SOLVER_STATE,
        powers: STEPS,
        ..harmless(on_shell!(trace::step_to))
    },
    Entry {
        name: "back",
        verb: Some(Verb::StepBack),
        arguments: "[N]",
        about: "Reverses one step of a trace, or N. A `step over` is one step.",
        examples: &["step 5; back 2"],
        keys: SOLVER_STATE,
        powers: STEPS,
        ..harmless(on_shell!(trace::back))
    },
    Entry {
        name: "finish",
        about: "Runs the open trace to its end.",
        examples: &["trace solve; finish"],
        keys: SOLVER_STATE,
        powers: STEPS,
        ..harmless(on_shell!(trace::finish))
    },
    Entry {
        name: "stack",
        about: "Shows the calls that have begun and not returned, or the queue of BFS.",
        examples: &["step 3; stack"],
        keys: SOLVER_STATE,
        ..harmless(on_shell!(trace::stack))
    },
    Entry {
        name: "tree",
        about: "Draws the tree of calls, with the present one marked and finished ones folded. For a search, it draws the \
                tree of parents.",
        examples: &["step 8; tree"],
        keys: SOLVER_STATE,
        powers: Powers::REVEALS_SOLUTION.union(Powers::COUNTS).union(Powers::FOLLOWS_TRACE),
        ..harmless(on_shell!(trace::tree))
    },
    Entry {
        name: "quiz solve",
        verb: Some(Verb::Quiz),
        arguments: "[to PEG or POSITION]",
        about: "Has you predict each of the solver's moves, and later its calls.",
        examples: &["quiz solve; answer 0 2"],
        keys: "done position stack asks",
        powers: Powers::SOLVES,
        ..harmless(on_shell!(quiz::quiz_solve))
    },
    Entry {
        name: "quiz bfs",
        verb: Some(Verb::Quiz),
        arguments: "A [B]",
        about: "Has you run breadth-first search: name the next node, and then the queue.",
        examples: &["quiz bfs A H; answer A; answer B"],
        keys: "done current queue asks",
        powers: Powers::SEARCHES,
        takes: Takes::Nodes,
        ..harmless(on_shell!(quiz::quiz_bfs))
    },
    Entry {
        name: "quiz brisk",
        verb: Some(Verb::Quiz),
        arguments: "A [B]",
        about: "Has you run breadth-first search with one answer a round: the nodes that join the queue.",
        examples: &["quiz brisk A H; answer B; answer C D"],
        keys: "done current queue asks",
        powers: Powers::SEARCHES,
        takes: Takes::Nodes,
        ..harmless(on_shell!(quiz::quiz_brisk))
    },
    Entry {
        name: "quiz dfs",
        verb: Some(Verb::Quiz),
        arguments: "A [B]",
        about: "Has you run depth-first search: name the next node, and then the stack.",
        examples: &["quiz dfs A H; answer A; answer A"],
        keys: "done current stack asks",
        powers: Powers::SEARCHES,
        takes: Takes::Nodes,
        ..harmless(on_shell!(quiz::quiz_dfs))
    },
    Entry {
        name: "stop",
        about: "Closes the open trace, quiz or proof.",
        examples: &["step; stop"],
        keys: "stopped",
        ..harmless(on_shell!(trace::stop))
    },
];
