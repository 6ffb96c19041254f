//! Pictures as plain data, for text and SVG both to draw.

pub mod marks;
pub mod puzzle;
pub mod trail;
pub mod tree;
pub mod triangle;

use std::rc::Rc;

use num_bigint::BigUint;

use super::svg::graph_layout::KeptLayout;
use crate::graph::{Graph, NodeId};
use crate::hanoi::{Game, Position};
use puzzle::PuzzleDrawing;
use trail::Trail;
use tree::TreeDrawing;
use triangle::Triangle;

pub use marks::{Mark, Marks, NodeNumber, NodeState};

/// A drawing and its marks.
#[derive(Clone)]
#[cfg_attr(test, derive(ts_rs::TS), ts(as = "super::html::stage::DrawnFigure"))]
pub struct Figure {
    pub drawing: Drawing,
    pub marks: Marks,
    /// Those of another search, for which a puzzle is drawn a second time.
    pub rival: Option<Marks>,
}

#[derive(Clone)]
pub enum Drawing {
    Board(Board),
    /// Small boards, each with a caption.
    Boards(Vec<(&'static str, Position)>),
    Tree(Rc<TreeDrawing>),
    Triangle(Triangle),
    Graph(Rc<Graph>, KeptLayout),
    Trail(Rc<Trail>),
    Puzzle(Rc<PuzzleDrawing>),
}

impl From<Drawing> for Figure {
    fn from(drawing: Drawing) -> Figure {
        Figure { drawing, marks: Marks::default(), rival: None }
    }
}

impl Figure {
    pub fn marked(self, marks: Marks) -> Figure {
        Figure { marks, ..self }
    }

    pub fn with_path(self, path: &[NodeId]) -> Figure {
        self.marked(Marks::default().with_path(path))
    }

    pub fn is_puzzle(&self) -> bool {
        matches!(self.drawing, Drawing::Puzzle(_))
    }

    /// Its own marks, and then any rival's.
    pub fn panels(&self) -> Vec<&Marks> {
        std::iter::once(&self.marks).chain(&self.rival).collect()
    }
}

/// A game's board at one moment.
#[derive(Clone)]
pub struct Board {
    pub position: Position,
    pub moves_made: BigUint,
    /// Whether it is solved, and no task wants the disks elsewhere.
    pub is_won: bool,
}

impl Board {
    pub fn new(position: Position, moves_made: BigUint) -> Board {
        Board { is_won: position.is_solved(), position, moves_made }
    }

    pub fn of(game: &Game) -> Board {
        Board::new(game.position().clone(), game.moves_made().clone())
    }
}
