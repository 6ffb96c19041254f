//! Every node's neighbour list, end to end in one array.

use std::borrow::Cow;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::NodeId;

#[derive(Debug)]
pub struct Adjacency {
    /// Node `n`'s list is `targets[starts[n]..starts[n + 1]]`.
    pub starts: Cow<'static, [u32]>,
    pub targets: Cow<'static, [NodeId]>,
}

impl Adjacency {
    /// Groups `(source, target)` arcs by source, keeping their order.
    pub fn from_arcs(node_count: usize, arcs: impl Iterator<Item = (NodeId, NodeId)> + Clone) -> Self {
        let starts = list_starts(node_count, arcs.clone().map(|(source, _)| (source, 1)));
        let mut targets = vec![0; starts[node_count] as usize];
        let mut next_free = starts.clone();
        arcs.for_each(|(source, target)| {
            let place = &mut next_free[source as usize];
            targets[*place as usize] = target;
            *place += 1;
        });
        Adjacency { starts: starts.into(), targets: targets.into() }
    }

    pub fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn nodes(&self) -> Range<NodeId> {
        0..self.node_count() as NodeId
    }

    #[inline]
    pub fn of(&self, node: NodeId) -> &[NodeId] {
        &self.targets[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    /// Keeps only the first of each repeated arc.
    pub fn without_repeats(self) -> Self {
        let mut last_source = vec![NodeId::MAX; self.node_count()];
        let nodes = self.nodes();
        let (mut starts, mut targets) = (self.starts.into_owned(), self.targets.into_owned());
        let mut kept = 0;
        for source in nodes {
            let list = starts[source as usize] as usize..starts[source as usize + 1] as usize;
            starts[source as usize] = kept as u32;
            for index in list {
                let target = targets[index];
                if std::mem::replace(&mut last_source[target as usize], source) != source {
                    targets[kept] = target;
                    kept += 1;
                }
            }
        }
        starts[last_source.len()] = kept as u32;
        targets.truncate(kept);
        targets.shrink_to_fit();
        Adjacency { starts: starts.into(), targets: targets.into() }
    }

    fn arcs(&self) -> impl Iterator<Item = (NodeId, NodeId)> + Clone {
        self.nodes().flat_map(|source| self.of(source).iter().map(move |&target| (source, target)))
    }

    /// Every arc turned round.
    pub fn reversed(&self) -> Self {
        Self::from_arcs(self.node_count(), self.arcs().map(|(source, target)| (target, source)))
    }

    /// Whether every arc has its reverse, given that none is repeated.
    ///
    /// Each arc adds or subtracts a hash of its two ends, so an arc and its reverse cancel. Unmatched arcs cancel
    /// by chance about once in 2^64, whatever the file, as the seed is fresh. Looking for each reverse instead
    /// would cost a cache miss for every arc.
    pub fn is_symmetric(&self) -> bool {
        let seed = RandomState::new().hash_one(());
        let signed_hash = |(source, target): (NodeId, NodeId)| {
            let ends = (u64::from(source.min(target)) << 32) | u64::from(source.max(target));
            (xxh3_64_with_seed(&ends.to_le_bytes(), seed) as i64).wrapping_mul(source.cmp(&target) as i64)
        };
        self.arcs().map(signed_hash).fold(0, i64::wrapping_add) == 0
    }
}

/// Where each node's list starts, and the last one ends, given amounts that add up to each list's length.
pub fn list_starts(node_count: usize, lengths: impl Iterator<Item = (NodeId, u32)>) -> Vec<u32> {
    let mut starts = vec![0; node_count + 1];
    lengths.for_each(|(source, length)| starts[source as usize + 1] += length);
    for node in 0..node_count {
        starts[node + 1] += starts[node];
    }
    starts
}
