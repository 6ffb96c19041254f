//! A maze as people write it: rows of characters, a spreadsheet's cells, or a list in Python.
//!
//! `grid` finds the rows, `legend` says what their marks mean, and `likeness` whether a text is meant as a maze at all.

mod grid;
mod heading;
mod legend;
mod likeness;
#[cfg(test)]
mod tests;

pub(super) use grid::is_list;
pub use likeness::is_first_line;
pub(super) use likeness::{Likeness, likeness};

use super::source::GraphText;
use crate::base::{Kind, Result, limits};
use crate::graph::puzzles::{Cell, Maze, Tile};
use grid::{MazeGrid, MazeRow};
use legend::{Legend, Meaning};

const HOW_TO_WRITE: &str =
    "In a maze, `#` is a wall, `.` or a space is open, `S` is the start and `E` is the end.";

/// Gives the maze, and whole sentences on whatever was assumed.
pub(super) fn read(source: GraphText) -> Result<(Maze, Vec<String>)> {
    let mut grid = MazeGrid::read(source)?;
    let legend = Legend::of(&grid);
    // Where spaces are the floor, an editor that trims lines has taken open cells off their ends.
    let filling = if grid.has_marked_floor() { Tile::Wall } else { Tile::Open };
    let stated = grid
        .heading
        .columns(grid.rows.len())
        .filter(|&stated| filling == Tile::Open && stated <= limits::MAZE_SIDE.max);
    let columns = grid.columns().max(stated.unwrap_or(0));
    let mut maze = Maze::filled(grid.rows.len(), columns, filling);
    for (row, MazeRow { line, marks }) in grid.rows.iter().enumerate() {
        source.cancel.check()?;
        for (column, &mark) in marks.iter().enumerate() {
            place(&mut maze, Cell { row, column }, mark, &legend)
                .map_err(|error| source.locate_on_line(*line, error))?;
        }
    }
    grid.heading.check_size(maze.rows(), columns).map_err(|error| error.within(source.origin))?;
    if !maze.cells().any(|cell| maze.is_open(cell)) {
        return Err(Kind::BadFile
            .error("This maze has no open cell.")
            .hint(HOW_TO_WRITE)
            .within(source.origin));
    }

    let short = grid.rows.iter().find(|row| row.marks.len() < columns).map(|MazeRow { line, .. }| {
        let filling = if filling == Tile::Wall { "walls" } else { "open cells" };
        format!("Short rows, such as line {line}, were filled out with {filling}.")
    });
    grid.notes.extend(legend.notes.into_iter().chain(short));
    Ok((maze, grid.notes))
}

fn place(maze: &mut Maze, cell: Cell, mark: char, legend: &Legend) -> Result<()> {
    match legend.meaning(mark) {
        Some(Meaning::Tile(tile)) => maze.set(cell, tile),
        Some(Meaning::Start) if maze.start().is_none() => maze.set_start(cell),
        Some(Meaning::End) if maze.end().is_none() => maze.set_end(cell),
        Some(Meaning::Start | Meaning::End) => {
            return Err(Kind::BadFile
                .error(format!("The maze has a second {}, at {cell}.", mark.to_ascii_uppercase()))
                .hint("Keep one, and put `.` in place of the other."));
        }
        None => {
            return Err(Kind::BadFile
                .error(format!("{mark:?}, at {cell}, is no part of a maze."))
                .hint(HOW_TO_WRITE));
        }
    }
    Ok(())
}
