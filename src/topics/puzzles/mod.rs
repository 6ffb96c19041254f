//! Mazes, the knight and the jugs: puzzles whose states are a graph.

pub mod choose;
pub mod commands;
pub mod figures;
pub mod telling;
