//! How an exported engine holds what a graph's nodes stand for.

use serde::{Deserialize, Serialize};

use super::maze;
use super::source::Source;
use crate::base::{Cancel, Result, limits};
use crate::formats::stored::damaged;
use crate::graph::puzzles::{Explored, Jugs, Knight, Puzzle};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PuzzleState {
    /// As it is typed.
    Maze(String),
    Knight(usize),
    Jugs([usize; 2]),
    Explored(Explored),
}

pub fn pack_puzzle(puzzle: &Puzzle) -> Result<Vec<u8>> {
    let state = match puzzle {
        Puzzle::Maze(maze) => PuzzleState::Maze(maze.to_string()),
        Puzzle::Knight(knight) => PuzzleState::Knight(knight.side),
        Puzzle::Jugs(jugs) => PuzzleState::Jugs(jugs.sizes),
        Puzzle::Explored(explored) => PuzzleState::Explored(explored.clone()),
    };
    serde_json::to_vec(&state).map_err(damaged)
}

pub fn unpack_puzzle(bytes: &[u8], cancel: &Cancel) -> Result<Puzzle> {
    Ok(match serde_json::from_slice(bytes).map_err(damaged)? {
        PuzzleState::Maze(rows) => Puzzle::Maze(maze::read(Source::new(&rows, "a maze", cancel))?.0),
        PuzzleState::Knight(side) => Puzzle::Knight(Knight { side: limits::BOARD_SIDE.check(side)? }),
        PuzzleState::Jugs(sizes) => {
            limits::JUG_LITRES.check(sizes[0].max(sizes[1]))?;
            Puzzle::Jugs(Jugs { sizes })
        }
        PuzzleState::Explored(explored) => Puzzle::Explored(explored),
    })
}
