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
    // Merging sets, unlike searching, reads the arcs in the order they are stored, which large graphs repay.
    let mut leaders: Vec<NodeId> = graph.nodes().collect();
    for node in graph.nodes() {
        cancel.check()?;
        let mut first = first_of(&mut leaders, node);
        for &neighbor in graph.neighbors(node) {
            if leaders[neighbor as usize] != first {
                let other = first_of(&mut leaders, neighbor);
                leaders[first.max(other) as usize] = first.min(other);
                first = first.min(other);
            }
        }
    }

    let mut sizes = vec![0; graph.node_count()];
    graph.nodes().for_each(|node| sizes[first_of(&mut leaders, node) as usize] += 1);
    let sized = graph.nodes().zip(sizes).filter(|&(_, size)| size > 0);
    let mut found: Vec<Component> = sized.map(|(first, size)| Component { first, size }).collect();
    found.sort_by_key(|component| Reverse(component.size));
    Ok(found)
}

/// Follows leaders to the earliest node of a set, which leads itself, and shortens the way for next time.
fn first_of(leaders: &mut [NodeId], mut node: NodeId) -> NodeId {
    while leaders[node as usize] != node {
        leaders[node as usize] = leaders[leaders[node as usize] as usize];
        node = leaders[node as usize];
    }
    node
}
