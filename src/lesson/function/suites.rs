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

pub const EDITION: u32 = 3;

#[derive(Clone, Copy, Debug)]
pub enum Suite {
    Towers,
    Paths,
    Distances,
}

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

/// From edition 3: a search from both ends that takes one node a turn finds the long way here.
const TWO_ENDED: (&str, char, char) = ("AEF BA CDEF DB EC FD", 'A', 'B');
const DRAWN_GRAPHS: usize = 24;
/// The usual pegs come first, as they make the plainest example.
const PEG_PAIRS: [(usize, usize); 6] = [(0, 2), (0, 1), (1, 2), (1, 0), (2, 0), (2, 1)];
/// A taller tower is tried between two pairs of pegs, and not all six.
const SMALL_TOWER: usize = 4;
const TALLEST_TOWER: usize = 6;

impl Suite {
    pub fn fixed_cases(self, name: &str) -> Result<Vec<FunctionCase>> {
        let Suite::Towers = self else { return Ok(self.search_cases(name, routes()?)) };
        let pairs =
            |disks| PEG_PAIRS.into_iter().take(if disks <= SMALL_TOWER { PEG_PAIRS.len() } else { 1 });
        Ok((1..=TALLEST_TOWER)
            .flat_map(|disks| pairs(disks).map(move |pegs| tower_case(name, disks, pegs)))
            .collect())
    }

    /// Those that differ from one submission to the next, smallest first.
    pub fn drawn_cases(self, name: &str, seed: u32) -> Result<Vec<FunctionCase>> {
        let mut random = Random::new(seed.into());
        if let Suite::Towers = self {
            let case =
                |disks| FunctionCase { since: 3, ..tower_case(name, disks, PEG_PAIRS[1 + random.below(5)]) };
            return Ok((SMALL_TOWER + 1..=TALLEST_TOWER).map(case).collect());
        }
        let drawn = (0..DRAWN_GRAPHS).map(|index| {
            let nodes: Vec<char> = ('A'..='Z').take(4 + index / 2).collect();
            let (graph, start) =
                (random_graph(&nodes, index % 3 == 0, &mut random), nodes[random.below(nodes.len())]);
            let mut route = lettered_route((graph, start, nodes[random.below(nodes.len())]), 3)?;
            // A far target gives a search the most room to go wrong.
            if let Some(farthest) = route.search.reached().last().filter(|_| index % 4 != 0) {
                route.target = farthest.into();
            }
            Ok(route)
        });
        let routes = std::iter::once(lettered_route(listed_graph(TWO_ENDED), 3)).chain(drawn);
        Ok(self.search_cases(name, routes.collect::<Result<_>>()?))
    }

    fn search_cases(self, name: &str, routes: Vec<CaseRoute>) -> Vec<FunctionCase> {
        let mut cases: Vec<FunctionCase> = Vec::new();
        for CaseRoute { search, target, since } in routes {
            let opening = format!("{name}({}, '{}'", search.literal(), search.name(search.start));
            if let Suite::Paths = self {
                let call = format!("{opening}, '{target}')");
                cases.push(FunctionCase { call, wanted: WantedResult::Path { search, target }, since });
            } else if cases.iter().all(|earlier| earlier.call.strip_suffix(')') != Some(&opening)) {
                cases.push(FunctionCase {
                    call: format!("{opening})"),
                    wanted: WantedResult::Distances(search),
                    since,
                });
            }
        }
        cases
    }
}

fn tower_case(name: &str, disks: usize, (from, to): (usize, usize)) -> FunctionCase {
    let wanted = WantedResult::Tower { disks, pegs: Move { from: Peg::ALL[from], to: Peg::ALL[to] } };
    FunctionCase::new(format!("{name}({disks}, {from}, {to})"), wanted)
}

struct CaseRoute {
    search: Box<SearchSuite>,
    target: String,
    since: u32,
}

fn routes() -> Result<Vec<CaseRoute>> {
    let mut routes =
        graphs().into_iter().map(|graph| lettered_route(graph, 1)).collect::<Result<Vec<_>>>()?;
    for (lists, start, target) in WORD_GRAPHS {
        let entry = |(node, list): (&str, &str)| {
            (node.to_string(), list.split_terminator(',').map(String::from).collect())
        };
        let search = search(lists.split(' ').filter_map(|list| list.split_once(':')).map(entry), start)?;
        routes.push(CaseRoute { search, target: target.into(), since: 2 });
    }
    Ok(routes)
}

fn lettered_route((lists, start, target): (CaseGraph, char, char), since: u32) -> Result<CaseRoute> {
    let entry =
        |(node, list): (char, Vec<char>)| (node.to_string(), list.iter().map(char::to_string).collect());
    let search = search(lists.into_iter().map(entry), &start.to_string())?;
    Ok(CaseRoute { search, target: target.into(), since })
}

fn listed_graph((lists, start, target): (&str, char, char)) -> (CaseGraph, char, char) {
    let entry = |list: &str| list.chars().next().map(|node| (node, list.chars().skip(1).collect()));
    (lists.split(' ').filter_map(entry).collect(), start, target)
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
    let mut graphs = GRAPHS.map(listed_graph).to_vec();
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
