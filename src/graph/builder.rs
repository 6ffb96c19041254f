//! Makes a graph from names and arcs in any order, within the limits on input.

use super::flat::{FOUND_TOGETHER, GraphDraft};
use super::{Graph, NodeId};
use crate::base::{Result, limits};

/// The ids that a builder hands out hold only until `build`, which moves declared nodes to the front.
#[derive(Debug, Default)]
pub struct Builder(GraphDraft);

impl Builder {
    /// The node with this name, added if it is new.
    #[inline]
    pub fn node(&mut self, name: &str) -> Result<NodeId> {
        let names = &mut self.0.names;
        if let Some(node) = names.find(name) {
            return Ok(node);
        }
        limits::NAME_BYTES.check(name.len())?;
        limits::GRAPH_NODES.check(names.count() + 1)?;
        limits::GRAPH_BYTES.check(names.text.len() + name.len())?;
        Ok(names.push(name))
    }

    /// `node` for each name in turn, but faster on a large graph.
    pub fn nodes(&mut self, names: &[impl AsRef<str>]) -> Result<Vec<NodeId>> {
        let mut nodes = Vec::with_capacity(names.len());
        for names in names.chunks(FOUND_TOGETHER) {
            for (name, found) in names.iter().zip(self.0.names.find_together(names)) {
                nodes.push(found.map_or_else(|| self.node(name.as_ref()), Ok)?);
            }
        }
        Ok(nodes)
    }

    /// Adds `target` to the end of `source`'s neighbours. A repeat is dropped, but counts toward the limit.
    #[inline]
    pub fn arc(&mut self, source: NodeId, target: NodeId) -> Result<()> {
        self.arcs(source, &[target])
    }

    /// `arc` for each target in turn.
    #[inline]
    pub fn arcs(&mut self, source: NodeId, targets: &[NodeId]) -> Result<()> {
        limits::GRAPH_ARCS.check(self.0.arc_count() + targets.len())?;
        self.0.arcs(source, targets);
        Ok(())
    }

    /// Notes that a node was a key in its file. Keys are listed first, in the file's order.
    pub fn declare(&mut self, node: NodeId) {
        self.0.declare(node);
    }

    /// Adds one entry of a dict of lists.
    pub fn list(&mut self, name: &str, neighbours: &[String]) -> Result<()> {
        let node = self.node(name)?;
        self.declare(node);
        let neighbours = self.nodes(neighbours)?;
        self.arcs(node, &neighbours)
    }

    pub fn build(self) -> Graph {
        Graph::new(self.0.finish())
    }
}
