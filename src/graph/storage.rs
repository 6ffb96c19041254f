//! The graph itself: named nodes, each with its neighbours in a fixed order.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use super::flat::{Adjacency, NodeId, Tables};
use crate::base::text::fold;

pub struct Graph {
    tables: Tables,
    /// The nodes whose names `fold` changes, by folded name. The exact index already finds the others.
    by_folded_name: OnceLock<HashMap<String, Vec<NodeId>>>,
}

impl Graph {
    pub(super) fn new(tables: Tables) -> Self {
        Graph { tables, by_folded_name: OnceLock::new() }
    }

    pub fn node_count(&self) -> usize {
        self.outgoing().node_count()
    }

    /// An undirected edge counts twice, and a self-loop once.
    pub fn arc_count(&self) -> usize {
        self.outgoing().targets.len()
    }

    /// Whether some arc lacks its reverse.
    pub fn is_directed(&self) -> bool {
        self.tables.incoming.is_some()
    }

    pub fn nodes(&self) -> Range<NodeId> {
        self.outgoing().nodes()
    }

    pub fn name(&self, node: NodeId) -> &str {
        self.tables.names.of(node)
    }

    #[inline]
    pub fn neighbors(&self, node: NodeId) -> &[NodeId] {
        self.outgoing().of(node)
    }

    pub fn find(&self, name: &str) -> Option<NodeId> {
        self.tables.names.find(name)
    }

    /// Every node with this name when case and accents are ignored, in node order.
    pub fn find_loosely(&self, name: &str) -> Vec<NodeId> {
        let folded = fold(name);
        let index = self.by_folded_name.get_or_init(|| self.index_folded_names());
        let mut found = index.get(&folded).cloned().unwrap_or_default();
        found.extend(self.find(&folded).filter(|_| fold(&folded) == folded));
        found.sort_unstable();
        found
    }

    fn index_folded_names(&self) -> HashMap<String, Vec<NodeId>> {
        let is_plain = |name: &str| name.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
        let mut index: HashMap<String, Vec<NodeId>> = HashMap::new();
        for node in self.nodes().filter(|&node| !is_plain(self.name(node))) {
            let folded = fold(self.name(node));
            if folded != self.name(node) {
                index.entry(folded).or_default().push(node);
            }
        }
        index
    }

    pub(super) fn outgoing(&self) -> &Adjacency {
        &self.tables.outgoing
    }

    /// For each node, the nodes that have it as a neighbour.
    pub(super) fn incoming(&self) -> &Adjacency {
        self.tables.incoming.as_ref().unwrap_or(self.outgoing())
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Graph").field("nodes", &self.node_count()).field("arcs", &self.arc_count()).finish()
    }
}
