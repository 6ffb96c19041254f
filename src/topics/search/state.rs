//! What one shell remembers about graphs, and the searches that it may show.

use std::cell::RefCell;
use std::rc::Rc;

use super::built_in::BuiltInGraphs;
use super::lookup::{Lookup, Wanted};
use super::network::Network;
use super::query::{Nodes, Path, Query, Way};
use super::run::{Method, Search};
use super::word_screening::declined;
use crate::base::random::Random;
use crate::base::{Cancel, Kind, Result};
use crate::graph::{NodeId, PathFinder, Route};
use crate::hanoi::Plan;
use crate::syntax::Args;

#[derive(Clone)]
pub struct Graphs {
    pub built_in: Rc<BuiltInGraphs>,
    pub chosen: Option<Network>,
    pub last_path: Option<Rc<Path>>,
    /// The start of the latest `layers` on the chosen graph, whose picture shows them until a graph is chosen again.
    pub flooded_from: Option<Rc<Query>>,
    pub finder: Rc<RefCell<PathFinder>>,
    /// Seeds for `graph random`, apart from `scramble`'s so that one command does not change the other.
    pub seeds: Random,
}

impl Graphs {
    pub fn new(built_in: Rc<BuiltInGraphs>, seed: u64) -> Graphs {
        Graphs {
            built_in,
            chosen: None,
            last_path: None,
            flooded_from: None,
            finder: Rc::default(),
            seeds: Random::new(seed),
        }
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

    /// The graph and the nodes that the names in `args` mean.
    pub fn query(&self, args: &mut Args, wanted: Wanted) -> Result<Query> {
        let (current, built_in) = (self.current()?, &*self.built_in);
        Lookup { current, built_in, is_chosen: self.chosen.is_some() }.query(args, wanted)
    }

    pub fn require_fit(&self, is_fit: bool) -> Result<()> {
        if is_fit || self.built_in.is_for_stored_work { Ok(()) } else { Err(declined()) }
    }

    /// For a command that shows a search as far as that event.
    pub fn require_fit_up_to(&self, search: &Search, event: usize) -> Result<()> {
        self.require_fit(search.is_fit_up_to(event)).map_err(|error| match search.method() {
            Method::Bfs => error,
            // Its own two words may be harmless, and `race` shows how far it wanders.
            Method::Dfs => Kind::Declined
                .error("DFS's path could insult people, so it is not shown. Try `race cat banana`."),
        })
    }

    /// One that may be shown.
    pub fn shortest_path(&self, query: Query, cancel: &Cancel) -> Result<Path> {
        self.require_fit(query.is_fit())?;
        let path = self.any_shortest_path(query, cancel)?;
        self.require_fit(path.is_fit()).map(|()| path)
    }

    /// A fit one if there is any, so it is to be measured, and not shown unchecked.
    pub fn any_shortest_path(&self, query: Query, cancel: &Cancel) -> Result<Path> {
        let way = match &query.nodes {
            Nodes::Positions(ends) => Way::Solver(Plan::new(&ends[0], &ends[1])),
            Nodes::Stored(named, ends) => {
                let mut finder = self.finder.borrow_mut();
                let is_fit = |path: &[NodeId]| named.is_fit(path);
                match finder.path_preferring(&named.graph, (ends[0], ends[1]), is_fit, cancel)? {
                    Route::Found(nodes) => Way::Nodes(named.clone(), nodes),
                    Route::Unreachable { reached } => Way::Unreachable { reached },
                }
            }
        };
        Ok(Path { query, way })
    }

    /// Runs a search from the start, and to any target, that `args` names.
    pub fn search(&self, args: &mut Args, method: Method, cancel: &Cancel) -> Result<Search> {
        let query = self.query(args, Wanted::OneOrTwo)?;
        self.require_fit(query.is_fit())?;
        Search::new(query, method, cancel)
    }

    /// The same, to be shown all at once.
    pub fn whole_search(&self, args: &mut Args, method: Method, cancel: &Cancel) -> Result<Search> {
        let search = self.search(args, method, cancel)?;
        self.require_fit_up_to(&search, search.events()).map(|()| search)
    }

    /// Makes it the path that `draw path` draws.
    pub fn remember_path(&mut self, path: Path) {
        self.last_path = Some(Rc::new(path));
    }

    pub fn remember_path_of(&mut self, search: &Search) {
        if let Some(nodes) = search.path() {
            self.remember_path(Path {
                query: search.query.clone(),
                way: Way::Nodes(search.named.clone(), nodes),
            });
        }
    }

    /// What `graph` is to a student's code.
    pub fn for_code(&self) -> Network {
        let example = || Network::Stored(self.built_in.example.clone());
        self.chosen().cloned().unwrap_or_else(example)
    }
}
