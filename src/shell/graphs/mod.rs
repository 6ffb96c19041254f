//! The graph commands, and the graphs that a shell knows.

pub mod choose;
pub mod lookup;
pub mod measure;
pub mod route;
pub mod search;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use num_bigint::BigUint;

use crate::base::random::Random;
use crate::base::{Cancel, Result};
use crate::graph::{self, Graph, NodeId, PathFinder};
use crate::hanoi::state_graph;
use crate::syntax::position;
use route::Path;

/// A graph whose nodes are all in memory.
#[derive(Clone, Debug)]
pub struct Named {
    pub name: Rc<str>,
    pub graph: Rc<Graph>,
}

impl Named {
    pub fn new(name: &str, graph: Graph) -> Named {
        Named { name: name.into(), graph: Rc::new(graph) }
    }

    pub fn names<'a>(&'a self, nodes: &'a [NodeId]) -> impl ExactSizeIterator<Item = &'a str> {
        nodes.iter().map(|&node| self.graph.name(node))
    }
}

#[derive(Clone, Debug)]
pub enum Network {
    Stored(Named),
    /// Implicit: it is written out only when a command must visit every node.
    Hanoi {
        disks: usize,
        built: Rc<OnceCell<Named>>,
    },
}

impl Network {
    pub fn hanoi(disks: usize) -> Network {
        Network::Hanoi { disks, built: Rc::default() }
    }

    pub fn name(&self) -> Rc<str> {
        match self {
            Network::Stored(named) => named.name.clone(),
            Network::Hanoi { disks, .. } => format!("hanoi {disks}").into(),
        }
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
            Network::Stored(named) => named
                .graph
                .nodes()
                .next()
                .is_some_and(|first| position::parse(named.graph.name(first)).is_some()),
            Network::Hanoi { .. } => true,
        }
    }

    pub fn node_count(&self) -> BigUint {
        match self {
            Network::Stored(named) => named.graph.node_count().into(),
            Network::Hanoi { disks, .. } => state_graph::node_count(*disks),
        }
    }

    pub fn in_memory(&self, cancel: &Cancel) -> Result<Named> {
        match self {
            Network::Stored(named) => Ok(named.clone()),
            Network::Hanoi { disks, built } => match built.get() {
                Some(named) => Ok(named.clone()),
                None => {
                    let named = Named::new(&self.name(), state_graph::build(*disks, cancel)?);
                    Ok(built.get_or_init(|| named).clone())
                }
            },
        }
    }
}

#[derive(Clone)]
pub struct Graphs {
    words: Named,
    example: Named,
    chosen: Option<Network>,
    last_path: Option<Rc<Path>>,
    finder: Rc<RefCell<PathFinder>>,
    /// Seeds for `graph random`, apart from `scramble`'s so that one command does not change the other.
    seeds: Random,
}

impl Graphs {
    pub fn new(seed: u64) -> Graphs {
        Graphs {
            words: Named::new("words", graph::words()),
            example: Named::new("example", graph::example()),
            chosen: None,
            last_path: None,
            finder: Rc::default(),
            seeds: Random::new(seed),
        }
    }

    pub fn current(&self) -> Network {
        self.chosen.clone().unwrap_or_else(|| Network::Stored(self.words.clone()))
    }

    pub fn is_chosen(&self) -> bool {
        self.chosen.is_some()
    }

    pub fn last_path(&self) -> Option<&Rc<Path>> {
        self.last_path.as_ref()
    }

    pub fn is_words(&self, network: &Network) -> bool {
        matches!(network, Network::Stored(named) if Rc::ptr_eq(&named.graph, &self.words.graph))
    }
}
