//! A graph that a student's search is tried on, and what is right for it.

use crate::base::text::counted;
use crate::base::{Cancel, Result};
use crate::graph::{Bfs, NodeId};
use crate::induction::number::whole;
use crate::syntax::python::PyValue;
use crate::topics::search::NamedGraph;

#[derive(Clone, Debug)]
pub struct SearchSuite {
    pub named: NamedGraph,
    pub start: NodeId,
    bfs: Bfs,
}

impl SearchSuite {
    pub fn new(named: NamedGraph, start: NodeId) -> Result<SearchSuite> {
        let bfs = Bfs::run(&named.graph, start, None, &Cancel::default())?;
        Ok(SearchSuite { named, start, bfs })
    }

    pub fn name(&self, node: NodeId) -> &str {
        self.named.graph.name(node)
    }

    /// The graph, as a dict of lists.
    pub fn literal(&self) -> String {
        let graph = &self.named.graph;
        let entry = |node| {
            (
                PyValue::Text(self.name(node).into()),
                PyValue::of_names(self.named.names(graph.neighbors(node))),
            )
        };
        PyValue::Dict(graph.nodes().map(entry).collect()).to_string()
    }

    pub fn distance(&self, name: &str) -> Option<usize> {
        Some(self.bfs.distance(self.named.graph.find(name)?)? as usize)
    }

    pub fn path_to(&self, target: &str) -> Option<PyValue> {
        Some(PyValue::of_names(self.named.names(&self.bfs.path_to(self.named.graph.find(target)?)?)))
    }

    pub fn is_shortest_path(&self, nodes: &[String]) -> bool {
        nodes.last().is_some_and(|target| self.flaw_in(nodes, target).is_none())
    }

    /// Nearest first.
    pub fn reached(&self) -> impl ExactSizeIterator<Item = &str> {
        self.named.names(self.bfs.seen())
    }

    pub fn distances(&self) -> PyValue {
        let entry =
            |name: &str| Some((PyValue::Text(name.into()), PyValue::number(whole(self.distance(name)?))));
        PyValue::Dict(self.reached().filter_map(entry).collect())
    }

    /// Of a dict that has the right nodes, the nearest that is wrong. It is worded to follow the dict.
    pub fn wrong_distance(&self, given: &PyValue) -> Option<String> {
        let PyValue::Dict(entries) = given else { return None };
        let given_for = |name: &str| entries.get(&PyValue::Text(name.into()));
        if entries.len() != self.reached().len() || self.reached().any(|name| given_for(name).is_none()) {
            return None;
        }
        self.reached().find_map(|name| {
            let steps = self.distance(name)?;
            let is_right = given_for(name) == Some(&PyValue::number(whole(steps)));
            (!is_right)
                .then(|| format!("but {name} is {} from {}", counted(steps, "step"), self.name(self.start)))
        })
    }

    /// What keeps these nodes from being a path to `target`, however long. It is worded to follow them.
    pub fn gap_in(&self, nodes: &[String], target: &str) -> Option<String> {
        let start = self.name(self.start);
        if nodes.first().is_none_or(|first| first != start) || nodes.last().is_none_or(|last| last != target)
        {
            return Some(format!("which does not go from {start} to {target}"));
        }
        let step = nodes.windows(2).find(|step| !self.named.has_edge(&step[0], &step[1]))?;
        Some(format!("but no edge leads from {} to {}", step[0], step[1]))
    }

    /// What keeps them from being a shortest one.
    pub fn flaw_in(&self, nodes: &[String], target: &str) -> Option<String> {
        self.gap_in(nodes, target).or_else(|| {
            let fewest = self.distance(target).filter(|fewest| nodes.len() > fewest + 1)?;
            Some(format!("but there is a path of only {}", counted(fewest, "step")))
        })
    }
}
