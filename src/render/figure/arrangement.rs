//! Where each state of a puzzle goes in its picture.

use crate::base::{Cancel, limits};
use crate::graph::puzzles::{Cell, Explored, Jugs, Knight, Puzzle};
use crate::graph::{Bfs, Graph, NodeId};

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
