//! The graph layer beside its peers: `cargo bench --bench graph`.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, SamplingMode, criterion_group, criterion_main};
use hanoi_shell::internals::{
    Bfs, Builder, Cancel, Graph, NodeId, PathFinder, Random, components, diameter, words,
};

const WITHIN_LIMITS: &str = "the graph is within the limits";

/// An endless supply of pairs, the same for every contender.
fn random_pairs(graph: &Graph) -> impl FnMut() -> (NodeId, NodeId) + use<> {
    let (mut random, nodes) = (Random::new(1), graph.node_count());
    move || (random.below(nodes) as NodeId, random.below(nodes) as NodeId)
}

/// A copy made name by name, as the reader of a file of neighbour lists makes it.
fn rebuilt(graph: &Graph) -> Graph {
    let mut builder = Builder::default();
    for node in graph.nodes() {
        let source = builder.node(graph.name(node)).expect(WITHIN_LIMITS);
        builder.declare(source);
        let names: Vec<&str> = graph.neighbors(node).iter().map(|&neighbor| graph.name(neighbor)).collect();
        builder.arcs(source, &names).expect(WITHIN_LIMITS);
    }
    builder.build()
}

fn numbered(nodes: usize, edges: impl Iterator<Item = (NodeId, NodeId)>) -> Graph {
    let mut builder = Builder::default();
    for node in 0..nodes {
        builder.node(&node.to_string()).expect(WITHIN_LIMITS);
    }
    edges.for_each(|(one, other)| builder.edge(one, other).expect(WITHIN_LIMITS));
    builder.build()
}

/// Random edges, with about as many neighbours to a node as the word graph has.
fn scattered(nodes: usize) -> Graph {
    let mut random = Random::new(2);
    let mut node = || random.below(nodes) as NodeId;
    numbered(nodes, (0..nodes * 17).map(|_| (node(), node())))
}

/// The Hanoi graph as a plain one. A node's digits in base 3 are its disks' pegs.
fn hanoi(disks: u32) -> Graph {
    let weight = |disk: u32| 3u32.pow(disks - 1 - disk);
    let moves = |node: NodeId| {
        let top = move |peg: u32| (0..disks).find(|&disk| node / weight(disk) % 3 == peg).unwrap_or(disks);
        let legal = [(0, 1), (0, 2), (1, 2)].into_iter().filter(move |&(from, to)| top(from) < top(to));
        legal.map(move |(from, to)| (node, node + (to - from) * weight(top(from))))
    };
    numbered(3usize.pow(disks), (0..3u32.pow(disks)).flat_map(moves))
}

fn paths(criterion: &mut Criterion) {
    let (graph, cancel) = (words(), Cancel::default());
    let mut group = criterion.benchmark_group("path between random words");
    let (mut pair, mut finder) = (random_pairs(&graph), PathFinder::default());
    group.bench_function("PathFinder", |bencher| {
        bencher.iter(|| {
            let (start, target) = pair();
            finder.path(&graph, start, target, &cancel)
        })
    });
    let mut pair = random_pairs(&graph);
    group.bench_function("pathfinding::bfs_bidirectional", |bencher| {
        let neighbors = |&node: &NodeId| graph.neighbors(node).iter().copied();
        bencher.iter(|| {
            let (start, target) = pair();
            pathfinding::prelude::bfs_bidirectional(&start, &target, neighbors, neighbors)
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

fn diameters(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("diameter");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for (name, graph) in [("8 disks", hanoi(8)), ("words", words())] {
        group.bench_function(name, |bencher| {
            bencher.iter(|| diameter(black_box(&graph), &Cancel::default(), &mut |_, _| ()))
        });
    }
    group.finish();
}

/// Work that must grow no faster than the graph.
fn growth(criterion: &mut Criterion) {
    let cancel = Cancel::default();
    let mut group = criterion.benchmark_group("growth");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for nodes in [48_000, 480_000] {
        let graph = scattered(nodes);
        let (mut pair, mut finder) = (random_pairs(&graph), PathFinder::default());
        group.bench_function(BenchmarkId::new("build", nodes), |bencher| bencher.iter(|| rebuilt(&graph)));
        group.bench_function(BenchmarkId::new("components", nodes), |bencher| {
            bencher.iter(|| components(&graph, &cancel))
        });
        group.bench_function(BenchmarkId::new("path", nodes), |bencher| {
            bencher.iter(|| {
                let (start, target) = pair();
                finder.path(&graph, start, target, &cancel)
            })
        });
    }
    group.finish();
}

criterion_group!(benches, paths, diameters, growth);
criterion_main!(benches);
