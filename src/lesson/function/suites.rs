//! The cases by which a solver or a search is judged. Stored work lists its results in this order, so a case is never
//! changed, and is added only with a new edition.

use std::collections::BTreeMap;

use super::case::{FunctionCase, WantedResult};
use super::search::SearchSuite;
use crate::base::Result;
use crate::base::random::Random;
use crate::graph::Builder;
use crate::hanoi::{Move, Peg};
use crate::topics::search::NamedGraph;

pub const EDITION: u32 = 2;

/// Each node's neighbours.
type CaseGraph = BTreeMap<char, Vec<char>>;

/// Each node with its neighbours, and then the start and the target.
const GRAPHS: [(&str, char, char); 13] = [
    ("AB B", 'A', 'B'),
    ("A", 'A', 'A'),
    ("A B", 'A', 'B'),
    ("AB BA", 'A', 'B'),
    // A one-way edge, and then a self-loop.
    ("A BA", 'A', 'B'),
    ("AAB B", 'A', 'B'),
    ("AB BAC CB", 'A', 'C'),
    ("AB BA", 'A', 'A'),
    // A cycle with no way out.
    ("AB BA C", 'A', 'C'),
    // The long way is listed first, so DFS takes it. In the next it is last, so a stack does.
    ("ABC BAC CAB", 'A', 'C'),
    ("ABC BAE CAD DCE EBD", 'A', 'E'),
    // D is met again while it waits, and must keep its first parent.
    ("ABC BCD CD DE E", 'A', 'E'),
    ("ABC BD CD DA", 'C', 'B'),
];
const RANDOM_GRAPHS: usize = 20;
/// From edition 2: names that are not one letter, some of them inside others, and then a long way.
const WORD_GRAPHS: [(&str, &str, &str); 2] = [
    ("cat:at,cot at:t cot:c c:coat coat: t:", "cat", "coat"),
    ("A:B B:C C:D D:E E:F F:G G:H H:I I:J J:K K:L L:M M:N N:", "A", "N"),
];

pub fn towers(name: &str) -> Vec<FunctionCase> {
    let mut cases = Vec::new();
    for disks in 1..=6 {
        // The usual pegs come first, as they make the plainest example.
        let pairs = [(0, 2), (0, 1), (1, 2), (1, 0), (2, 0), (2, 1)];
        for (from, to) in pairs.into_iter().take(if disks <= 4 { pairs.len() } else { 1 }) {
            let wanted = WantedResult::Tower { disks, pegs: Move { from: Peg::ALL[from], to: Peg::ALL[to] } };
            cases.push(FunctionCase::new(format!("{name}({disks}, {from}, {to})"), wanted));
        }
    }
    cases
}

pub fn paths(name: &str) -> Result<Vec<FunctionCase>> {
    let case = |CaseRoute { search, target, since }| {
        let call = format!("{name}({}, '{}', '{target}')", search.literal(), search.name(search.start));
        FunctionCase { call, wanted: WantedResult::Path { search, target }, since }
    };
    Ok(routes()?.into_iter().map(case).collect())
}

pub fn distances(name: &str) -> Result<Vec<FunctionCase>> {
    let mut cases: Vec<FunctionCase> = Vec::new();
    for CaseRoute { search, since, .. } in routes()? {
        let call = format!("{name}({}, '{}')", search.literal(), search.name(search.start));
        if cases.iter().all(|earlier| earlier.call != call) {
            cases.push(FunctionCase { call, wanted: WantedResult::Distances(search), since });
        }
    }
    Ok(cases)
}

struct CaseRoute {
    search: Box<SearchSuite>,
    target: String,
    since: u32,
}

fn routes() -> Result<Vec<CaseRoute>> {
    let mut routes = Vec::new();
    for (lists, start, target) in graphs() {
        let entry =
            |(node, list): (char, Vec<char>)| (node.to_string(), list.iter().map(char::to_string).collect());
        let search = search(lists.into_iter().map(entry), &start.to_string())?;
        routes.push(CaseRoute { search, target: target.into(), since: 1 });
    }
    for (lists, start, target) in WORD_GRAPHS {
        let entry = |(node, list): (&str, &str)| {
            (node.to_string(), list.split_terminator(',').map(String::from).collect())
        };
        let search = search(lists.split(' ').filter_map(|list| list.split_once(':')).map(entry), start)?;
        routes.push(CaseRoute { search, target: target.into(), since: 2 });
    }
    Ok(routes)
}

fn search(lists: impl Iterator<Item = (String, Vec<String>)>, start: &str) -> Result<Box<SearchSuite>> {
    let mut builder = Builder::default();
    for (name, neighbours) in lists {
        builder.list(&name, &neighbours)?;
    }
    let named = NamedGraph::new("graph", builder.build());
    let start = named.graph.find(start).unwrap_or_default();
    SearchSuite::new(named, start).map(Box::new)
}

fn graphs() -> Vec<(CaseGraph, char, char)> {
    let entry = |list: &str| list.chars().next().map(|node| (node, list.chars().skip(1).collect()));
    let mut graphs: Vec<_> = GRAPHS
        .iter()
        .map(|&(lists, start, target)| (lists.split(' ').filter_map(entry).collect(), start, target))
        .collect();
    let mut random = Random::new(0);
    for index in 0..RANDOM_GRAPHS {
        let nodes: Vec<char> = ('A'..='Z').take(5 + index / 3).collect();
        let ends = [0, 1].map(|_| nodes[random.below(nodes.len())]);
        graphs.push((random_graph(&nodes, index % 2 == 0, &mut random), ends[0], ends[1]));
    }
    graphs
}

fn random_graph(nodes: &[char], is_two_way: bool, random: &mut Random) -> CaseGraph {
    let mut graph: CaseGraph = nodes.iter().map(|&node| (node, Vec::new())).collect();
    for _ in 0..nodes.len() * if is_two_way { 3 } else { 5 } / 2 {
        let [one, other] = [0, 1].map(|_| nodes[random.below(nodes.len())]);
        for (from, to) in [(one, other), (other, one)].into_iter().take(if is_two_way { 2 } else { 1 }) {
            let list = graph.entry(from).or_default();
            if !list.contains(&to) {
                list.push(to);
            }
        }
    }
    graph
}
