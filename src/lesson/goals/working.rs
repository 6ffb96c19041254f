//! A small search, told in a sentence or two, for a worked instance.

use crate::graph::NodeId;
use crate::topics::search::run::{Search, Traversal};

const MOST_NODES: usize = 30;

fn names(search: &Search, nodes: &[NodeId]) -> String {
    search.named.names(nodes).collect::<Vec<_>>().join(" ")
}

pub fn of_order(search: &Search) -> Option<String> {
    let order = Some(search.order()).filter(|order| order.len() <= MOST_NODES)?;
    let mut steps = Vec::new();
    for (index, &node) in order.iter().enumerate() {
        let name = search.name(node);
        steps.extend(match &search.run {
            Traversal::Bfs(bfs) => Some(bfs.round(index + 1).newly_seen)
                .filter(|newcomers| !newcomers.is_empty())
                .map(|newcomers| format!("{name} adds {}", names(search, newcomers))),
            Traversal::Dfs(dfs) => dfs.parent(node).map(|parent| match order[index - 1] == parent {
                true => format!("on to {name}"),
                false => format!("back to {}, and on to {name}", search.name(parent)),
            }),
        });
    }
    let ending = if let Traversal::Bfs(_) = search.run {
        " Nodes are taken in the order that they were added."
    } else {
        ""
    };
    (!steps.is_empty())
        .then(|| format!("Start at {}: {}.{ending}", search.name(search.start), steps.join("; ")))
}

pub fn of_layers(search: &Search) -> Option<String> {
    let Traversal::Bfs(bfs) = &search.run else { return None };
    let seen = Some(bfs.seen()).filter(|seen| seen.len() <= MOST_NODES)?;
    let layers = seen.chunk_by(|&one, &next| bfs.distance(one) == bfs.distance(next));
    let layers: Vec<String> = layers.map(|layer| names(search, layer)).collect();
    Some(format!("From layer 0 outwards, the layers are {}.", layers.join(" | ")))
}
