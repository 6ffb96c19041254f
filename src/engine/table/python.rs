//! The commands for a student's own Python.

use super::graphs::GRAPH;
use crate::course::own_code::{commands, versions};
use crate::course::taking::submit::{submit, trace_case, try_call};
use crate::course::taking::trust::trust;
use crate::session::command::{Entry, Extent, Run, Takes, on_turn, usual};
use crate::topics::python::{call, explore};
use crate::topics::stepping::{quiz, trace};
use crate::topics::{Powers, Verb};

/// A student's function could do the work of any task on the board or on a graph.
const DOES_ANY_WORK: Powers = Powers::MOVES_BOARD.union(Powers::SEARCHES);

/// For a command that takes a call.
const fn running(run: Run) -> Entry {
    Entry { arguments: "EXPRESSION", powers: DOES_ANY_WORK, extent: Extent::Python, ..usual(run) }
}

/// For a function that needs only the shell, once that has the student's code, and what their call needs.
macro_rules! with_code {
    ($function:path) => {
        Run::OnTurn(|turn, args| commands::running(turn, args, |turn, args| try_call(turn, args, $function)))
    };
}

pub const PYTHON: &[Entry] = &[
    Entry {
        name: "def",
        verb: Some(Verb::Define),
        arguments: "NAME(ARGUMENTS): ...",
        about: "Defines a function in real Python, in place of any with its name. An empty line ends it, and a paste \
                is taken whole. `import` and `class` work too.",
        examples: &["def double(n): return 2 * n"],
        keys: "functions",
        ..usual(on_turn!(commands::define))
    },
    Entry {
        name: "python",
        arguments: "[FILE]",
        about: "Takes your code from a file, which is read again before each run. With no FILE, it shows your code.",
        examples: &["python"],
        keys: "functions",
        takes: Takes::File,
        ..usual(on_turn!(commands::python))
    },
    Entry {
        name: "edit",
        about: "Opens your code in the editor that VISUAL or EDITOR names, or in the page's own. Each task has \
                its own code, which begins as its starter.",
        keys: "functions",
        is_recorded: false,
        ..usual(on_turn!(commands::edit))
    },
    Entry {
        name: "versions",
        arguments: "[N]",
        about: "Lists the earlier versions of your code here, or of your written answer, from the newest or from number N.",
        examples: &["def f(): return 1\ndef f(): return 2\nversions"],
        keys: "versions",
        is_recorded: false,
        ..usual(on_turn!(versions::versions))
    },
    Entry {
        name: "recover",
        arguments: "N",
        about: "Brings back one of the `versions`. What it replaces becomes one of them.",
        keys: "functions",
        is_recorded: false,
        ..usual(Run::OnTurn(versions::recover))
    },
    Entry {
        name: "call",
        verb: Some(Verb::Call),
        powers: DOES_ANY_WORK.union(Powers::RUNS_CODE),
        about: "Runs a call of your code. It may use `move(a, b)`, `hanoi` and `graph`.",
        examples: &["call len(graph['B'])", "call move(0, 2)"],
        keys: "value printed calls depth raised",
        ..running(with_code!(call::call))
    },
    Entry {
        name: "graph explore",
        arguments: "FUNCTION from LITERAL",
        about: "Makes the graph of a puzzle of your own. FUNCTION takes a state, and returns the states that are one move \
                away: as a list, or as a dict that gives each the words for its move.",
        examples: &["def moves(n): return [(n + 3) % 10, 2 * n % 10]\ngraph explore moves from 1; path 1 0"],
        keys: GRAPH,
        ..running(with_code!(explore::explore))
    },
    Entry {
        name: "trace call",
        verb: Some(Verb::Trace),
        about: "Opens a call of your code for stepping. An event is a call, a return, a move, or a look at the graph.",
        examples: &[
            "def fib(n): return n if n < 2 else fib(n-1) + fib(n-2)\ntrace call fib(4); step 3; tree",
        ],
        keys: "done stack event",
        ..running(with_code!(trace::trace_call))
    },
    Entry {
        name: "quiz call",
        verb: Some(Verb::Quiz),
        about: "Has you predict each call, move and returned value of your own code.",
        examples: &["def total(n): return n and n + total(n-1)\nquiz call total(2); answer total(1)"],
        keys: "done stack asks",
        ..running(with_code!(quiz::quiz_call))
    },
    Entry {
        name: "submit",
        verb: Some(Verb::Submit),
        about: "Has your function judged for the open task. If it is wrong, you get the smallest case on which it fails.",
        keys: "correct task case mistake",
        ..usual(Run::OnTurn(|turn, args| commands::running(turn, args, submit)))
    },
    Entry {
        name: "trace case",
        verb: Some(Verb::Trace),
        about: "Opens the case that your last `submit` failed, for stepping. Of a run that never ends, you see the start.",
        keys: "done stack event",
        is_recorded: false,
        ..usual(Run::OnTurn(|turn, args| commands::running(turn, args, trace_case)))
    },
    Entry {
        name: "trust",
        arguments: "[yes]",
        about: "Shows the Python that the open lesson would run. After that, `trust yes` lets it.",
        takes: Takes::Words(&["yes"]),
        is_recorded: false,
        ..usual(Run::Control(trust))
    },
];
