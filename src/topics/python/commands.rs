//! The table's entries for running a student's code. Those for writing it are in `course/`, which keeps the code.

use super::call;
use crate::topics::command::{Entry, Extent, ShellHandler, on_shell, usual};
use crate::topics::puzzles::commands::EXPLORE;
use crate::topics::stepping::{quiz, trace};
use crate::topics::{Powers, Verb};

/// For a command that takes a call.
const fn running(run: ShellHandler) -> Entry {
    Entry {
        arguments: "EXPRESSION",
        powers: Powers::DOES_ANY_WORK,
        extent: Extent::Python,
        needs_code: true,
        ..usual(run)
    }
}

pub const RUNNING_CODE: &[Entry] = &[
    Entry {
        name: "call",
        verb: Some(Verb::Call),
        powers: Powers::DOES_ANY_WORK.union(Powers::RUNS_CODE),
        about: "Runs a call of your code. It may use `move(a, b)`, `hanoi` and `graph`.",
        examples: &["call len(graph['B'])", "call move(0, 2)"],
        keys: "value printed calls depth raised",
        ..running(on_shell!(call::call))
    },
    EXPLORE,
    Entry {
        name: "trace call",
        verb: Some(Verb::Trace),
        about: "Opens a call of your code for stepping. An event is a call, a return, a yield, a move, or a look at the graph.",
        examples: &[
            "def fib(n): return n if n < 2 else fib(n-1) + fib(n-2)\ntrace call fib(4); step 3; tree",
        ],
        keys: "done stack event",
        ..running(on_shell!(trace::trace_call))
    },
    Entry {
        name: "quiz call",
        verb: Some(Verb::Quiz),
        about: "Has you predict each call, move and returned value of your own code.",
        examples: &["def total(n): return n and n + total(n-1)\nquiz call total(2); answer total(1)"],
        keys: "done stack asks",
        ..running(on_shell!(quiz::quiz_call))
    },
];
