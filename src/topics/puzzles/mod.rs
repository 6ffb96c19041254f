//! Mazes, the knight and the jugs: puzzles whose states are a graph.

pub mod commands;
pub mod explore;
pub mod figures;
pub mod knight_and_jugs;
pub mod maze;
pub mod names;
pub mod telling;
