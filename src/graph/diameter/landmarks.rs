//! Settles many nodes with each search, by using the node searched from as a landmark: no two nodes are further
//! apart than the way between them through it.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::batch::LANES;
use super::bounds::Bounds;
use super::sweep::Sweep;
use crate::base::{Cancel, Result};
use crate::graph::{Graph, NodeId};

/// How many of the latest landmarks are kept, to be paired with the next.
const REMEMBERED: usize = 3;

/// How many searches are judged together in deciding whether to go on.
const TRIAL: usize = 16;

struct Landmark {
    outward: Sweep,
    /// `None` in an undirected graph, where it would be the same.
    inward: Option<Sweep>,
}

impl Landmark {
    fn new(graph: &Graph) -> Landmark {
        let sweep = || Sweep::new(graph.node_count());
        Landmark { outward: sweep(), inward: graph.is_directed().then(sweep) }
    }

    fn move_to(&mut self, graph: &Graph, node: NodeId) {
        self.outward.run(graph.outgoing(), node);
        if let Some(inward) = &mut self.inward {
            inward.run(graph.incoming(), node);
        }
    }

    fn inward(&self) -> &Sweep {
        self.inward.as_ref().unwrap_or(&self.outward)
    }
}

pub struct Landmarks<'a> {
    graph: &'a Graph,
    /// Newest first.
    latest: VecDeque<Landmark>,
    /// A floor under each eccentricity, which is lowest near the centre.
    floors: Vec<u32>,
}

impl<'a> Landmarks<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let latest = (0..=REMEMBERED).map(|_| Landmark::new(graph)).collect();
        Landmarks { graph, latest, floors: vec![0; graph.node_count()] }
    }

    /// Searches from nodes of `group` until it is settled, or batches would settle the rest faster. `report` is
    /// told how many of its nodes are still open.
    pub fn narrow(
        &mut self,
        group: &[NodeId],
        bounds: &mut Bounds,
        cancel: &Cancel,
        report: &mut dyn FnMut(usize, &Bounds),
    ) -> Result<()> {
        let mut open: Vec<NodeId> = group.iter().copied().filter(|&node| bounds.is_open(node)).collect();
        let mut open_before_trial = open.len();
        let mut searches = 0;
        while let Some(source) = self.choose(&open, bounds, searches) {
            cancel.check()?;
            let eccentricity = self.search(source, group, bounds);
            open.retain(|&node| bounds.is_open(node));
            for partner in self.latest.iter().take(searches + 1) {
                settle_through_either(&self.latest[0], partner, &mut open, bounds);
            }
            report(open.len(), bounds);

            searches += 1;
            if searches % TRIAL == 0 {
                // A batch costs about one search for each layer, and settles at least a node for each lane.
                if (open_before_trial - open.len()) * (eccentricity as usize) < TRIAL * LANES {
                    break;
                }
                open_before_trial = open.len();
            }
        }
        Ok(())
    }

    /// Takes turns between the rim, where long distances are found, and the centre, which gives low ceilings.
    fn choose(&self, open: &[NodeId], bounds: &Bounds, searches: usize) -> Option<NodeId> {
        let (open, newest) = (open.iter().copied(), self.latest[0].inward());
        if searches % 2 == 1 {
            open.min_by_key(|&node| Reverse((bounds.ceiling(node), newest.distance(node))))
        } else {
            open.min_by_key(|&node| self.floors[node as usize])
        }
    }

    /// Makes `source` the newest landmark, and returns its eccentricity.
    fn search(&mut self, source: NodeId, group: &[NodeId], bounds: &mut Bounds) -> u32 {
        self.latest.rotate_right(1);
        self.latest[0].move_to(self.graph, source);
        let (eccentricity, inward) = (self.latest[0].outward.depth(), self.latest[0].inward());
        bounds.record(source, eccentricity);
        for &node in group {
            bounds.lower_ceiling(node, inward.distance(node) + eccentricity);
            self.floors[node as usize] = self.floors[node as usize].max(inward.distance(node));
        }
        eccentricity
    }
}

/// Settles each open node that can get everywhere within the best distance by way of one landmark or the other.
/// Two opposite landmarks settle a whole ring or grid, where one alone settles next to nothing.
fn settle_through_either(one: &Landmark, other: &Landmark, open: &mut Vec<NodeId>, bounds: &mut Bounds) {
    // Without direction, a settled node is known to be near enough to every node, so it is no longer a target.
    let targets = if one.inward.is_some() { one.outward.reached() } else { &open[..] };

    // Of the targets at least `d` from `one`, the furthest from `other` is `furthest[d]` from it.
    let mut furthest = vec![None; one.outward.depth() as usize + 1];
    for &target in targets {
        let entry = &mut furthest[one.outward.distance(target) as usize];
        *entry = (*entry).max(Some(other.outward.distance(target)));
    }
    for distance in (1..furthest.len()).rev() {
        furthest[distance - 1] = furthest[distance - 1].max(furthest[distance]);
    }

    let (best, to_one, to_other) = (bounds.best(), one.inward(), other.inward());
    open.retain(|&node| {
        let too_far_through_one = (best + 1).saturating_sub(to_one.distance(node));
        let worst = furthest.get(too_far_through_one as usize).copied().flatten();
        let stays_open = worst.is_some_and(|onward| to_other.distance(node) + onward > best);
        if !stays_open {
            bounds.lower_ceiling(node, best);
        }
        stays_open
    });
}
