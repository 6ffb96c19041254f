//! A puzzle as it is seen: where each of its states goes.

use std::rc::Rc;

use crate::base::text::counted;
use crate::base::{Cancel, limits};
use crate::graph::puzzles::{Cell, Explored, Jugs, Knight, Maze, Puzzle};
use crate::graph::{Bfs, Graph, NodeId};

pub struct PuzzleDrawing {
    pub name: Rc<str>,
    pub graph: Rc<Graph>,
    pub puzzle: Rc<Puzzle>,
    pub arrangement: Arrangement,
}

impl PuzzleDrawing {
    pub fn maze(&self) -> Option<&Maze> {
        if let Puzzle::Maze(maze) = &*self.puzzle { Some(maze) } else { None }
    }

    /// Such as "A maze of 9 rows by 17 columns".
    pub fn subject(&self) -> String {
        match &*self.puzzle {
            Puzzle::Maze(maze) => {
                format!("A maze of {} by {}", counted(maze.rows(), "row"), counted(maze.columns(), "column"))
            }
            Puzzle::Knight(knight) => format!("A chessboard of {0} by {0} squares", knight.side),
            Puzzle::Jugs(jugs) => {
                format!("The states of jugs of {} and {} litres", jugs.sizes[0], jugs.sizes[1])
            }
            Puzzle::Explored(_) => format!("The states that {} reaches, by distance", self.name),
        }
    }
}

pub enum Arrangement {
    Grid(PuzzleGrid),
    /// A row for each distance from the first state, for a puzzle whose shape we do not know.
    Layers(Vec<Vec<NodeId>>),
}

pub struct PuzzleGrid {
    pub row_labels: Vec<String>,
    pub column_labels: Vec<String>,
    /// Row by row. There is no node at a wall, or at amounts that cannot be reached.
    pub nodes: Vec<Vec<Option<NodeId>>>,
}

impl Arrangement {
    /// `None` if the puzzle is too large to draw.
    pub fn of(puzzle: &Puzzle, graph: &Graph) -> Option<Arrangement> {
        let number = |place: usize| place.to_string();
        let grid = match puzzle {
            Puzzle::Maze(maze) => {
                PuzzleGrid::new(graph, [maze.rows(), maze.columns()], &number, &number, &|cell| {
                    maze.name(cell)
                })
            }
            &Puzzle::Knight(Knight { side }) => PuzzleGrid::new(
                graph,
                [side, side],
                &|row| number(side - row),
                &|file| Knight::letter(file).into(),
                &|Cell { row, column }| Knight::name(column, side - 1 - row),
            ),
            Puzzle::Jugs(Jugs { sizes }) => {
                let name = |Cell { row, column }| Jugs::name([row, column]);
                PuzzleGrid::new(graph, sizes.map(|size| size + 1), &number, &number, &name)
            }
            Puzzle::Explored(_) => return layers(graph).map(Arrangement::Layers),
        };
        grid.map(Arrangement::Grid)
    }
}

impl PuzzleGrid {
    fn new(
        graph: &Graph,
        [rows, columns]: [usize; 2],
        row_label: &dyn Fn(usize) -> String,
        column_label: &dyn Fn(usize) -> String,
        name: &dyn Fn(Cell) -> String,
    ) -> Option<PuzzleGrid> {
        limits::DRAWN_CELLS.check(rows * columns).ok()?;
        let nodes_of = |row| (0..columns).map(|column| graph.find(&name(Cell { row, column }))).collect();
        Some(PuzzleGrid {
            row_labels: (0..rows).map(row_label).collect(),
            column_labels: (0..columns).map(column_label).collect(),
            nodes: (0..rows).map(nodes_of).collect(),
        })
    }

    pub fn cells(&self) -> impl Iterator<Item = (Cell, Option<NodeId>)> {
        self.nodes.iter().enumerate().flat_map(|(row, nodes)| {
            nodes.iter().enumerate().map(move |(column, &node)| (Cell { row, column }, node))
        })
    }
}

fn layers(graph: &Graph) -> Option<Vec<Vec<NodeId>>> {
    limits::DRAWN_NODES.check(graph.node_count()).ok().filter(|&count| count > 0)?;
    let bfs = Bfs::run(graph, Explored::START, None, &Cancel::default()).ok()?;
    Some(bfs.seen().chunk_by(|&one, &next| bfs.distance(one) == bfs.distance(next)).map(Vec::from).collect())
}
