//! A graph that commands can be asked about: one in memory, or the Hanoi graph.

use std::cell::OnceCell;
use std::rc::Rc;

use num_bigint::BigUint;

use crate::base::{Cancel, Result};
use crate::graph::puzzles::{Maze, Puzzle};
use crate::graph::{Graph, NodeId};
use crate::hanoi::state_graph;
use crate::render::figure::Drawing;
use crate::render::svg::graph_layout::KeptLayout;
use crate::syntax::position;

/// A graph whose nodes are all in memory.
#[derive(Clone, Debug)]
pub struct NamedGraph {
    pub name: Rc<str>,
    pub graph: Rc<Graph>,
    /// Whether it is the built-in word graph, as opposed to a file with that name.
    pub is_words: bool,
    /// Whether it is today's edition of that, whose words are marked.
    pub has_marks: bool,
    pub puzzle: Option<Rc<Puzzle>>,
    pub layout: KeptLayout,
}

impl NamedGraph {
    /// As nodes and edges, even if it is a puzzle's.
    pub fn drawing(&self) -> Drawing {
        Drawing::Graph(self.graph.clone(), self.layout.clone())
    }

    pub fn new(name: &str, graph: Graph) -> NamedGraph {
        NamedGraph {
            name: name.into(),
            graph: Rc::new(graph),
            is_words: false,
            has_marks: false,
            puzzle: None,
            layout: KeptLayout::default(),
        }
    }

    pub fn words(graph: Rc<Graph>) -> NamedGraph {
        NamedGraph {
            name: "words".into(),
            graph,
            is_words: true,
            has_marks: true,
            puzzle: None,
            layout: KeptLayout::default(),
        }
    }

    pub fn of_puzzle(self, puzzle: Puzzle) -> NamedGraph {
        NamedGraph { puzzle: Some(Rc::new(puzzle)), ..self }
    }

    pub fn maze(&self) -> Option<&Maze> {
        match self.puzzle.as_deref()? {
            Puzzle::Maze(maze) => Some(maze),
            _ => None,
        }
    }

    /// Whether both are the very same graph, and not just alike.
    pub fn is(&self, other: &NamedGraph) -> bool {
        Rc::ptr_eq(&self.graph, &other.graph)
    }

    /// By exact names.
    pub fn has_edge(&self, from: &str, to: &str) -> bool {
        let ends = self.graph.find(from).zip(self.graph.find(to));
        ends.is_some_and(|(from, to)| self.graph.neighbors(from).contains(&to))
    }

    pub fn names<'a>(&'a self, nodes: &'a [NodeId]) -> impl ExactSizeIterator<Item = &'a str> {
        nodes.iter().map(|&node| self.graph.name(node))
    }
}

#[derive(Clone, Debug)]
pub enum Network {
    Stored(NamedGraph),
    /// Implicit: it is written out only when a command must visit every node.
    Hanoi {
        disks: usize,
        built: Rc<OnceCell<NamedGraph>>,
    },
}

impl Network {
    pub fn hanoi(disks: usize) -> Network {
        Network::Hanoi { disks, built: Rc::default() }
    }

    pub fn is(&self, other: &Network) -> bool {
        match (self, other) {
            (Network::Stored(one), Network::Stored(other)) => one.is(other),
            _ => self.hanoi_disks() == other.hanoi_disks(),
        }
    }

    pub fn name(&self) -> Rc<str> {
        match self {
            Network::Stored(named) => named.name.clone(),
            Network::Hanoi { disks, .. } => format!("hanoi {disks}").into(),
        }
    }

    pub fn stored(&self) -> Option<&NamedGraph> {
        match self {
            Network::Stored(named) => Some(named),
            Network::Hanoi { .. } => None,
        }
    }

    pub fn is_words(&self) -> bool {
        matches!(self, Network::Stored(named) if named.is_words)
    }

    pub fn hanoi_disks(&self) -> Option<usize> {
        match self {
            Network::Stored(_) => None,
            Network::Hanoi { disks, .. } => Some(*disks),
        }
    }

    /// Whether its nodes are positions, as in the Hanoi graph or a saved copy of it.
    pub fn has_positions(&self) -> bool {
        match self {
            Network::Stored(NamedGraph { graph, .. }) => {
                graph.nodes().next().is_some_and(|first| position::parse(graph.name(first)).is_some())
            }
            Network::Hanoi { .. } => true,
        }
    }

    pub fn node_count(&self) -> BigUint {
        match self {
            Network::Stored(named) => named.graph.node_count().into(),
            Network::Hanoi { disks, .. } => state_graph::node_count(*disks),
        }
    }

    pub fn in_memory(&self, cancel: &Cancel) -> Result<NamedGraph> {
        match self {
            Network::Stored(named) => Ok(named.clone()),
            Network::Hanoi { disks, built } => match built.get() {
                Some(named) => Ok(named.clone()),
                None => {
                    let named = NamedGraph::new(&self.name(), state_graph::build(*disks, cancel)?);
                    Ok(built.get_or_init(|| named).clone())
                }
            },
        }
    }
}
