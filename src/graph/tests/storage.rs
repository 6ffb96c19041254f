use std::collections::HashSet;

use super::*;
use crate::base::limits;

fn listing(graph: &Graph) -> String {
    let line = |node| format!("{}: {}", graph.name(node), spelled(graph, graph.neighbors(node)));
    graph.nodes().map(line).collect::<Vec<_>>().join(", ")
}

#[test]
fn declared_nodes_come_first_and_repeated_arcs_merge() {
    let mut builder = Builder::default();
    let [a, sink, b] = ["a", "sink", "b"].map(|name| builder.node(name).unwrap());
    assert_eq!(builder.node("a"), Ok(a));
    for node in [b, a, b] {
        builder.declare(node);
    }
    for (source, target) in [(a, sink), (b, a), (a, b), (a, sink), (b, b)] {
        builder.arc(source, target).unwrap();
    }
    let graph = builder.build();
    assert_eq!(listing(&graph), "b: a b, a: sink b, sink: ");
    assert_eq!((graph.node_count(), graph.arc_count(), graph.is_directed()), (3, 4, true));
    assert_eq!([graph.find("sink"), graph.find("Sink")], [Some(2), None]);
}

#[test]
fn names_added_together_get_the_nodes_that_they_would_get_one_by_one() {
    for seed in 0..50 {
        let mut random = Random::new(seed);
        let (mut together, mut singly) = (Builder::default(), Builder::default());
        for _ in 0..3 {
            let count = random.below(700);
            let name = |_| format!("{}{}", "é".repeat(random.below(9)), random.below(60));
            let names: Vec<String> = (0..count).map(name).collect();
            let expected = names.iter().map(|name| singly.node(name)).collect();
            assert_eq!(together.nodes(&names), expected, "seed {seed}");
        }
    }
}

#[test]
fn an_edge_counts_twice_and_a_self_loop_once() {
    let mut builder = Builder::default();
    let [a, b] = ["a", "b"].map(|name| builder.node(name).unwrap());
    for (from, to) in [(a, b), (b, a), (b, b)] {
        builder.arc(from, to).unwrap();
    }
    let graph = builder.build();
    assert_eq!((graph.arc_count(), graph.is_directed()), (3, false));
}

#[test]
fn a_graph_is_directed_exactly_when_some_arc_lacks_its_reverse() {
    for seed in 0..500 {
        let graph = arbitrary(seed, 8);
        let arcs: HashSet<_> = graph
            .nodes()
            .flat_map(|node| graph.neighbors(node).iter().map(move |&next| (node, next)))
            .collect();
        assert_eq!(graph.arc_count(), arcs.len(), "seed {seed}");
        assert_eq!(graph.is_directed(), arcs.iter().any(|&(a, b)| !arcs.contains(&(b, a))), "seed {seed}");
    }
}

#[test]
fn names_that_differ_in_one_byte_or_in_length_are_different_nodes() {
    let mut names = vec![String::new()];
    for length in 1..=20 {
        let marked = |at| (0..length).map(|index| if index == at { 'x' } else { '\0' }).collect::<String>();
        names.extend((0..=length).map(marked));
    }
    let mut builder = Builder::default();
    for (node, name) in (0..).zip(&names) {
        assert_eq!(builder.node(name), Ok(node), "{name:?}");
    }
    for node in (0..names.len() as NodeId).rev() {
        builder.declare(node);
    }
    let graph = builder.build();
    for (node, name) in (0..).zip(names.iter().rev()) {
        assert_eq!((graph.find(name), graph.name(node)), (Some(node), name.as_str()));
    }
}

#[test]
fn an_overlong_name_is_refused() {
    let mut builder = Builder::default();
    assert!(builder.node(&"x".repeat(limits::NAME_BYTES.max)).is_ok());
    assert_eq!(builder.node(&"x".repeat(limits::NAME_BYTES.max + 1)).unwrap_err().kind, Kind::Limit);
}

#[test]
fn loose_names_ignore_case_and_accents() {
    let mut builder = Builder::default();
    for name in ["Ocho Ríos", "polish", "POLISH", "Polish", ""] {
        builder.node(name).unwrap();
    }
    let graph = builder.build();
    assert_eq!(graph.find_loosely("ocho rios"), [0]);
    assert_eq!(graph.find_loosely("pólisH"), [1, 2, 3]);
    assert!(graph.find_loosely("ocho").is_empty());
    assert_eq!(graph.find(""), Some(4));
}

#[test]
fn the_example_is_the_lectures() {
    assert_eq!(
        listing(&example()),
        "A: B, B: A C D, C: B D F, D: C B I, E: E, F: C G, G: F H, H: G I, I: H D"
    );
}

#[test]
fn practice_graphs_are_connected_and_have_cycles() {
    for (nodes, seed) in (1..=26).flat_map(|nodes| (0..20).map(move |seed| (nodes, seed))) {
        let graph = random(nodes, seed);
        assert_eq!(bfs(&graph, 0, None).order().len(), nodes);
        assert!(!graph.is_directed());
        assert!(nodes < 3 || graph.arc_count() / 2 >= nodes);
    }
}

#[test]
fn a_seed_gives_the_same_practice_graph_in_every_release() {
    assert_eq!(
        listing(&random(8, 1)),
        "A: D E F H, B: F G, C: G, D: A G H, E: A, F: A B, G: B C D H, H: A D G"
    );
    let all: String = (1..=26).map(|nodes| listing(&random(nodes, nodes as u64))).collect();
    assert_eq!(xxhash_rust::xxh3::xxh3_64(all.as_bytes()), 9_483_653_975_746_199_407);
}
