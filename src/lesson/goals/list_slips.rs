//! Names the mistake in a wrong order of search, list of layers or list of neighbours.

use crate::base::Result;
use crate::graph::NodeId;
use crate::lesson::goal::{Judging, other_kind};
use crate::topics::Slip;
use crate::topics::search::Network;
use crate::topics::search::neighbors::Neighbors;
use crate::topics::search::run::{Method, Search};
use crate::topics::stepping::search_slips::wrong_node;

pub fn diagnose_order(search: &Search, names: &[String], judging: &mut Judging) -> Result<Slip> {
    let given: Option<Vec<NodeId>> = names.iter().map(|name| search.named.graph.find(name)).collect();
    let (given, order) = (given.ok_or_else(other_kind)?, search.order());
    if let Some(slip) = other_search(search, &given, judging)? {
        return Ok(slip);
    }
    let agreed = given.iter().zip(order).take_while(|(given, right)| given == right).count();
    let Some(last_right) = agreed.checked_sub(1).map(|index| search.name(order[index])) else {
        let why = format!("The list begins with the start, {}.", search.name(search.start));
        return Ok(Slip::new("does not begin at the start", why));
    };
    Ok(match given.get(agreed) {
        None => Slip::new(
            "stops too soon",
            format!("That is right as far as {last_right}, but the search goes on."),
        ),
        Some(_) if agreed == order.len() => Slip::new(
            "goes on after the search has stopped",
            format!("The search stops once it has taken {last_right}."),
        ),
        Some(&node) => {
            let at = (0..agreed).fold(0, |at, _| search.next_visit(at).map_or(at, |(_, event)| event));
            let Slip { mistake, why } = wrong_node(search, at, node);
            Slip::new(mistake, format!("That is right as far as {last_right}. But {why}"))
        }
    })
}

/// If the list is just what the other kind of search gives.
fn other_search(search: &Search, given: &[NodeId], judging: &mut Judging) -> Result<Option<Slip>> {
    let (method, slip) = match search.method() {
        Method::Bfs => (
            Method::Dfs,
            Slip::new(
                "searches depth first",
                "That is depth first. BFS takes all of a node's neighbours before any of theirs.",
            ),
        ),
        Method::Dfs => (
            Method::Bfs,
            Slip::new(
                "searches breadth first",
                "That is breadth first. DFS goes on from the newest node, as far as it can.",
            ),
        ),
    };
    judging.budget.spend(search.named.graph.node_count())?;
    Ok((Search::new(search.query.clone(), method, judging.cancel)?.order() == given).then_some(slip))
}

pub fn diagnose_layers(right: &[String], given: &[String], start: &str) -> Slip {
    let agreed = given.iter().zip(right).take_while(|(given, right)| given == right).count();
    let total = |sizes: &[String]| {
        sizes.iter().filter_map(|size| size.parse::<u32>().ok()).map(u64::from).sum::<u64>()
    };
    let is_running_total =
        (1..=right.len()).map(|count| total(&right[..count]).to_string()).eq(given.iter().cloned());
    if agreed == 0 {
        Slip::new("leaves out layer 0", format!("Begin with layer 0, which is {start} alone."))
    } else if is_running_total {
        Slip::new("gives running totals", "Those are running totals. A node counts only in its own layer.")
    } else if agreed == given.len() {
        Slip::new("stops too soon", "Those are right, but some nodes are further away still.")
    } else if agreed == right.len() {
        Slip::new("goes on past the last layer", "Stop at the last layer that has a node in it.")
    } else if total(given) > total(right) {
        let why = format!(
            "Layer {agreed} is the first that is wrong, and that adds up to more nodes than {start} can reach. Count each once."
        );
        Slip::new("counts a node in two layers", why)
    } else {
        let why = format!(
            "Layer {agreed} is the first that is wrong. It holds the neighbours of layer {} that have no layer yet.",
            agreed - 1
        );
        Slip::new("puts a node in the wrong layer", why)
    }
}

/// `given` is sorted.
pub fn diagnose_neighbours(Neighbors { query, names, .. }: &Neighbors, given: &[String]) -> Slip {
    let node = query.name(0);
    if let Some(pair) = given.windows(2).find(|pair| pair[0] == pair[1]) {
        return Slip::new(
            "names a neighbour twice",
            format!("{} is there twice. Name each neighbour once.", pair[0]),
        );
    }
    let Some(stray) = given.iter().find(|name| !names.contains(name)) else {
        return Slip::new(
            "leaves out a neighbour",
            format!("At least one more is a single step from {node}."),
        );
    };
    match &query.network {
        _ if *stray == node => {
            Slip::new("counts a node as its own neighbour", format!("No edge leads from {node} to itself."))
        }
        Network::Hanoi { .. } => {
            Slip::new("names a node that is no neighbour", format!("No single legal move gives \"{stray}\"."))
        }
        Network::Stored(named) if named.has_edge(stray, &node) => Slip::new(
            "follows an edge backwards",
            format!("The edge goes from {stray} to {node}, and only that way."),
        ),
        Network::Stored(_) => Slip::new(
            "names a node that is no neighbour",
            format!("No edge leads straight from {node} to {stray}."),
        ),
    }
}
