//! Shortest paths: `path`, `distance` and `paths`.

use std::rc::Rc;

use num_bigint::BigUint;

use super::lookup::Wanted;
use super::path::{Path, Way};
use super::query::{Nodes, Query};
use crate::base::Result;
use crate::graph::{self, NodeId, Route};
use crate::hanoi::Plan;
use crate::render::{Report, Summary, Value};
use crate::syntax::Args;
use crate::topics::Shell;

const LISTED_PATHS: usize = 5;

impl Shell {
    /// One that may be shown.
    pub fn shortest_path(&self, query: Query) -> Result<Path> {
        self.require_fit(query.is_fit())?;
        let path = self.any_shortest_path(query)?;
        self.require_fit(path.is_fit()).map(|()| path)
    }

    /// A fit one if there is any, so it is to be measured, and not shown unchecked.
    pub fn any_shortest_path(&self, query: Query) -> Result<Path> {
        let way = match &query.nodes {
            Nodes::Positions(ends) => Way::Solver(Plan::new(&ends[0], &ends[1])),
            Nodes::Stored(named, ends) => {
                let mut finder = self.graphs.finder.borrow_mut();
                let is_fit = |path: &[NodeId]| named.is_fit(path);
                match finder.path_preferring(
                    &named.graph,
                    (ends[0], ends[1]),
                    is_fit,
                    &self.context.cancel,
                )? {
                    Route::Found(nodes) => Way::Nodes(named.clone(), nodes),
                    Route::Unreachable { reached } => Way::Unreachable { reached },
                }
            }
        };
        Ok(Path { query, way })
    }
}

pub struct WholePath(pub Rc<Path>);

impl Report for WholePath {
    fn summary(&self) -> Summary {
        self.0.summary().list_or_null("path", self.0.names())
    }
}

pub fn path(shell: &mut Shell, args: &mut Args) -> Result<WholePath> {
    let path = Rc::new(shell.shortest_path(shell.graphs.query(args, Wanted::Two)?)?);
    shell.graphs.last_path = Some(path.clone());
    Ok(WholePath(path))
}

pub struct Distance(pub Path);

impl Report for Distance {
    fn summary(&self) -> Summary {
        self.0.summary()
    }
}

pub fn distance(shell: &mut Shell, args: &mut Args) -> Result<Distance> {
    let query = shell.graphs.query(args, Wanted::Two)?;
    shell.require_fit(query.is_fit())?;
    shell.any_shortest_path(query).map(Distance)
}

pub struct Paths {
    pub query: Query,
    pub count: BigUint,
    pub distance: Option<BigUint>,
    /// Only fit ones. Empty when the count came from a formula.
    pub first: Vec<Vec<String>>,
}

impl Paths {
    pub fn is_from_formula(&self) -> bool {
        self.distance.is_some() && self.first.is_empty()
    }
}

impl Report for Paths {
    fn summary(&self) -> Summary {
        let first =
            self.first.iter().map(|path| Value::List(path.iter().map(|name| name.as_str().into()).collect()));
        Summary::of("graph", &*self.query.network.name())
            .with("count", &self.count)
            .with("distance", self.distance.as_ref())
            .list("paths", first)
            .with("method", if self.is_from_formula() { "formula" } else { "search" })
    }
}

pub fn paths(shell: &mut Shell, args: &mut Args) -> Result<Paths> {
    let query = shell.graphs.query(args, Wanted::Two)?;
    if let Nodes::Positions(ends) = &query.nodes
        && super::measure::needs_formula(&query.network)
    {
        let plan = Plan::new(&ends[0], &ends[1]);
        let count = (1 + u8::from(plan.is_tied())).into();
        return Ok(Paths { count, distance: Some(plan.length()), first: Vec::new(), query });
    }
    let (named, ends) = query.in_memory(&shell.context.cancel)?;
    let (is_fit, cancel) = (|path: &[NodeId]| named.is_fit(path), &shell.context.cancel);
    let found = graph::shortest_paths(&named.graph, ends[0], ends[1], LISTED_PATHS, is_fit, cancel)?;
    shell.require_fit(found.distance.is_none() || !found.first.is_empty())?;
    let first = found.first.iter().map(|path| named.names(path).map(String::from).collect()).collect();
    Ok(Paths { query, count: found.count, distance: found.distance.map(BigUint::from), first })
}
