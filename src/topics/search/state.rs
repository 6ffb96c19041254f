//! What one shell remembers about graphs.

use std::cell::RefCell;
use std::rc::Rc;

use super::built_in::BuiltInGraphs;
use super::network::Network;
use super::query::Path;
use crate::base::Result;
use crate::base::random::Random;
use crate::graph::PathFinder;

#[derive(Clone)]
pub struct Graphs {
    pub built_in: Rc<BuiltInGraphs>,
    pub chosen: Option<Network>,
    pub last_path: Option<Rc<Path>>,
    pub finder: Rc<RefCell<PathFinder>>,
    /// Seeds for `graph random`, apart from `scramble`'s so that one command does not change the other.
    pub seeds: Random,
}

impl Graphs {
    pub fn new(built_in: Rc<BuiltInGraphs>, seed: u64) -> Graphs {
        Graphs { built_in, chosen: None, last_path: None, finder: Rc::default(), seeds: Random::new(seed) }
    }

    pub fn chosen(&self) -> Option<&Network> {
        self.chosen.as_ref()
    }

    /// The chosen graph, or else the word graph.
    pub fn current(&self) -> Result<Network> {
        match &self.chosen {
            Some(network) => Ok(network.clone()),
            None => Ok(Network::Stored(self.built_in.words()?.clone())),
        }
    }

    pub fn last_path(&self) -> Option<&Rc<Path>> {
        self.last_path.as_ref()
    }
}
