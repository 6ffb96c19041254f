//! Splits a graph into groups of nodes that can all reach each other: its strongly connected components, by
//! Kosaraju's method. Nodes of one group reach the same nodes, so a search from one says something of the rest.

use std::ops::Range;

use crate::base::{Cancel, Result};
use crate::graph::{Graph, NodeId};

const UNGROUPED: u32 = u32::MAX;

pub struct Groups {
    /// Every node, group by group.
    members: Vec<NodeId>,
    spans: Vec<Range<usize>>,
    group_of: Vec<u32>,
}

impl Groups {
    pub fn of(graph: &Graph, cancel: &Cancel) -> Result<Groups> {
        let roots =
            if graph.is_directed() { last_finished_first(graph, cancel)? } else { graph.nodes().collect() };
        let (mut members, mut spans) = (Vec::with_capacity(graph.node_count()), Vec::new());
        let mut group_of = vec![UNGROUPED; graph.node_count()];
        for root in roots {
            if group_of[root as usize] != UNGROUPED {
                continue;
            }
            let (group, start) = (spans.len() as u32, members.len());
            group_of[root as usize] = group;
            members.push(root);
            let mut front = start;
            while let Some(&node) = members.get(front) {
                cancel.check()?;
                front += 1;
                for &earlier in graph.incoming().of(node) {
                    if group_of[earlier as usize] == UNGROUPED {
                        group_of[earlier as usize] = group;
                        members.push(earlier);
                    }
                }
            }
            spans.push(start..members.len());
        }
        Ok(Groups { members, spans, group_of })
    }

    /// An arc between two groups always leads to the later one.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[NodeId]> {
        self.spans.iter().map(|span| &self.members[span.clone()])
    }

    #[inline]
    pub fn together(&self, one: NodeId, other: NodeId) -> bool {
        self.group_of[one as usize] == self.group_of[other as usize]
    }
}

/// All nodes, in the reverse of the order in which depth-first search leaves them.
fn last_finished_first(graph: &Graph, cancel: &Cancel) -> Result<Vec<NodeId>> {
    let mut finished = Vec::with_capacity(graph.node_count());
    let mut is_seen = vec![false; graph.node_count()];
    let mut claim = |node: NodeId| !std::mem::replace(&mut is_seen[node as usize], true);
    let mut calls = Vec::new();
    for root in graph.nodes() {
        if claim(root) {
            calls.push((root, graph.neighbors(root).iter()));
        }
        while let Some((node, untried)) = calls.last_mut() {
            cancel.check()?;
            if let Some(&next) = untried.find(|&&neighbor| claim(neighbor)) {
                calls.push((next, graph.neighbors(next).iter()));
            } else {
                finished.push(*node);
                calls.pop();
            }
        }
    }
    finished.reverse();
    Ok(finished)
}
