//! A graph while its nodes and arcs are still arriving.

use std::ops::Range;

use super::adjacency::list_starts;
use super::{Adjacency, Names, NodeId, Tables};

#[derive(Debug, Default)]
pub struct GraphDraft {
    pub names: Names,
    /// The target of each arc, in order of arrival.
    targets: Vec<NodeId>,
    /// Their sources, run-length encoded, because most files give a node's arcs together.
    runs: Vec<ArcRun>,
    declared: Vec<NodeId>,
}

#[derive(Debug)]
struct ArcRun {
    source: NodeId,
    arcs: Range<u32>,
}

impl GraphDraft {
    /// Repeats included, since they are merged only by `finish`.
    pub fn arc_count(&self) -> usize {
        self.targets.len()
    }

    #[inline]
    pub fn arcs(&mut self, source: NodeId, targets: &[NodeId]) {
        let start = self.arc_count() as u32;
        self.targets.extend_from_slice(targets);
        let end = self.arc_count() as u32;
        match self.runs.last_mut() {
            Some(run) if run.source == source => run.arcs.end = end,
            _ => self.runs.push(ArcRun { source, arcs: start..end }),
        }
    }

    pub fn declare(&mut self, node: NodeId) {
        self.declared.push(node);
    }

    /// Renumbers the nodes so that the declared ones come first, and merges repeated arcs.
    pub fn finish(self) -> Tables {
        let (old_ids, new_ids) = self.final_order();
        let GraphDraft { names, mut targets, mut runs, .. } = self;
        for target in &mut targets {
            *target = new_ids[*target as usize];
        }
        for run in &mut runs {
            run.source = new_ids[run.source as usize];
        }
        let outgoing = grouped(names.count(), runs, targets).without_repeats();
        let incoming = (!outgoing.is_symmetric()).then(|| outgoing.reversed());
        Tables { names: names.reordered(&old_ids, &new_ids), outgoing, incoming }
    }

    /// The nodes in their final order, and each node's place in it.
    fn final_order(&self) -> (Vec<NodeId>, Vec<NodeId>) {
        const UNPLACED: NodeId = NodeId::MAX;
        let mut old_ids = Vec::with_capacity(self.names.count());
        let mut new_ids = vec![UNPLACED; self.names.count()];
        for node in self.declared.iter().copied().chain(0..self.names.count() as NodeId) {
            if new_ids[node as usize] == UNPLACED {
                new_ids[node as usize] = old_ids.len() as NodeId;
                old_ids.push(node);
            }
        }
        (old_ids, new_ids)
    }
}

/// Neighbour lists arrive in the right order, and are then kept where they are.
fn grouped(node_count: usize, runs: Vec<ArcRun>, targets: Vec<NodeId>) -> Adjacency {
    if runs.is_sorted_by_key(|run| run.source) {
        let lengths = runs.iter().map(|run| (run.source, run.arcs.end - run.arcs.start));
        return Adjacency { starts: list_starts(node_count, lengths).into(), targets: targets.into() };
    }
    let arcs = runs.iter().flat_map(|run| run.arcs.clone().map(|arc| (run.source, targets[arc as usize])));
    Adjacency::from_arcs(node_count, arcs)
}
