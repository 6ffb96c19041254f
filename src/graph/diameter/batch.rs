//! Many breadth-first searches at once, with one bit for each. In a shallow graph they pass along the same arcs at
//! the same time, so that one visit serves most of them.

use std::mem::take;

use crate::base::{Cancel, Result};
use crate::graph::{Graph, NodeId};

/// A set of searches.
type Lanes = u128;

pub const LANES: usize = Lanes::BITS as usize;

pub struct SearchBatch {
    /// By node: the searches that have reached it.
    seen: Vec<Lanes>,
    /// By node: the searches that reach one of its incoming arcs in this step.
    arriving: Vec<Lanes>,
}

impl SearchBatch {
    pub fn new(node_count: usize) -> SearchBatch {
        SearchBatch { seen: vec![0; node_count], arriving: vec![0; node_count] }
    }

    /// Fills in the eccentricities of up to [`LANES`] different sources.
    pub fn measure(
        &mut self,
        graph: &Graph,
        sources: &[NodeId],
        eccentricities: &mut [u32],
        cancel: &Cancel,
    ) -> Result<()> {
        let (seen, arriving) = (&mut self.seen[..], &mut self.arriving[..]);
        let mut frontier: Vec<(NodeId, Lanes)> =
            sources.iter().enumerate().map(|(lane, &source)| (source, 1 << lane)).collect();
        for &(source, lane) in frontier.iter() {
            seen[source as usize] = lane;
        }
        let (mut visited, mut touched) = (sources.to_vec(), Vec::new());
        let mut running = Lanes::MAX >> (LANES - sources.len());

        let mut depth = 0;
        while running != 0 {
            cancel.check()?;
            for (node, lanes) in frontier.drain(..) {
                for &neighbor in graph.neighbors(node) {
                    if arriving[neighbor as usize] == 0 {
                        touched.push(neighbor);
                    }
                    arriving[neighbor as usize] |= lanes;
                }
            }

            let mut advanced = 0;
            for node in touched.drain(..) {
                let new = take(&mut arriving[node as usize]) & !seen[node as usize];
                if new != 0 {
                    if seen[node as usize] == 0 {
                        visited.push(node);
                    }
                    seen[node as usize] |= new;
                    advanced |= new;
                    frontier.push((node, new));
                }
            }

            let mut ended = running & !advanced;
            while ended != 0 {
                eccentricities[ended.trailing_zeros() as usize] = depth;
                ended &= ended - 1;
            }
            running = advanced;
            depth += 1;
        }
        for node in visited {
            seen[node as usize] = 0;
        }
        Ok(())
    }
}
