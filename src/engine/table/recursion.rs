//! The Stepping and Induction commands.

use crate::course::present;
use crate::session::command::{Entry, Extent, Run, Takes, harmless, on_shell, usual};
use crate::syntax::{body, definition};
use crate::topics::proofs::{proving, sequences, tower};
use crate::topics::stepping::{quiz, trace};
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
        ..harmless(Run::OnTurn(present::back))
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

pub const INDUCTION: &[Entry] = &[
    Entry {
        name: "proof",
        arguments: "[N]",
        about: "Proves by induction how many moves are enough, and that no fewer will do, with the numbers for N disks.",
        examples: &["proof", "proof 5"],
        keys: "disks moves_needed searched_disks searched_positions searched_distance",
        powers: Powers::REVEALS_SOLUTION.union(Powers::COUNTS).union(Powers::NAMES_FORMULA),
        ..harmless(on_shell!(tower::proof))
    },
    Entry {
        name: "count",
        arguments: "[N]",
        about: "Gives the fewest moves for a tower of N disks, and the time at one move a second.",
        examples: &["count 64"],
        keys: "disks moves_needed",
        powers: Powers::COUNTS.union(Powers::NAMES_FORMULA),
        quantity: Some(|shell, args| Ok(tower::count(shell, args)?.into())),
        ..harmless(on_shell!(tower::count))
    },
    Entry {
        name: "define",
        arguments: "[SEQUENCE]",
        about: "Sets the current sequence, by a rule with its first values, or as a sum or product. `define hanoi` brings \
                back T(n), the number of moves.",
        examples: &["define T(n) = 3T(n-1) + 2, T(0) = 1", "define S(n) = sum of k^2 for k = 1 to n"],
        keys: "name definition first",
        extent: Extent::While(definition::is_more),
        ..harmless(on_shell!(sequences::define))
    },
    Entry {
        name: "values",
        arguments: "[N]",
        about: "Lists the first ten terms of the current sequence, or N.",
        examples: &["values 5"],
        keys: "name first values",
        powers: Powers::COUNTS,
        ..harmless(on_shell!(sequences::values))
    },
    Entry {
        name: "guess",
        verb: Some(Verb::Guess),
        arguments: "FORMULA",
        about: "Tests your formula in n for the number of moves, or for a sequence that you have defined, by induction: \
                the base case, and then the step by algebra.",
        examples: &["guess n^2 - n + 1", "guess T(n) = 2n - 1"],
        keys: "formula base step proved counterexample",
        powers: Powers::COUNTS.union(Powers::FINDS_COUNTEREXAMPLES),
        ..harmless(on_shell!(sequences::guess))
    },
    Entry {
        name: "prove",
        verb: Some(Verb::Prove),
        arguments: "CLAIM [for n >= N]",
        about: "Has you write a proof by induction of an equation, an inequality or `D divides A`, and checks each line. \
                Alone, it shows the proof again.",
        examples: &["prove 2^n > n^2 for n >= 5; answer 32, 25", "prove 6 divides n^3 - n"],
        keys: "claim from bases lines asks proved",
        powers: Powers::COUNTS.union(Powers::FINDS_COUNTEREXAMPLES),
        ..harmless(on_shell!(proving::prove))
    },
    Entry {
        name: "keep",
        verb: Some(Verb::Keep),
        about: "Stores the solution that you have just played, for `use`. It outlasts `new`.",
        examples: &["new 2; move 0 1; move 0 2; move 1 2; keep"],
        keys: "disks moves_made moves_needed waste",
        ..usual(on_shell!(tower::keep))
    },
    Entry {
        name: "use",
        arguments: "N FROM TO",
        about: "Plays your kept solution for N disks on the top N disks of one peg, taking them to another.",
        examples: &["new 1; move 0 2; keep; new 2; use 1 0 1"],
        keys: "position disks moves_made moves_left solved",
        powers: Powers::REPLAYS_KEPT,
        ..harmless(on_shell!(tower::use_kept))
    },
    Entry {
        name: "try",
        verb: Some(Verb::Try),
        arguments: "BODY",
        about: "Checks your own body for helper(m, a, b), which must take m disks from peg a to peg b. It proves the body \
                by induction, or shows the smallest tower that goes wrong. c is the spare peg, and nothing happens when m \
                is 0. Join the steps with commas.",
        examples: &["try move(a, b)", "try helper(m-1, a, b), move(a, c)"],
        keys: "body works proved disks moves_made counts",
        powers: Powers::COUNTS,
        extent: Extent::While(body::is_more_steps),
        ..harmless(on_shell!(tower::try_body))
    },
];
