//! A maze: a grid of walls and open cells, in which a step goes one of four ways.

use std::fmt::{self, Display, Write};

use crate::base::{Cancel, Result};
use crate::graph::{Builder, Graph, NodeId};

/// In the order of each cell's neighbours, with what each adds to the row and the column.
const DIRECTIONS: [(&str, (isize, isize)); 4] =
    [("up", (-1, 0)), ("right", (0, 1)), ("down", (1, 0)), ("left", (0, -1))];

/// Counted from 0 at the top left, with walls included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

impl Cell {
    /// From a name such as `r1c2`.
    pub fn named(name: &str) -> Option<Cell> {
        let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        Some(Cell { row: row.parse().ok()?, column: column.parse().ok()? })
    }

    fn shifted(self, (down, right): (isize, isize)) -> Option<Cell> {
        Some(Cell { row: self.row.checked_add_signed(down)?, column: self.column.checked_add_signed(right)? })
    }
}

impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row, self.column)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Wall,
    Open,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    rows: usize,
    columns: usize,
    /// Row by row.
    tiles: Vec<Tile>,
    start: Option<Cell>,
    end: Option<Cell>,
}

impl Maze {
    pub const START: &str = "S";
    pub const END: &str = "E";

    pub fn filled(rows: usize, columns: usize, tile: Tile) -> Maze {
        Maze { rows, columns, tiles: vec![tile; rows * columns], start: None, end: None }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn start(&self) -> Option<Cell> {
        self.start
    }

    pub fn end(&self) -> Option<Cell> {
        self.end
    }

    /// Row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| Cell { row, column }))
    }

    pub fn contains(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.column < self.columns
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.contains(cell) && self.tiles[self.index(cell)] == Tile::Open
    }

    fn index(&self, cell: Cell) -> usize {
        cell.row * self.columns + cell.column
    }

    /// The start and the end stay open.
    pub fn set(&mut self, cell: Cell, tile: Tile) {
        if self.letter(cell).is_none() {
            let index = self.index(cell);
            self.tiles[index] = tile;
        }
    }

    /// On the end, the two change places.
    pub fn set_start(&mut self, cell: Cell) {
        self.set(cell, Tile::Open);
        let before = self.start.replace(cell);
        if self.end == self.start {
            self.end = before;
        }
    }

    /// On the start, the two change places.
    pub fn set_end(&mut self, cell: Cell) {
        self.set(cell, Tile::Open);
        let before = self.end.replace(cell);
        if self.start == self.end {
            self.start = before;
        }
    }

    /// That of the start or the end.
    pub fn letter(&self, cell: Cell) -> Option<&'static str> {
        match Some(cell) {
            cell if cell == self.start => Some(Maze::START),
            cell if cell == self.end => Some(Maze::END),
            _ => None,
        }
    }

    pub fn name(&self, cell: Cell) -> String {
        self.letter(cell).map_or_else(|| cell.to_string(), String::from)
    }

    /// It may be a wall, or outside the maze.
    pub fn cell(&self, name: &str) -> Option<Cell> {
        match name {
            _ if name.eq_ignore_ascii_case(Maze::START) => self.start,
            _ if name.eq_ignore_ascii_case(Maze::END) => self.end,
            _ => Cell::named(name),
        }
    }

    pub(super) fn direction(&self, from: &str, to: &str) -> Option<&'static str> {
        let (from, to) = (self.cell(from)?, self.cell(to)?);
        DIRECTIONS.into_iter().find(|&(_, step)| from.shifted(step) == Some(to)).map(|(word, _)| word)
    }

    pub fn graph(&self, cancel: &Cancel) -> Result<Graph> {
        let open_cells = || self.cells().filter(|&cell| self.is_open(cell));
        let mut builder = Builder::default();
        let mut nodes: Vec<NodeId> = vec![0; self.tiles.len()];
        // One buffer serves for what may be millions of names.
        let mut name = String::new();
        for cell in open_cells() {
            cancel.check()?;
            name.clear();
            _ = write!(name, "{cell}");
            nodes[self.index(cell)] = builder.node(self.letter(cell).unwrap_or(&name))?;
        }
        for cell in open_cells() {
            let beside = DIRECTIONS.into_iter().filter_map(|(_, step)| cell.shifted(step));
            for next in beside.filter(|&next| self.is_open(next)) {
                builder.arc(nodes[self.index(cell)], nodes[self.index(next)])?;
            }
        }
        Ok(builder.build())
    }
}

/// As it is typed.
impl Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in self.cells() {
            f.write_str(self.letter(cell).unwrap_or(if self.is_open(cell) { "." } else { "#" }))?;
            if cell.column + 1 == self.columns {
                f.write_char('\n')?;
            }
        }
        Ok(())
    }
}
