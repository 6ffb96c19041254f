//! The separate pieces of a graph.
//!
//! One pass over the arcs, in stored order, floods outward from the busiest node. Union-find joins whatever that left.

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
    // Flooding and merging sets, unlike searching, read the arcs in the order they are stored.
    let (flooded, passed_over) = flood(graph, cancel)?;
    let mut earliest = None;
    let leader = |node| if flooded.contains(node) { *earliest.get_or_insert(node) } else { node };
    let mut leaders: Vec<NodeId> = graph.nodes().map(leader).collect();
    for node in passed_over {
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

    let mut sizes = vec![0u32; graph.node_count()];
    for node in graph.nodes() {
        sizes[first_of(&mut leaders, node) as usize] += 1;
    }
    let sized = graph.nodes().zip(sizes).filter(|&(_, size)| size > 0);
    let mut found: Vec<Component> =
        sized.map(|(first, size)| Component { first, size: size as usize }).collect();
    found.sort_by_key(|component| Reverse(component.size));
    Ok(found)
}

/// Spreads from the busiest node in one pass, which in most graphs covers nearly all of the largest component.
/// Returns the nodes that it joined, and those whose arcs it did not follow.
fn flood(graph: &Graph, cancel: &Cancel) -> Result<(NodeSet, Vec<NodeId>)> {
    let (mut flooded, mut passed_over) = (NodeSet::new(graph.node_count()), Vec::new());
    if let Some(busiest) = graph.nodes().max_by_key(|&node| graph.neighbors(node).len()) {
        flooded.insert(busiest);
        for &neighbor in graph.neighbors(busiest) {
            flooded.insert(neighbor);
        }
    }
    for node in graph.nodes() {
        cancel.check()?;
        let neighbors = graph.neighbors(node);
        if flooded.contains(node) || neighbors.iter().any(|&neighbor| flooded.contains(neighbor)) {
            flooded.insert(node);
            for &neighbor in neighbors {
                flooded.insert(neighbor);
            }
        } else {
            passed_over.push(node);
        }
    }
    Ok((flooded, passed_over))
}

/// Follows leaders to the earliest node of a set, which leads itself, and shortens the way for next time.
fn first_of(leaders: &mut [NodeId], mut node: NodeId) -> NodeId {
    while leaders[node as usize] != node {
        leaders[node as usize] = leaders[leaders[node as usize] as usize];
        node = leaders[node as usize];
    }
    node
}

/// One bit a node, which stays in the cache on graphs where a leader for each does not.
struct NodeSet(Vec<u64>);

impl NodeSet {
    fn new(node_count: usize) -> NodeSet {
        NodeSet(vec![0; node_count.div_ceil(64)])
    }

    fn contains(&self, node: NodeId) -> bool {
        self.0[node as usize / 64] & (1 << (node % 64)) != 0
    }

    fn insert(&mut self, node: NodeId) {
        self.0[node as usize / 64] |= 1 << (node % 64);
    }
}
