//! The table's entries for the game and the solver.

use super::{history, kept, play, solution, solve};
use crate::topics::command::{Entry, Takes, harmless, on_shell, usual};
use crate::topics::{Powers, Verb, undo};

const BOARD: &str = "position disks moves_made moves_left solved";

pub const GAME: &[Entry] = &[
    Entry {
        name: "new",
        verb: Some(Verb::NewGame),
        arguments: "[N or POSITION]",
        about: "Starts a game with N disks on peg 0, or from a position. A position lists each peg's disks from the top, \
                with - for an empty peg. Disk 0 is the smallest.",
        examples: &["new 4", "new 12 0 -", "new \"0-9,11 10 -\""],
        keys: BOARD,
        ..harmless(on_shell!(play::new))
    },
    Entry {
        name: "move",
        verb: Some(Verb::Move),
        arguments: "FROM TO",
        aliases: &["hanoi.move"],
        about: "Takes the top disk of one peg to another. The pegs are 0, 1 and 2, and a larger disk never goes on a \
                smaller one. The two numbers alone also work.",
        examples: &["move 0 1", "move disk 0 to 2", "0 2"],
        keys: BOARD,
        powers: Powers::MOVES_BY_HAND,
        ..harmless(on_shell!(play::make_move))
    },
    Entry {
        name: "undo",
        verb: Some(Verb::Undo),
        arguments: "[N]",
        about: "Takes back the last step, or the last N. A whole `solve` or `use` is one step. So is a line of a \
                proof, a change to a maze, and anything that replaced a game, graph or proof of yours.",
        examples: &["move 0 1; undo"],
        keys: BOARD,
        ..harmless(undo::undo)
    },
    Entry {
        name: "redo",
        verb: Some(Verb::Redo),
        arguments: "[N]",
        about: "Makes again what `undo` took back.",
        examples: &["move 0 1; undo; redo"],
        keys: BOARD,
        ..harmless(undo::redo)
    },
    Entry {
        name: "reset",
        aliases: &["restart"],
        about: "Goes back to where this game started, with no moves made.",
        examples: &["move 0 1; reset"],
        keys: BOARD,
        ..harmless(on_shell!(play::reset))
    },
    Entry {
        name: "show",
        about: "Draws the board.",
        examples: &["show"],
        keys: BOARD,
        ..harmless(on_shell!(play::show))
    },
    Entry {
        name: "hint",
        verb: Some(Verb::Hint),
        about: "Suggests the best next move. In a quiz or a task, it gives the next hint for that.",
        examples: &["hint"],
        keys: "move moves_left",
        ..harmless(on_shell!(play::hint))
    },
    Entry {
        name: "scramble",
        about: "Starts a game with the same disks in random places. `--seed` makes it repeatable.",
        examples: &["new 5; scramble"],
        keys: BOARD,
        ..harmless(on_shell!(play::scramble))
    },
    Entry {
        name: "history",
        about: "Lists the steps of this game.",
        examples: &["move 0 1; solve; history"],
        keys: "start moves_made actions",
        ..harmless(on_shell!(history::history))
    },
    Entry {
        name: "save",
        arguments: "FILE",
        about: "Writes the game, its history and your kept solutions to a file. It replaces only another saved game.",
        examples: &["move 0 1; save game.json"],
        keys: "file",
        takes: Takes::File,
        ..usual(on_shell!(history::save))
    },
    Entry {
        name: "load",
        verb: Some(Verb::LoadGame),
        arguments: "FILE",
        about: "Brings back a saved game, after checking every move in it.",
        examples: &["save game.json; new 5; load game.json"],
        keys: BOARD,
        powers: Powers::MOVES_BOARD,
        takes: Takes::File,
        ..usual(on_shell!(history::load))
    },
];

pub const SOLVER: &[Entry] = &[
    Entry {
        name: "solve",
        arguments: "[to PEG or POSITION]",
        about: "Finishes from the board as it stands in the fewest moves, and explains the recursion. Past 4 disks, the \
                smaller calls are folded.",
        examples: &["solve", "new 64; solve", "solve to 1", "solve to 2 - 01"],
        keys: BOARD,
        powers: Powers::SOLVES.union(Powers::NAMES_FORMULA),
        takes: Takes::Words(&["to"]),
        ..harmless(on_shell!(solve::solve))
    },
    Entry {
        name: "solution",
        arguments: "[to PEG or POSITION]",
        about: "Lists the solver's moves as bare pairs of pegs, and leaves the board alone.",
        examples: &["solution", "solution to 1"],
        keys: "moves_needed moves",
        powers: Powers::REVEALS_SOLUTION.union(Powers::COUNTS),
        takes: Takes::Words(&["to"]),
        ..harmless(on_shell!(solution::solution))
    },
    Entry {
        name: "animate",
        arguments: "[to PEG or POSITION] [speed N]",
        about: "Plays the solution on the screen at N moves a second, or 2. Ctrl-C stops it where it has got to.",
        examples: &["animate", "new 6; animate speed 20"],
        keys: BOARD,
        powers: Powers::SOLVES,
        takes: Takes::Words(&["to", "speed"]),
        ..harmless(on_shell!(solve::animate))
    },
    Entry {
        name: "goto",
        arguments: "K",
        about: "Sets the board to what it is after K moves of the standard solution from a full tower.",
        examples: &["new 8; goto 216", "new 64; goto 2^63"],
        keys: BOARD,
        powers: Powers::SOLVES.union(Powers::NAMES_FORMULA),
        ..harmless(on_shell!(solution::goto))
    },
];

// `help` lists these three among the commands of induction.

pub const COUNT: Entry = Entry {
    name: "count",
    arguments: "[N]",
    about: "Gives the fewest moves for a tower of N disks, and the time at one move a second.",
    examples: &["count 64"],
    keys: "disks moves_needed",
    powers: Powers::COUNTS.union(Powers::NAMES_FORMULA),
    quantity: Some(|shell, args| Ok(solution::count(shell, args)?.into())),
    ..harmless(on_shell!(solution::count))
};

pub const KEEP: Entry = Entry {
    name: "keep",
    verb: Some(Verb::Keep),
    about: "Stores the solution that you have just played, for `use`. It outlasts `new`.",
    examples: &["new 2; move 0 1; move 0 2; move 1 2; keep"],
    keys: "disks moves_made moves_needed waste",
    ..usual(on_shell!(kept::keep))
};

pub const USE: Entry = Entry {
    name: "use",
    arguments: "N FROM TO",
    about: "Plays your kept solution for N disks on the top N disks of one peg, taking them to another.",
    examples: &["new 1; move 0 2; keep; new 2; use 1 0 1"],
    keys: BOARD,
    powers: Powers::REPLAYS_KEPT,
    ..harmless(on_shell!(kept::use_kept))
};
