//! The graph layer beside its peers: `cargo bench --bench graph`.

use std::cell::LazyCell;
use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, SamplingMode, criterion_group, criterion_main};
use hanoi_shell::internals::{
    Bfs, Builder, Cancel, Export, Graph, GraphOptions, NodeId, PathFinder, Random, Route, Threads,
    components, diameter, read_graph, words, write_graph,
};

const WITHIN_LIMITS: &str = "the graph is within the limits";

/// An endless supply of pairs, the same for every contender.
fn random_pairs(graph: &Graph) -> impl FnMut() -> (NodeId, NodeId) + use<> {
    let (mut random, nodes) = (Random::new(1), graph.node_count());
    move || (random.below(nodes) as NodeId, random.below(nodes) as NodeId)
}

/// Up to ten copies of an undirected graph, joined into one with the same degrees, as in `tools/bench`.
fn woven(graph: &Graph, copies: i64) -> Graph {
    let name = |node: NodeId, copy: i64| format!("{}{}", graph.name(node), copy.rem_euclid(copies));
    let shift =
        |one: NodeId, other: NodeId| i64::from(one) * i64::from(other) % 1009 * other.cmp(&one) as i64;
    let mut builder = Builder::default();
    for copy in 0..copies {
        for node in graph.nodes() {
            let source = builder.node(&name(node, copy)).expect(WITHIN_LIMITS);
            builder.declare(source);
            let names = graph.neighbors(node).iter().map(|&next| name(next, copy + shift(node, next)));
            let targets = builder.nodes(&names.collect::<Vec<_>>()).expect(WITHIN_LIMITS);
            builder.arcs(source, &targets).expect(WITHIN_LIMITS);
        }
    }
    builder.build()
}

/// The Hanoi graph as a plain one. A node's digits in base 3 are its disks' pegs.
fn hanoi(disks: u32) -> Graph {
    let weight = |disk: u32| 3u32.pow(disks - 1 - disk);
    let moves = |node: NodeId| {
        let top = move |peg: u32| (0..disks).find(|&disk| node / weight(disk) % 3 == peg).unwrap_or(disks);
        let legal = [(0, 1), (0, 2), (1, 2)].into_iter().filter(move |&(from, to)| top(from) < top(to));
        legal.map(move |(from, to)| (node, node + (to - from) * weight(top(from))))
    };
    let mut builder = Builder::default();
    for node in 0..3u32.pow(disks) {
        builder.node(&node.to_string()).expect(WITHIN_LIMITS);
    }
    for (one, other) in (0..3u32.pow(disks)).flat_map(moves) {
        builder.arc(one, other).and_then(|()| builder.arc(other, one)).expect(WITHIN_LIMITS);
    }
    builder.build()
}

fn packed(graph: &Graph) -> Vec<u8> {
    write_graph(graph, Export::GzippedJson, &Cancel::default()).expect("JSON holds any graph").bytes
}

fn unpacked(bytes: &[u8]) -> Graph {
    read_graph(bytes, "bench", GraphOptions::default(), &Cancel::default()).expect("the file is sound").graph
}

fn path_by_peer(graph: &Graph, start: NodeId, target: NodeId) -> Option<Vec<NodeId>> {
    let neighbors = |&node: &NodeId| graph.neighbors(node).iter().copied();
    pathfinding::prelude::bfs_bidirectional(&start, &target, neighbors, neighbors)
}

/// The peer breaks ties in another way, so only lengths can be compared.
fn check_against_peer(graph: &Graph) {
    let mut finder = PathFinder::default();
    for (start, target) in std::iter::repeat_with(random_pairs(graph)).take(1_000) {
        let length = match finder.path(graph, start, target, &Cancel::default()) {
            Ok(Route::Found(path)) => Some(path.len()),
            _ => None,
        };
        assert_eq!(length, path_by_peer(graph, start, target).map(|path| path.len()), "{start} to {target}");
    }
}

fn paths(criterion: &mut Criterion) {
    let (graph, cancel) = (words(), Cancel::default());
    check_against_peer(&graph);
    let mut group = criterion.benchmark_group("path");
    let (mut pair, mut finder) = (random_pairs(&graph), PathFinder::default());
    group.bench_function("PathFinder", |bencher| {
        bencher.iter(|| {
            let (start, target) = pair();
            finder.path(&graph, start, target, &cancel)
        })
    });
    let mut pair = random_pairs(&graph);
    group.bench_function("pathfinding::bfs_bidirectional", |bencher| {
        bencher.iter(|| {
            let (start, target) = pair();
            path_by_peer(&graph, start, target)
        })
    });
    let mut pair = random_pairs(&graph);
    group.bench_function("plain BFS", |bencher| {
        bencher.iter(|| {
            let (start, target) = pair();
            Bfs::run(&graph, start, Some(target), &cancel).map(|search| search.path_to(target))
        })
    });
    group.finish();
}

fn loading(criterion: &mut Criterion) {
    let bytes = include_bytes!("../data/word_neighbors.json.gz");
    let mut group = criterion.benchmark_group("load");
    group.sample_size(20).sampling_mode(SamplingMode::Flat);
    group.bench_function("gzipped words", |bencher| bencher.iter(|| unpacked(bytes)));
    group.finish();
}

fn diameters(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("diameter");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for (name, graph) in [("8 disks", hanoi(8)), ("words", words())] {
        group.bench_function(name, |bencher| {
            bencher.iter(|| diameter(black_box(&graph), Threads::All, &Cancel::default(), &mut |_| ()))
        });
    }
    group.finish();
}

/// Work that must grow no faster than the graph.
fn growth(criterion: &mut Criterion) {
    let cancel = Cancel::default();
    let mut group = criterion.benchmark_group("growth");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for copies in [1, 10] {
        // Lazy, so that a run of other benchmarks does not wait for them.
        let graph = LazyCell::new(|| woven(&words(), copies));
        let bytes = LazyCell::new(|| packed(&graph));
        group.bench_function(BenchmarkId::new("load", copies), |bencher| {
            let bytes = &*bytes;
            bencher.iter(|| unpacked(bytes))
        });
        group.bench_function(BenchmarkId::new("components", copies), |bencher| {
            let graph = &*graph;
            bencher.iter(|| components(graph, &cancel))
        });
        // What the machine's caches alone make of the larger size.
        group.bench_function(BenchmarkId::new("sum of all arcs", copies), |bencher| {
            let graph = &*graph;
            let sum = |node| graph.neighbors(node).iter().fold(0, |sum: u32, &next| sum.wrapping_add(next));
            bencher.iter(|| black_box(graph).nodes().map(sum).fold(0, u32::wrapping_add))
        });
        let (mut pair, mut finder) = (None, PathFinder::default());
        group.bench_function(BenchmarkId::new("path", copies), |bencher| {
            let pair = pair.get_or_insert_with(|| random_pairs(&graph));
            bencher.iter(|| {
                let (start, target) = pair();
                finder.path(&graph, start, target, &cancel)
            })
        });
    }
    group.finish();
}

criterion_group!(benches, paths, loading, diameters, growth);
criterion_main!(benches);
