//! What is known so far: the best distance found, and a ceiling on each node's eccentricity.

use std::collections::VecDeque;

use super::groups::Groups;
use crate::graph::{Graph, NodeId};

pub struct Bounds<'a> {
    graph: &'a Graph,
    groups: &'a Groups,
    ceilings: Vec<u32>,
    best: u32,
    best_source: NodeId,
    searches: usize,
}

impl<'a> Bounds<'a> {
    /// At worst, a path visits all of its own group, then leaves by the arc with the longest way beyond it.
    pub fn new(graph: &'a Graph, groups: &'a Groups) -> Self {
        let mut ceilings = vec![0; graph.node_count()];
        for group in groups.iter().rev() {
            let mut beyond = 0;
            if graph.is_directed() {
                let targets = group.iter().flat_map(|&node| graph.neighbors(node));
                let exits = targets.filter(|&&target| !groups.together(group[0], target));
                beyond = exits.map(|&exit| 1 + ceilings[exit as usize]).max().unwrap_or(0);
            }
            for &node in group {
                ceilings[node as usize] = group.len() as u32 - 1 + beyond;
            }
        }
        Bounds { graph, groups, ceilings, best: 0, best_source: 0, searches: 0 }
    }

    pub fn best(&self) -> u32 {
        self.best
    }

    /// The first node found to have the best eccentricity.
    pub fn best_source(&self) -> NodeId {
        self.best_source
    }

    /// The most that the diameter can still be.
    pub fn highest_ceiling(&self) -> u32 {
        self.ceilings.iter().copied().fold(self.best, u32::max)
    }

    pub fn searches(&self) -> usize {
        self.searches
    }

    #[inline]
    pub fn ceiling(&self, node: NodeId) -> u32 {
        self.ceilings[node as usize]
    }

    #[inline]
    pub fn is_open(&self, node: NodeId) -> bool {
        self.ceiling(node) > self.best
    }

    #[inline]
    pub fn lower_ceiling(&mut self, node: NodeId, ceiling: u32) {
        self.ceilings[node as usize] = self.ceiling(node).min(ceiling);
    }

    /// Takes in the result of a search.
    pub fn record(&mut self, source: NodeId, eccentricity: u32) {
        self.searches += 1;
        self.lower_ceiling(source, eccentricity);
        if eccentricity > self.best {
            (self.best, self.best_source) = (eccentricity, source);
        }
    }

    /// Within a group, a node's eccentricity is at most one more than its neighbour's. Applies that outward from
    /// `sources`, for as far as it settles anything.
    pub fn spread_from(&mut self, mut sources: Vec<NodeId>) {
        sources.sort_by_key(|&source| self.ceiling(source));
        let mut waiting = VecDeque::from(sources);
        while let Some(node) = waiting.pop_front() {
            let ceiling = self.ceiling(node) + 1;
            if ceiling > self.best {
                continue;
            }
            for &earlier in self.graph.incoming().of(node) {
                if ceiling < self.ceiling(earlier) && self.groups.together(node, earlier) {
                    self.lower_ceiling(earlier, ceiling);
                    waiting.push_back(earlier);
                }
            }
        }
    }
}
