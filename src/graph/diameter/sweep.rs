//! A breadth-first search that keeps only distances, and can be run again without allocating.

use crate::graph::NodeId;
use crate::graph::flat::Adjacency;

const UNREACHED: u32 = u32::MAX;

pub struct Sweep {
    distances: Vec<u32>,
    reached: Vec<NodeId>,
}

impl Sweep {
    pub fn new(node_count: usize) -> Sweep {
        Sweep { distances: vec![UNREACHED; node_count], reached: Vec::new() }
    }

    pub fn run(&mut self, arcs: &Adjacency, source: NodeId) {
        let distances = &mut self.distances[..];
        for node in self.reached.drain(..) {
            distances[node as usize] = UNREACHED;
        }
        distances[source as usize] = 0;
        self.reached.push(source);
        let mut front = 0;
        while let Some(&node) = self.reached.get(front) {
            front += 1;
            let further = distances[node as usize] + 1;
            for &neighbor in arcs.of(node) {
                if distances[neighbor as usize] == UNREACHED {
                    distances[neighbor as usize] = further;
                    self.reached.push(neighbor);
                }
            }
        }
    }

    /// Nearest first.
    pub fn reached(&self) -> &[NodeId] {
        &self.reached
    }

    #[inline]
    pub fn distance(&self, node: NodeId) -> u32 {
        self.distances[node as usize]
    }

    /// The distance of the furthest node reached.
    pub fn depth(&self) -> u32 {
        self.reached.last().map_or(0, |&node| self.distance(node))
    }
}
