//! Breadth-first search as the lecture has it, with a record of every round.

use super::tree::Tree;
use super::{Graph, NodeId};
use crate::base::{Cancel, Result};

#[derive(Clone, Debug)]
pub struct Bfs {
    /// Every node that has joined the queue. None is removed, so the queue after any round is a slice of this.
    seen: Vec<NodeId>,
    /// How many nodes had been seen after each round, from round 0.
    seen_after: Vec<usize>,
    distances: Vec<u32>,
    tree: Tree,
}

/// The state once a node has been taken from the queue and its unseen neighbours have joined it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Round<'a> {
    pub current: Option<NodeId>,
    /// The waiting nodes that are as far from the start as `current`.
    pub frontier: &'a [NodeId],
    /// The waiting nodes that are one step further.
    pub next_frontier: &'a [NodeId],
    pub queue: &'a [NodeId],
    pub newly_seen: &'a [NodeId],
}

impl Bfs {
    /// Takes neighbours in stored order and marks them when first seen. Stops when `target` is taken from the
    /// queue, or else when the queue is empty.
    pub fn run(graph: &Graph, start: NodeId, target: Option<NodeId>, cancel: &Cancel) -> Result<Bfs> {
        let mut seen = vec![start];
        let mut seen_after = vec![seen.len()];
        let mut distances = vec![0; graph.node_count()];
        let mut tree = Tree::new(graph.node_count(), start);

        let mut front = 0;
        while let Some(&node) = seen.get(front) {
            cancel.check()?;
            front += 1;
            if Some(node) == target {
                seen_after.push(seen.len());
                break;
            }
            for &neighbor in graph.neighbors(node) {
                if !tree.contains(neighbor) {
                    tree.attach(neighbor, node);
                    distances[neighbor as usize] = distances[node as usize] + 1;
                    seen.push(neighbor);
                }
            }
            seen_after.push(seen.len());
        }
        Ok(Bfs { seen, seen_after, distances, tree })
    }

    /// The nodes taken from the queue, one for each round.
    pub fn order(&self) -> &[NodeId] {
        &self.seen[..self.seen_after.len() - 1]
    }

    /// The nodes of `order`, then those left waiting.
    pub fn seen(&self) -> &[NodeId] {
        &self.seen
    }

    pub fn distance(&self, node: NodeId) -> Option<u32> {
        self.tree.contains(node).then(|| self.distances[node as usize])
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.tree.parent(node)
    }

    pub fn path_to(&self, node: NodeId) -> Option<Vec<NodeId>> {
        self.tree.path_to(node)
    }

    /// How many nodes were seen at each distance, from 0.
    pub fn layer_sizes(&self) -> Vec<usize> {
        self.seen.chunk_by(|&one, &next| self.distance(one) == self.distance(next)).map(<[_]>::len).collect()
    }

    /// The state after this many rounds, or after the last if there were fewer.
    pub fn round(&self, rounds: usize) -> Round<'_> {
        let rounds = rounds.min(self.order().len());
        let current = self.seen[..rounds].last().copied();
        let layer = self.distance(current.unwrap_or(self.seen[0]));
        let queue = &self.seen[rounds..self.seen_after[rounds]];
        let (frontier, next_frontier) =
            queue.split_at(queue.partition_point(|&node| self.distance(node) == layer));
        let seen_before = self.seen_after[..rounds].last().copied().unwrap_or(0);
        Round {
            current,
            frontier,
            next_frontier,
            queue,
            newly_seen: &self.seen[seen_before..self.seen_after[rounds]],
        }
    }
}
