//! Tests of the readers and writers together.

mod faults;
mod forms;
mod properties;
mod samples;
mod saving;

use super::*;
use crate::graph::Graph;

fn load_as(text: &str, format: Option<Format>) -> Result<Loaded> {
    read(text.as_bytes(), "g", Options { directed: false, format }, &Cancel::default())
}

fn load_bytes(bytes: &[u8]) -> Result<Loaded> {
    read(bytes, "g", Options::default(), &Cancel::default())
}

fn loaded(text: &str) -> Loaded {
    load_as(text, None).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

/// Every node with its neighbours, in stored order.
fn lists(graph: &Graph) -> Vec<(&str, Vec<&str>)> {
    let names = |node| graph.neighbors(node).iter().map(|&next| graph.name(next)).collect();
    graph.nodes().map(|node| (graph.name(node), names(node))).collect()
}

fn sorted_lists(graph: &Graph) -> Vec<(&str, Vec<&str>)> {
    let mut lists = lists(graph);
    lists.iter_mut().for_each(|(_, neighbors)| neighbors.sort_unstable());
    lists.sort();
    lists
}

/// As in `A>B+C B> C>`.
fn outline(graph: &Graph) -> String {
    let lists = lists(graph).into_iter().map(|(name, neighbors)| format!("{name}>{}", neighbors.join("+")));
    lists.collect::<Vec<_>>().join(" ")
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/graphs/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}
