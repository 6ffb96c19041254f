//! Mazes, the knight, the jugs and a student's own puzzle, each of which is a graph of its states.

pub mod commands;
pub mod explore;
pub mod figures;
pub mod knight_and_jugs;
pub mod maze;
pub mod names;
pub mod reply_extras;
