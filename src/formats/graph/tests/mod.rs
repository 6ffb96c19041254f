//! Tests of the readers and writers together.

mod code;
mod faults;
mod forms;
mod properties;
mod samples;
mod saving;
mod self_declaring;

use super::*;
use crate::base::Threads;
use crate::graph::Graph;

/// Whatever is read this way must come out the same on one thread as on several.
fn load_as(text: &str, format: Option<Format>) -> Result<Loaded> {
    let [alone, shared] = [Threads::One, Threads::All].map(|threads| {
        read(
            text.as_bytes(),
            "g",
            GraphOptions { format, threads, ..GraphOptions::default() },
            &Cancel::default(),
        )
    });
    assert_eq!(
        alone.as_ref().map(|loaded| lists(&loaded.graph)),
        shared.as_ref().map(|loaded| lists(&loaded.graph))
    );
    shared
}

fn load_bytes(bytes: &[u8]) -> Result<Loaded> {
    read(bytes, "g", GraphOptions::default(), &Cancel::default())
}

fn loaded(text: &str) -> Loaded {
    load_as(text, None).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn load_with(text: &str, options: GraphOptions) -> Result<Loaded> {
    read(text.as_bytes(), "g", options, &Cancel::default())
}

/// Reports every text that is misread, not only the first.
#[track_caller]
fn assert_all(expected: &str, texts: &[&str]) {
    let outcome =
        |text| load_as(text, None).map_or_else(|error| error.to_string(), |read| outline(&read.graph));
    let wrong: Vec<_> =
        texts.iter().map(|text| (text, outcome(text))).filter(|(_, got)| got != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Each case is a text, the place that its refusal starts with, and some of its words.
#[track_caller]
fn assert_refused(cases: &[(&str, &str, &str)]) {
    let is_right = |error: &crate::base::Error, place, words| {
        error.kind == Kind::BadFile && error.message.starts_with(place) && error.to_string().contains(words)
    };
    let outcomes = cases.iter().filter_map(|&(text, place, words)| match load_as(text, None) {
        Err(error) if is_right(&error, place, words) => None,
        other => Some((text, other.map(|read| outline(&read.graph)).map_err(|error| error.to_string()))),
    });
    let wrong: Vec<_> = outcomes.collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Every node with its neighbours, in stored order.
fn lists(graph: &Graph) -> Vec<(&str, Vec<&str>)> {
    let names = |node| graph.neighbors(node).iter().map(|&next| graph.name(next)).collect();
    graph.nodes().map(|node| (graph.name(node), names(node))).collect()
}

fn sorted_lists(graph: &Graph) -> Vec<(&str, Vec<&str>)> {
    let mut lists = lists(graph);
    for (_, neighbors) in &mut lists {
        neighbors.sort_unstable();
    }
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
