//! Puzzles as graphs: each state is a node, and each move is an edge.

mod carving;
mod jugs;
mod kind;
mod knight;
mod maze;
#[cfg(test)]
mod tests;

pub use carving::random_maze;
pub use jugs::Jugs;
pub use kind::Explored;
pub use kind::Puzzle;
pub use knight::Knight;
pub use maze::{Cell, Maze, Tile};
