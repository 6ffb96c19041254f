//! A graph while its nodes and arcs are still arriving.

use std::ops::Range;

use super::{Adjacency, Names, NodeId, Tables};

#[derive(Debug, Default)]
pub struct Draft {
    pub names: Names,
    /// The target of each arc, in order of arrival.
    targets: Vec<NodeId>,
    /// Their sources, run-length encoded, because most files give a node's arcs together.
    runs: Vec<Run>,
    declared: Vec<NodeId>,
}

#[derive(Debug)]
struct Run {
    source: NodeId,
    arcs: Range<u32>,
}

impl Draft {
    /// Repeats included, since they are merged only by `finish`.
    pub fn arc_count(&self) -> usize {
        self.targets.len()
    }

    #[inline]
    pub fn arc(&mut self, source: NodeId, target: NodeId) {
        let index = self.arc_count() as u32;
        self.targets.push(target);
        match self.runs.last_mut() {
            Some(run) if run.source == source => run.arcs.end += 1,
            _ => self.runs.push(Run { source, arcs: index..index + 1 }),
        }
    }

    pub fn declare(&mut self, node: NodeId) {
        self.declared.push(node);
    }

    /// Renumbers the nodes so that the declared ones come first, and merges repeated arcs.
    pub fn finish(self) -> Tables {
        let (names, new_ids) = self.renumbered_names();
        let arcs = self.runs.iter().flat_map(|run| {
            let targets = &self.targets[run.arcs.start as usize..run.arcs.end as usize];
            targets.iter().map(|&target| (new_ids[run.source as usize], new_ids[target as usize]))
        });
        let outgoing = Adjacency::from_arcs(names.count(), arcs);
        // Freed now, so that no more than two copies of the arcs are ever held.
        drop(self);
        let outgoing = outgoing.without_repeats();
        Tables { names, incoming: outgoing.reversed(), outgoing }
    }

    /// The names in their final order, and each node's place in it.
    fn renumbered_names(&self) -> (Names, Vec<NodeId>) {
        const UNPLACED: NodeId = NodeId::MAX;
        let mut names = Names::default();
        let mut new_ids = vec![UNPLACED; self.names.count()];
        for node in self.declared.iter().copied().chain(0..self.names.count() as NodeId) {
            if new_ids[node as usize] == UNPLACED {
                new_ids[node as usize] = names.push(self.names.of(node));
            }
        }
        (names, new_ids)
    }
}
