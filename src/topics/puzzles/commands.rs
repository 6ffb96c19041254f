//! The table's entries for making a puzzle the current graph, and for changing a maze.

use super::{explore, knight_and_jugs, maze};
use crate::topics::command::{Entry, Extent, ShellHandler, harmless, on_shell, usual};
use crate::topics::search::commands::GRAPH;
use crate::topics::{Powers, Verb};

const fn choosing(run: ShellHandler) -> Entry {
    Entry { keys: GRAPH, ..harmless(run) }
}

pub const PUZZLES: &[Entry] = &[
    Entry {
        name: "graph maze",
        verb: Some(Verb::Maze),
        arguments: "[ROWS COLUMNS]",
        about: "Makes a random maze of that size, with its walls counted. With no size, it reads the rows that follow, up \
                to a line that says end: # is a wall, a dot is open, S is the start and E is the end. With no rows \
                either, it makes a small random one.",
        examples: &["graph maze 9 17; path S E", "graph maze\n#####\n#S#E#\n#...#\n#####\nend"],
        ..choosing(on_shell!(maze::maze))
    },
    Entry {
        name: "graph knight",
        arguments: "[N]",
        about: "Chooses the squares of an N by N chessboard, or 8 by 8, joined by a knight's moves.",
        examples: &["graph knight; path a1 h8"],
        ..choosing(on_shell!(knight_and_jugs::knight))
    },
    Entry {
        name: "graph jugs",
        arguments: "A B",
        about: "Chooses the amounts that jugs of A and B litres can come to hold, by filling, emptying and pouring.",
        examples: &["graph jugs 3 5; path 0/0 3/4"],
        ..choosing(on_shell!(knight_and_jugs::jugs))
    },
    Entry {
        name: "maze wall",
        arguments: "CELL...",
        about: "Puts walls in the current maze. The cell r1c2 is in row 1 and column 2, counting from 0.",
        examples: &["graph maze 5 7; maze wall r1c2 r2c2"],
        ..choosing(on_shell!(maze::wall))
    },
    Entry {
        name: "maze open",
        arguments: "CELL...",
        about: "Takes walls out of the current maze.",
        examples: &["graph maze 5 7; maze open r2c2"],
        ..choosing(on_shell!(maze::open))
    },
    Entry {
        name: "maze draw",
        arguments: "CELL...",
        about: "Draws a stroke through those cells. From an open cell, or inward from the border, it builds a wall. From \
                any other wall, it rubs out.",
        examples: &["graph maze 5 7; maze draw r0c3 r1c3 r2c3"],
        ..choosing(on_shell!(maze::draw))
    },
    Entry {
        name: "maze start",
        arguments: "CELL",
        about: "Moves the maze's S.",
        examples: &["graph maze 5 7; maze start r3c1"],
        ..choosing(on_shell!(maze::start))
    },
    Entry {
        name: "maze end",
        arguments: "CELL",
        about: "Moves the maze's E.",
        examples: &["graph maze 5 7; maze end r1c5"],
        ..choosing(on_shell!(maze::end))
    },
    Entry {
        name: "maze clear",
        about: "Takes out all but the maze's outer walls.",
        examples: &["graph maze 5 7; maze clear"],
        ..choosing(on_shell!(maze::clear))
    },
];

/// `help` lists it among the commands for a student's Python.
pub const EXPLORE: Entry = Entry {
    name: "graph explore",
    arguments: "FUNCTION from LITERAL",
    about: "Makes the graph of a puzzle of your own. FUNCTION takes a state, and returns the states that are one move \
                away: as a list, or as a dict that gives each the words for its move.",
    examples: &["def moves(n): return [(n + 3) % 10, 2 * n % 10]\ngraph explore moves from 1; path 1 0"],
    keys: GRAPH,
    powers: Powers::DOES_ANY_WORK,
    extent: Extent::Python,
    needs_code: true,
    ..usual(on_shell!(explore::explore))
};
