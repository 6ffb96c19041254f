//! Looks for a small graph that meets some conditions, by keeping each random change that makes things no worse.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::base::Result;
use crate::base::random::Random;
use crate::syntax::python::PyValue;

const FRESH_STARTS: usize = 30;
const CHANGES: usize = 400;
const MOST_NODES: usize = 14;

#[derive(Clone)]
struct CandidateGraph {
    nodes: usize,
    edges: Vec<[usize; 2]>,
}

/// The graph has at least the nodes `names`. `shortfall` is 0 for a graph that will do.
pub fn find(
    mut names: Vec<String>,
    shortfall: &dyn Fn(&PyValue) -> Result<usize>,
) -> Result<Option<PyValue>> {
    let needed = names.len().max(1);
    let spare: Vec<String> = ('A'..='Z').map(String::from).filter(|letter| !names.contains(letter)).collect();
    names.extend(spare);
    let mut random = Random::new(0);
    for start in 1..=FRESH_STARTS {
        // A small answer is the clearest, so more nodes are allowed only little by little.
        let allowed = needed..=(needed + start).min(MOST_NODES);
        let mut best = CandidateGraph { nodes: needed, edges: Vec::new() };
        let mut least = shortfall(&best.written(&names))?;
        for _ in 0..CHANGES {
            if least == 0 {
                return Ok(Some(best.written(&names)));
            }
            let next = best.changed(&allowed, &mut random);
            let short_by = shortfall(&next.written(&names))?;
            if short_by <= least {
                (best, least) = (next, short_by);
            }
        }
    }
    Ok(None)
}

impl CandidateGraph {
    fn changed(&self, allowed: &RangeInclusive<usize>, random: &mut Random) -> CandidateGraph {
        let CandidateGraph { mut nodes, mut edges } = self.clone();
        let [one, other] = [random.below(nodes), random.below(nodes)];
        let (edge, new, has_room) = (random.below(edges.len().max(1)), nodes, nodes < *allowed.end());
        match random.below(8) {
            0 if !edges.is_empty() => _ = edges.remove(edge),
            1 if nodes > *allowed.start() => {
                nodes -= 1;
                edges.retain(|ends| !ends.contains(&nodes));
            }
            2 if has_room => nodes += 1,
            3 if has_room => {
                edges.push([one, new]);
                nodes += 1;
            }
            // A new node in the middle of an edge, or beside it.
            choice @ (4 | 5) if has_room && !edges.is_empty() => {
                let [from, to] = if choice == 4 { edges.remove(edge) } else { [one, other] };
                edges.splice(0..0, [[from, new], [new, to]].into_iter().take(if from == to { 1 } else { 2 }));
                nodes += 1;
            }
            _ if one != other && !edges.contains(&[one, other]) && !edges.contains(&[other, one]) => {
                edges.push([one, other]);
            }
            _ => {}
        }
        CandidateGraph { nodes, edges }
    }

    fn written(&self, names: &[String]) -> PyValue {
        let mut lists = BTreeMap::new();
        for node in 0..self.nodes {
            let own = self.edges.iter().filter(|ends| ends.contains(&node));
            let neighbours = own.map(|[from, to]| &names[from + to - node]);
            lists.insert(PyValue::Text(names[node].clone()), PyValue::of_names(neighbours));
        }
        PyValue::Dict(lists.into_iter().collect())
    }
}
