//! The one table of commands. Parsing, help, completion, suggestions and the reference page all read it.

mod game;
mod graphs;
mod lessons;
mod recursion;
mod scripting;

use super::Table;

pub const TABLE: Table = Table {
    topics: &[
        ("Game", game::GAME),
        ("Solver", game::SOLVER),
        ("Stepping", recursion::STEPPING),
        ("Induction", recursion::INDUCTION),
        ("Choosing a graph", graphs::CHOOSING),
        ("Asking a graph", graphs::ASKING),
        ("Pictures", graphs::PICTURES),
        ("Lessons", lessons::LESSONS),
        ("Scripting", scripting::SCRIPTING),
        ("Help", scripting::HELP),
    ],
};
