//! The separate pieces of a graph.

use std::cmp::Reverse;

use super::{Graph, NodeId};
use crate::base::{Cancel, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Component {
    /// Its earliest node in the graph's order.
    pub first: NodeId,
    pub size: usize,
}

/// The sets of nodes that are joined when direction is ignored: largest first, then in node order.
pub fn components(graph: &Graph, cancel: &Cancel) -> Result<Vec<Component>> {
    let mut found = Vec::new();
    let mut is_seen = vec![false; graph.node_count()];
    let mut waiting = Vec::new();
    for first in graph.nodes() {
        if std::mem::replace(&mut is_seen[first as usize], true) {
            continue;
        }
        let mut size = 0;
        waiting.push(first);
        while let Some(node) = waiting.pop() {
            cancel.check()?;
            size += 1;
            graph.joined_to(node).for_each(|other| {
                if !std::mem::replace(&mut is_seen[other as usize], true) {
                    waiting.push(other);
                }
            });
        }
        found.push(Component { first, size });
    }
    found.sort_by_key(|component| Reverse(component.size));
    Ok(found)
}
