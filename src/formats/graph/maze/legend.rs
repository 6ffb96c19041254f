//! What the marks of one maze mean. A maze has one kind of wall, so an `x` among `#` is a slip and not a wall.

use std::collections::BTreeSet;

use super::grid::MazeGrid;
use crate::graph::puzzles::Tile;

/// The first kind that a maze has is its wall.
pub const WALLS: [&str; 6] = ["#█■▓", "%", "X", "@", "*", "W"];
const FLOORS: &str = ". ·-_";
/// The first of each that a maze has is that end.
pub const STARTS: &str = "SA";
pub const ENDS: &str = "EGBFT";

#[derive(Clone, Copy)]
pub enum Meaning {
    Tile(Tile),
    Start,
    End,
}

/// Its letters are in upper case.
pub struct Legend {
    walls: &'static str,
    /// Besides the usual ones.
    floors: &'static str,
    start: Option<char>,
    end: Option<char>,
    /// Whole sentences, on whatever differs from the usual marks.
    pub notes: Vec<String>,
}

impl Legend {
    pub fn of(grid: &MazeGrid) -> Legend {
        if grid.heading.is_moving_ai {
            let note = "Its trees and water are walls, and no step is diagonal.".into();
            return Legend { walls: "@OTW", floors: "GS", start: None, end: None, notes: vec![note] };
        }
        let mut marks = BTreeSet::new();
        marks.extend(grid.marks().map(|mark| mark.to_ascii_uppercase()));
        let first_of = |known: &str| known.chars().find(|mark| marks.contains(mark));
        let walls = WALLS.into_iter().find(|walls| first_of(walls).is_some());
        let mut legend = Legend {
            walls: walls.unwrap_or_default(),
            floors: "",
            start: first_of(STARTS),
            end: first_of(ENDS),
            notes: Vec::new(),
        };
        match walls {
            // Pacman starts at P, among food, capsules and ghosts. In a maze with one dot, he has to reach that.
            Some("%") if marks.contains(&'P') => {
                let has_one_dot = grid.marks().filter(|&mark| mark == '.').count() == 1;
                (legend.floors, legend.start, legend.end) = ("OG1234", Some('P'), has_one_dot.then_some('.'));
            }
            None if first_of("01").is_some() => {
                (legend.walls, legend.floors) =
                    if legend.are_ones_open(grid) { ("0", "1") } else { ("1", "0") };
                legend.notes.push(format!(
                    "Each {} was taken for a wall, and each {} for an open cell.",
                    legend.walls, legend.floors
                ));
            }
            _ => {}
        }
        for (mark, usual, role) in [(legend.start, 'S', "start"), (legend.end, 'E', "end")] {
            let other = mark.filter(|&mark| mark != usual);
            legend
                .notes
                .extend(other.map(|mark| format!("Its `{mark}` is the {role}, and is called {usual} here.")));
        }
        legend
    }

    pub fn meaning(&self, mark: char) -> Option<Meaning> {
        match mark.to_ascii_uppercase() {
            wall if self.walls.contains(wall) => Some(Meaning::Tile(Tile::Wall)),
            start if Some(start) == self.start => Some(Meaning::Start),
            end if Some(end) == self.end => Some(Meaning::End),
            floor if FLOORS.contains(floor) || self.floors.contains(floor) => Some(Meaning::Tile(Tile::Open)),
            _ => None,
        }
    }

    /// Most people write 1 for a wall, but not where that would shut in the ends. A maze with no letters goes from
    /// the top left to the bottom right, unless it has a frame.
    fn are_ones_open(&self, grid: &MazeGrid) -> bool {
        let (rows, columns) = (grid.rows.len(), grid.columns());
        let at = |(row, column): (usize, usize)| grid.rows.get(row)?.marks.get(column).copied();
        let cells = || (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        let is_end = |&cell: &(usize, usize)| {
            matches!(at(cell).and_then(|mark| self.meaning(mark)), Some(Meaning::Start | Meaning::End))
        };
        let is_shut_in = |(row, column): (usize, usize)| {
            let beside = [
                (row.wrapping_sub(1), column),
                (row + 1, column),
                (row, column.wrapping_sub(1)),
                (row, column + 1),
            ];
            beside.into_iter().filter_map(at).all(|mark| mark == '1')
        };
        let edge = || {
            cells()
                .filter(|&(row, column)| [0, rows - 1].contains(&row) || [0, columns - 1].contains(&column))
        };
        let has_frame = 4 * edge().filter(|&cell| at(cell) == Some('1')).count() >= 3 * edge().count();
        let ends_fit = match self.start.or(self.end) {
            Some(_) => cells().filter(is_end).all(is_shut_in),
            None => !has_frame && [(0, 0), (rows - 1, columns - 1)].map(at) == [Some('1'); 2],
        };
        ends_fit && grid.marks().any(|mark| mark == '0')
    }
}
