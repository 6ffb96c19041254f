//! The one table of commands. Parsing, help, completion, suggestions and the reference page all read it.

mod game;
mod graphs;
mod lessons;
mod puzzles;
mod python;
mod recursion;
mod scripting;

use crate::course::taking::attempt;
use crate::session::CommandTable;

pub const TABLE: CommandTable = CommandTable {
    topics: &[
        ("Game", game::GAME),
        ("Solver", game::SOLVER),
        ("Stepping", recursion::STEPPING),
        ("Induction", recursion::INDUCTION),
        ("Your Python", python::PYTHON),
        ("Choosing a graph", graphs::CHOOSING),
        ("Puzzles", puzzles::PUZZLES),
        ("Asking a graph", graphs::ASKING),
        ("Pictures", graphs::PICTURES),
        ("Lessons", lessons::LESSONS),
        ("Scripting", scripting::SCRIPTING),
        ("Help", scripting::HELP),
    ],
    judge: attempt::judge_after,
};
