//! Random mazes. Lessons and saved progress name them by seed, so what a seed gives must never change.

use super::{Cell, Maze, Tile};
use crate::base::random::Random;

/// One wall in this many is taken out of a finished maze. That makes rings, on which BFS and DFS differ.
const WALLS_FOR_A_GAP: usize = 4;

/// The start and the end are in opposite corners, and every open cell can be reached. Each side must be at least
/// 3, and one at least 5.
pub fn random_maze(rows: usize, columns: usize, seed: u64) -> Maze {
    let odd = |side: usize| side - (1 - side % 2);
    let carved = carve(odd(rows), odd(columns), &mut Random::new(seed));

    // Rooms and walls take turns, which makes a side odd. An even one has a line of cells twice.
    let source = |place: usize, side: usize| {
        let doubled = if side > 4 { 2 } else { 1 };
        place - usize::from(side != odd(side) && place > doubled)
    };
    let mut maze = Maze::filled(rows, columns, Tile::Wall);
    for cell in maze.cells() {
        if carved.is_open(Cell { row: source(cell.row, rows), column: source(cell.column, columns) }) {
            maze.set(cell, Tile::Open);
        }
    }
    maze.set_start(Cell { row: 1, column: 1 });
    maze.set_end(Cell { row: rows - 2, column: columns - 2 });
    maze
}

/// A depth-first walk through the rooms, which are the cells whose row and column are both odd.
fn carve(rows: usize, columns: usize, random: &mut Random) -> Maze {
    let mut maze = Maze::filled(rows, columns, Tile::Wall);
    let first = Cell { row: 1, column: 1 };
    maze.set(first, Tile::Open);
    let (mut trail, mut unvisited) = (vec![first], Vec::new());
    while let Some(&room) = trail.last() {
        unvisited.clear();
        unvisited.extend(rooms_beside(room).filter(|&next| maze.contains(next) && !maze.is_open(next)));
        if unvisited.is_empty() {
            trail.pop();
            continue;
        }
        let next = unvisited[random.below(unvisited.len())];
        let door = Cell { row: room.row.midpoint(next.row), column: room.column.midpoint(next.column) };
        maze.set(door, Tile::Open);
        maze.set(next, Tile::Open);
        trail.push(next);
    }

    for cell @ Cell { row, column } in maze.cells() {
        let is_inside = (1..rows - 1).contains(&row) && (1..columns - 1).contains(&column);
        let is_between_rooms = is_inside && row % 2 != column % 2;
        if is_between_rooms && random.below(WALLS_FOR_A_GAP) == 0 {
            maze.set(cell, Tile::Open);
        }
    }
    maze
}

fn rooms_beside(Cell { row, column }: Cell) -> impl Iterator<Item = Cell> {
    [(-2, 0), (0, 2), (2, 0), (0, -2)].into_iter().filter_map(move |(down, right)| {
        Some(Cell { row: row.checked_add_signed(down)?, column: column.checked_add_signed(right)? })
    })
}
