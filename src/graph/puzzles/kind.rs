//! What a graph's nodes and edges stand for.

use serde::{Deserialize, Serialize};

use super::jugs::Jugs;
use super::knight::Knight;
use super::maze::Maze;
use crate::graph::{Graph, NodeId};

#[derive(Debug)]
pub enum Puzzle {
    Maze(Maze),
    Knight(Knight),
    Jugs(Jugs),
    /// One that a student's function describes.
    Explored(Explored),
}

impl Puzzle {
    pub fn kind(&self) -> &'static str {
        match self {
            Puzzle::Maze(_) => "maze",
            Puzzle::Knight(_) => "knight",
            Puzzle::Jugs(_) => "jugs",
            Puzzle::Explored(_) => "explored",
        }
    }

    /// What the puzzle calls a node.
    pub fn noun(&self) -> &'static str {
        match self {
            Puzzle::Maze(_) => "cell",
            Puzzle::Knight(_) => "square",
            Puzzle::Jugs(_) | Puzzle::Explored(_) => "state",
        }
    }

    /// Which moves there are, for a student who has made another.
    pub fn rule(&self) -> &'static str {
        match self {
            Puzzle::Maze(_) => "A step goes one cell up, down, left or right.",
            Puzzle::Knight(_) => "A knight goes two squares one way, and one square sideways.",
            Puzzle::Jugs(_) => {
                "A move fills one jug, empties one, or pours until one is empty or the other is full."
            }
            Puzzle::Explored(_) => "A move leads only to a state that the function returns.",
        }
    }

    /// The move along an edge of the puzzle's graph, such as "fill the big jug".
    pub fn move_in_words(&self, graph: &Graph, from: NodeId, to: NodeId) -> Option<String> {
        let (before, after) = (graph.name(from), graph.name(to));
        match self {
            Puzzle::Maze(maze) => maze.direction(before, after).map(String::from),
            Puzzle::Knight(_) => Knight::jump_in_words(before, after),
            Puzzle::Jugs(jugs) => jugs.move_in_words(before, after),
            Puzzle::Explored(explored) => explored.move_in_words(from, to).map(String::from),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Explored {
    /// Each different way in which it told a move.
    phrases: Vec<String>,
    /// Each edge that it told, with the place of its phrase. They are in the order of the nodes that they leave.
    told: Vec<(NodeId, NodeId, usize)>,
}

impl Explored {
    pub const START: NodeId = 0;

    pub fn has_words(&self) -> bool {
        !self.told.is_empty()
    }

    pub(super) fn move_in_words(&self, from: NodeId, to: NodeId) -> Option<&str> {
        let later = &self.told[self.told.partition_point(|&(source, ..)| source < from)..];
        let mut own = later.iter().take_while(|&&(source, ..)| source == from);
        let &(.., phrase) = own.find(|&&(_, target, _)| target == to)?;
        self.phrases.get(phrase).map(String::as_str)
    }
}
