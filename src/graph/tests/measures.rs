use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use pathfinding::prelude as oracle;

use super::*;
use crate::graph::diameter::Diameter;

/// The diameter, once its pair and its progress reports have been checked.
fn checked_diameter(graph: &Graph) -> Diameter {
    let (mut reports, mut findings) = (Vec::new(), Vec::new());
    let found = diameter(graph, Threads::All, &Cancel::default(), &mut |headway| {
        reports.push((headway.done, headway.total));
        findings.push((headway.findings)().replace(',', ""));
    });
    let found = found.unwrap().unwrap();
    for finding in findings {
        let bounds: Vec<usize> = finding.split(' ').filter_map(|word| word.parse().ok()).collect();
        assert!((bounds[0]..=bounds[1]).contains(&found.length), "{finding}");
    }
    assert_eq!(bfs(graph, found.pair.0, None).distance(found.pair.1), Some(found.length as u32));
    assert!(reports.is_sorted());
    assert_eq!(reports.last(), Some(&(graph.node_count(), graph.node_count())));
    found
}

fn diameter_by_every_search(graph: &Graph) -> usize {
    graph.nodes().map(|node| bfs(graph, node, None).layer_sizes().len() - 1).max().unwrap()
}

#[test]
fn components_agree_with_the_pathfinding_crate() {
    for seed in 0..300 {
        let graph = arbitrary(seed, if seed < 200 { 40 } else { 300 });
        let cliques: Vec<_> = graph.nodes().map(|node| [&[node], graph.neighbors(node)].concat()).collect();
        let mut expected: Vec<_> = oracle::components(&cliques)
            .iter()
            .map(|nodes| Component { first: *nodes.iter().min().unwrap(), size: nodes.len() })
            .collect();
        expected.sort_by_key(|component| (std::cmp::Reverse(component.size), component.first));
        assert_eq!(components(&graph, &Cancel::default()), Ok(expected), "seed {seed}");
    }
}

#[test]
fn the_diameter_is_what_searching_from_every_node_finds() {
    for seed in 0..1500 {
        let graph = arbitrary(seed, if seed % 40 == 0 { 500 } else { 30 });
        assert_eq!(checked_diameter(&graph).length, diameter_by_every_search(&graph), "seed {seed}");
    }
}

#[test]
fn the_diameter_is_right_over_several_rounds_of_batches_on_any_number_of_cores() {
    for is_directed in [false, true] {
        let mut random = Random::new(7);
        let arcs: Vec<_> = (0..4500).map(|arc| (arc / 3, random.below(1500) as NodeId)).collect();
        let graph = if is_directed { numbered(1500, arcs) } else { undirected(1500, arcs) };
        let [alone, shared] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| checked_diameter(&graph))
        });
        assert_eq!(alone, shared);
        assert_eq!(diameter(&graph, Threads::One, &Cancel::default(), &mut |_| ()), Ok(Some(shared)));
        assert_eq!(alone.length, diameter_by_every_search(&graph));
    }
}

#[test]
fn long_thin_graphs_take_only_a_few_searches() {
    let cases = [
        (undirected(20_000, chain(20_000)), 19_999),
        (numbered(20_000, chain(20_000).map(|(one, next)| (next, one))), 19_999),
        (undirected(20_000, ring(20_000)), 10_000),
        (undirected(20_001, ring(20_001)), 10_000),
        (numbered(20_000, ring(20_000)), 19_999),
        (undirected(16_383, (1..16_383).map(|node| (node, (node - 1) / 2))), 26),
        (grid(100), 198),
    ];
    for (graph, length) in cases {
        let found = checked_diameter(&graph);
        assert_eq!(found.length, length);
        assert!(found.searches <= 40, "{found:?}");
    }
}

#[test]
fn graphs_without_edges_are_measured() {
    assert_eq!(diameter(&numbered(0, []), Threads::All, &Cancel::default(), &mut |_| ()), Ok(None));
    assert_eq!(components(&numbered(0, []), &Cancel::default()), Ok(Vec::new()));
    assert_eq!(checked_diameter(&numbered(3, [])).length, 0);
}

#[test]
fn the_diameter_can_be_cancelled_midway() {
    let (is_pressed, mut reports) = (Arc::new(AtomicBool::new(false)), 0);
    let flag = is_pressed.clone();
    let cancel = Cancel::when(move || flag.load(Ordering::Relaxed));
    let found = diameter(&words(), Threads::All, &cancel, &mut |_| {
        reports += 1;
        is_pressed.store(true, Ordering::Relaxed);
    });
    assert_eq!((found.unwrap_err().kind, reports), (Kind::Interrupted, 1));
}
