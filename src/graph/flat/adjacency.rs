//! Every node's neighbour list, end to end in one array.

use std::borrow::Cow;
use std::ops::Range;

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
        let mut starts = vec![0; node_count + 1];
        arcs.clone().for_each(|(source, _)| starts[source as usize + 1] += 1);
        for node in 0..node_count {
            starts[node + 1] += starts[node];
        }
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

    /// Every arc turned round, or `None` if that is the same graph.
    pub fn reversed(&self) -> Option<Self> {
        let turned =
            self.nodes().flat_map(|source| self.of(source).iter().map(move |&target| (target, source)));
        let reversed = Self::from_arcs(self.node_count(), turned);
        (!self.has_every_arc_of(&reversed)).then_some(reversed)
    }

    fn has_every_arc_of(&self, other: &Self) -> bool {
        let mut last_source = vec![NodeId::MAX; self.node_count()];
        self.nodes().all(|source| {
            self.of(source).iter().for_each(|&target| last_source[target as usize] = source);
            other.of(source).iter().all(|&target| last_source[target as usize] == source)
        })
    }
}
