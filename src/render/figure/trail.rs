//! A path among its near neighbours: all that is drawn of a graph too large to draw whole.

use std::collections::HashSet;

use num_bigint::BigUint;

use crate::graph::{Graph, NodeId};
use crate::hanoi::{Plan, state_graph};
use crate::render::numbers::number;

/// A path of more steps than this is shown as its two ends.
const WHOLE_STEPS: usize = 40;
const STOPS_AT_EACH_END: usize = 6;
/// A path of up to this many nodes has room for many neighbours beside each.
const ROOMY_STOPS: usize = 10;
const MANY_NEIGHBOURS: usize = 6;
const FEW_NEIGHBOURS: usize = 2;

#[derive(Clone)]
pub struct Trail {
    /// Never empty.
    pub stops: Vec<TrailStop>,
    pub steps: BigUint,
    pub is_directed: bool,
}

/// A node on the path.
#[derive(Clone)]
pub struct TrailStop {
    pub name: String,
    /// The number of steps from the start.
    pub distance: BigUint,
    pub neighbour_count: usize,
    /// Those that are fit to be shown with the path.
    pub neighbours: Vec<String>,
    /// The neighbours that are drawn beside it: those that appear nowhere else in the picture.
    pub beside: Vec<String>,
}

impl Trail {
    /// `is_fit` says which neighbours may be shown with the path.
    pub fn through(graph: &Graph, path: &[NodeId], is_fit: impl Fn(NodeId) -> bool) -> Trail {
        Trail::new((path.len() - 1).into(), graph.is_directed(), |distance| {
            let node = path[usize::try_from(&distance).unwrap_or_default()];
            let all = graph.neighbors(node);
            let fit = all.iter().filter(|&&next| is_fit(next));
            TrailStop {
                name: graph.name(node).to_string(),
                distance,
                neighbour_count: all.len(),
                neighbours: fit.map(|&next| graph.name(next).to_string()).collect(),
                beside: Vec::new(),
            }
        })
    }

    pub fn along_plan(plan: &Plan) -> Trail {
        Trail::new(plan.length(), false, |distance| {
            let position = plan.position_after(&distance);
            let neighbours: Vec<_> = state_graph::neighbors(&position).map(|next| next.to_string()).collect();
            let (name, neighbour_count) = (position.to_string(), neighbours.len());
            TrailStop { name, distance, neighbour_count, neighbours, beside: Vec::new() }
        })
    }

    /// `stop` gives the node at a distance from the start, with nothing beside it yet.
    fn new(steps: BigUint, is_directed: bool, stop: impl Fn(BigUint) -> TrailStop) -> Trail {
        let distances: Vec<BigUint> = match usize::try_from(&steps) {
            Ok(steps) if steps <= WHOLE_STEPS => (0..=steps).map(BigUint::from).collect(),
            _ => {
                let last = (0..STOPS_AT_EACH_END).rev().map(|before| &steps - before);
                (0..STOPS_AT_EACH_END).map(BigUint::from).chain(last).collect()
            }
        };
        let mut stops: Vec<TrailStop> = distances.into_iter().map(stop).collect();
        let most = if stops.len() <= ROOMY_STOPS { MANY_NEIGHBOURS } else { FEW_NEIGHBOURS };
        let mut placed: HashSet<String> = stops.iter().map(|stop| stop.name.clone()).collect();
        for stop in &mut stops {
            let unplaced = stop.neighbours.iter().filter(|name| placed.insert(name.to_string()));
            stop.beside = unplaced.take(most).cloned().collect();
        }
        Trail { stops, steps, is_directed }
    }

    /// Words for the part of the path that is left out before a stop, if any is.
    pub fn gap_before(&self, index: usize) -> Option<String> {
        let steps = &self.stops[index].distance - &self.stops[index.checked_sub(1)?].distance;
        (steps > BigUint::from(1u8)).then(|| format!("{} steps", number(&steps)))
    }
}
