//! The longest finite distance in a graph.
//!
//! A node's eccentricity is its distance to the furthest node it reaches, and the diameter is the largest of them.
//! Searching from every node would find it. This is exact too, but keeps a ceiling on each eccentricity, and
//! searches only from nodes that are still open: whose ceiling is above the best distance found so far.

mod batch;
mod bounds;
mod groups;
mod landmarks;
mod sweep;

use std::cmp::Reverse;

use rayon::prelude::*;

use super::{Graph, NodeId};
use crate::base::text::commas;
use crate::base::{Cancel, Headway, Result, Threads};
use batch::{LANES, SearchBatch};
use bounds::Bounds;
use groups::Groups;
use landmarks::Landmarks;
use sweep::Sweep;

/// Bounds are brought up to date after this many batches. It does not follow the number of cores, so that every
/// machine gives the same answer.
const BATCHES_PER_ROUND: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Diameter {
    pub length: usize,
    /// The second is `length` steps from the first.
    pub pair: (NodeId, NodeId),
    /// How many nodes had to be searched from.
    pub searches: usize,
}

/// `None` for a graph with no nodes. `progress` is told how many nodes are settled, and the bounds so far.
pub fn diameter(
    graph: &Graph,
    threads: Threads,
    cancel: &Cancel,
    progress: &mut dyn FnMut(&Headway),
) -> Result<Option<Diameter>> {
    let total = graph.node_count();
    if total == 0 {
        return Ok(None);
    }
    let mut tell = |done, bounds: &Bounds| {
        let findings =
            || format!("the diameter is {} to {}", commas(bounds.best()), commas(bounds.highest_ceiling()));
        progress(&Headway { done, total, findings: &findings });
    };
    let groups = Groups::of(graph, cancel)?;
    let mut bounds = Bounds::new(graph, &groups);

    let mut by_promise: Vec<&[NodeId]> = groups.iter().collect();
    by_promise.sort_by_key(|group| Reverse(bounds.ceiling(group[0])));
    let mut landmarks = Landmarks::new(graph);
    let (mut settled, mut open) = (0, Vec::new());
    for (rank, group) in by_promise.into_iter().enumerate() {
        // Small groups are cheaper to search together, once the most promising has set a distance to beat.
        if rank == 0 || group.len() > LANES {
            let mut report = |still_open, bounds: &Bounds| tell(settled + group.len() - still_open, bounds);
            landmarks.narrow(group, &mut bounds, cancel, &mut report)?;
        }
        let open_before = open.len();
        open.extend(group.iter().filter(|&&node| bounds.is_open(node)));
        settled += group.len() - (open.len() - open_before);
    }
    drop(landmarks);
    search_in_batches(graph, open, &mut bounds, threads, cancel, &mut |still_open, bounds| {
        tell(total - still_open, bounds)
    })?;

    let (source, mut sweep) = (bounds.best_source(), Sweep::new(total));
    sweep.run(graph.outgoing(), source);
    let furthest = sweep.reached().iter().copied().max_by_key(|&node| (sweep.distance(node), node));
    let pair = (source, furthest.unwrap_or(source));
    Ok(Some(Diameter { length: sweep.depth() as usize, pair, searches: bounds.searches() }))
}

/// Settles every node of `open`, on all the cores that it may use.
fn search_in_batches(
    graph: &Graph,
    open: Vec<NodeId>,
    bounds: &mut Bounds,
    threads: Threads,
    cancel: &Cancel,
    report: &mut dyn FnMut(usize, &Bounds),
) -> Result<()> {
    let cores = if threads.can_spawn() { rayon::current_num_threads() } else { 1 };
    let mut workers: Vec<SearchBatch> = Vec::new();
    let mut waiting = open.into_iter();
    loop {
        report(waiting.len(), bounds);
        let sources: Vec<NodeId> =
            waiting.by_ref().filter(|&node| bounds.is_open(node)).take(BATCHES_PER_ROUND * LANES).collect();
        if sources.is_empty() {
            report(0, bounds);
            return Ok(());
        }
        let batches = sources.len().div_ceil(LANES);
        workers.resize_with(batches.min(cores), || SearchBatch::new(graph.node_count()));
        let share = batches.div_ceil(workers.len()) * LANES;
        let mut eccentricities = vec![0; sources.len()];
        let measure = |worker: &mut SearchBatch, sources: &[NodeId], found: &mut [_]| {
            let mut batches = sources.chunks(LANES).zip(found.chunks_mut(LANES));
            batches.try_for_each(|(sources, found)| worker.measure(graph, sources, found, cancel))
        };
        if threads.can_spawn() {
            let shares = sources.par_chunks(share).zip(eccentricities.par_chunks_mut(share));
            shares
                .zip(&mut workers)
                .try_for_each(|((sources, found), worker)| measure(worker, sources, found))?;
        } else {
            measure(&mut workers[0], &sources, &mut eccentricities)?;
        }
        for (&source, found) in sources.iter().zip(eccentricities) {
            bounds.record(source, found);
        }
        bounds.spread_from(sources);
    }
}
