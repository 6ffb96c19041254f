//! The one rule on which paths may be shown: on the built-in words, none that holds both a word for people and a
//! word that would insult them.

use super::network::NamedGraph;
use super::query::{Nodes, Path, Query, Way};
use crate::base::{Error, Kind};
use crate::graph::{Dfs, DfsEvent, NodeId, WordMarks};

impl NamedGraph {
    pub fn marks(&self, node: NodeId) -> WordMarks {
        if self.has_marks { WordMarks::of(node) } else { WordMarks::default() }
    }

    /// Whether these words may be shown together.
    pub fn is_fit(&self, nodes: &[NodeId]) -> bool {
        let join = |held: WordMarks, &node: &NodeId| joined(held, WordMarks::of(node));
        !self.has_marks || nodes.iter().try_fold(WordMarks::default(), join).is_some()
    }

    /// How many events pass before the stack, which is a path, is unfit. `None` if it never is.
    pub fn fit_events(&self, dfs: &Dfs) -> Option<usize> {
        let mut held: Vec<WordMarks> = Vec::new();
        dfs.events().iter().position(|&event| match event {
            DfsEvent::Enter(node) => {
                let deeper = joined(held.last().copied().unwrap_or_default(), self.marks(node));
                held.extend(deeper);
                deeper.is_none()
            }
            DfsEvent::Leave(_) => {
                held.pop();
                false
            }
        })
    }
}

fn joined(held: WordMarks, next: WordMarks) -> Option<WordMarks> {
    (!held.clash_with(next)).then(|| held | next)
}

impl Query {
    /// If its ends are not, then even a reply that shows no path between them would put them side by side.
    pub fn is_fit(&self) -> bool {
        match &self.nodes {
            Nodes::Stored(named, ends) => named.is_fit(ends),
            Nodes::Positions(_) => true,
        }
    }
}

impl Path {
    pub fn is_fit(&self) -> bool {
        match &self.way {
            Way::Nodes(named, nodes) => named.is_fit(nodes),
            Way::Solver(_) | Way::Unreachable { .. } => true,
        }
    }
}

/// It points at no word, so that the pair is not said back.
pub fn declined() -> Error {
    Kind::Declined.error("That path could insult people, so it is not shown. Try `path cat banana`.")
}
