//! Depth-first search in the order of the recursive version. Its calls are kept in a list, so that a long chain
//! cannot overflow the real stack.

use super::tree::Tree;
use super::{Graph, NodeId};
use crate::base::{Cancel, Result};

/// A call beginning or returning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DfsEvent {
    Enter(NodeId),
    Leave(NodeId),
}

#[derive(Clone, Debug)]
pub struct Dfs {
    order: Vec<NodeId>,
    events: Vec<DfsEvent>,
    tree: Tree,
}

impl Dfs {
    /// Stops on entering `target`, with the calls that led to it still open.
    pub fn run(graph: &Graph, start: NodeId, target: Option<NodeId>, cancel: &Cancel) -> Result<Dfs> {
        let mut order = vec![start];
        let mut events = vec![DfsEvent::Enter(start)];
        let mut tree = Tree::new(graph.node_count(), start);

        let mut calls = vec![(start, graph.neighbors(start).iter())];
        while let Some((node, untried)) = calls.last_mut().filter(|(node, _)| Some(*node) != target) {
            cancel.check()?;
            if let Some(&next) = untried.find(|&&neighbor| !tree.contains(neighbor)) {
                tree.attach(next, *node);
                order.push(next);
                events.push(DfsEvent::Enter(next));
                calls.push((next, graph.neighbors(next).iter()));
            } else {
                events.push(DfsEvent::Leave(*node));
                calls.pop();
            }
        }
        Ok(Dfs { order, events, tree })
    }

    /// The nodes in the order entered.
    pub fn order(&self) -> &[NodeId] {
        &self.order
    }

    pub fn events(&self) -> &[DfsEvent] {
        &self.events
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.tree.parent(node)
    }

    /// The way that the search took, which need not be a shortest one.
    pub fn path_to(&self, node: NodeId) -> Option<Vec<NodeId>> {
        self.tree.path_to(node)
    }

    /// The calls still open after this many events, outermost first.
    pub fn stack_after(&self, events: usize) -> Vec<NodeId> {
        let innermost = self.events[..events.min(self.events.len())].last().and_then(|&event| match event {
            DfsEvent::Enter(node) => Some(node),
            DfsEvent::Leave(node) => self.parent(node),
        });
        innermost.and_then(|node| self.path_to(node)).unwrap_or_default()
    }
}
