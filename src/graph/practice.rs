//! Graphs small enough to search by hand.

use super::flat::GraphDraft;
use super::{Graph, NodeId};
use crate::base::limits;
use crate::base::random::Random;

/// The neighbours of A, B, C and so on, in the lecture's order.
const EXAMPLE: [&str; 9] = ["B", "ACD", "BDF", "CBI", "E", "CG", "FH", "GI", "HD"];

/// The lecture's graph of A to I.
pub fn example() -> Graph {
    lettered(&EXAMPLE.map(|list| list.bytes().map(|letter| usize::from(letter - b'A')).collect()))
}

/// A connected, undirected graph of 1 to 26 letters, with neighbours in alphabetical order. From three nodes up
/// it has cycles, so that BFS and DFS differ.
///
/// Worksheets and saved progress name these graphs by seed, so what a seed gives must never change.
pub fn random(nodes: usize, seed: u64) -> Graph {
    let nodes = nodes.clamp(1, limits::RANDOM_NODES.max);
    let mut random = Random::new(seed);
    let mut lists = vec![Vec::new(); nodes];

    let mut waiting: Vec<usize> = (1..nodes).collect();
    let mut joined = vec![0];
    while !waiting.is_empty() {
        let new = waiting.remove(random.below(waiting.len()));
        // Hanging each node on a recent one makes the tree deep enough to have several layers.
        let recent = &joined[joined.len().saturating_sub(4)..];
        join(&mut lists, new, recent[random.below(recent.len())]);
        joined.push(new);
    }

    let pairs = (0..nodes).flat_map(|one| (0..one).map(move |other| (one, other)));
    let mut apart: Vec<_> = pairs.filter(|(one, other)| !lists[*one].contains(other)).collect();
    for _ in 0..(nodes + 1) / 3 {
        if !apart.is_empty() {
            let (one, other) = apart.remove(random.below(apart.len()));
            join(&mut lists, one, other);
        }
    }

    for list in &mut lists {
        list.sort_unstable();
    }
    lettered(&lists)
}

fn join(lists: &mut [Vec<usize>], one: usize, other: usize) {
    lists[one].push(other);
    lists[other].push(one);
}

fn lettered(lists: &[Vec<usize>]) -> Graph {
    let mut draft = GraphDraft::default();
    for (letter, list) in ('A'..='Z').zip(lists) {
        let node = draft.names.push(&letter.to_string());
        for &neighbor in list {
            draft.arcs(node, &[neighbor as NodeId]);
        }
    }
    Graph::new(draft.finish())
}
