//! Drawings are read back as a student would read them: from the characters alone.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::graph::{self, Builder};
use crate::hanoi::testing::seeded;
use crate::render::text::joined;

/// The names of the nodes, and of the ends of each arc.
type Reading = (BTreeSet<String>, BTreeSet<(String, String)>);

const TOWNS: [&str; 10] =
    ["Kingston", "Spanish Town", "v", "10", "Ocho Ríos", "a-b", "o", "May Pen", "+", "Port Antonio"];

fn graph_of(names: &[&str], arcs: &[(usize, usize)], is_directed: bool) -> Graph {
    let mut builder = Builder::default();
    let nodes = builder.nodes(names).unwrap();
    for &(from, to) in arcs {
        builder.arc(nodes[from], nodes[to]).unwrap();
        if !is_directed {
            builder.arc(nodes[to], nodes[from]).unwrap();
        }
    }
    builder.build()
}

fn drawn(graph: &Graph, width: usize, style: Style) -> String {
    let mut sheet = Sheet::new(Screen { width, ..Screen::PLAIN }, style);
    sheet.drawing(graph);
    joined(&sheet.lines)
}

fn truth(graph: &Graph) -> Reading {
    let name = |node| graph.name(node).to_string();
    let arcs_from = |from| graph.neighbors(from).iter().map(move |&to| (name(from), name(to)));
    (graph.nodes().map(name).collect(), graph.nodes().flat_map(arcs_from).collect())
}

struct Paper {
    rows: Vec<Vec<char>>,
    /// Each with its row, and its first and last column.
    nodes: Vec<(String, i32, i32, i32)>,
}

impl Paper {
    fn new(text: &str) -> Paper {
        let rows: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
        let (has_brackets, mut nodes) = (text.contains('['), Vec::new());
        for (y, row) in (0..).zip(&rows) {
            for (x, &mark) in row.iter().enumerate() {
                if mark == '[' {
                    let inside: String = row[x + 1..].iter().take_while(|&&mark| mark != ']').collect();
                    nodes.push((inside.trim().into(), y, x as i32, (x + inside.chars().count() + 1) as i32));
                } else if !has_brackets && mark.is_ascii_uppercase() {
                    nodes.push((mark.into(), y, x as i32, x as i32));
                }
            }
        }
        Paper { rows, nodes }
    }

    fn at(&self, y: i32, x: i32) -> char {
        self.rows.get(y as usize).and_then(|row| row.get(x as usize)).copied().unwrap_or(' ')
    }

    fn node_at(&self, y: i32, x: i32) -> Option<&String> {
        let covering =
            self.nodes.iter().find(|(_, row, first, last)| *row == y && (*first..=*last).contains(&x));
        covering.map(|(name, ..)| name)
    }

    /// The node that a line leads to, unless its arrowheads all point the other way.
    fn follow(&self, (mut y, mut x): (i32, i32), (mut down, mut right): (i32, i32)) -> Option<&String> {
        let mut marks = String::new();
        loop {
            (y, x) = (y + down, x + right);
            if let Some(name) = self.node_at(y, x) {
                let heads = ['<', '>', '^', 'v'];
                let is_open = marks.ends_with(heads) || !marks.starts_with(heads);
                return (!marks.is_empty() && is_open).then_some(name);
            }
            marks.push(self.at(y, x));
            match (self.at(y, x), (down, right)) {
                ('-', (0, _)) | ('|', (_, 0)) => {}
                (head @ ('<' | '>' | '^' | 'v'), _) => {
                    let (dy, dx) = [(0, -1), (0, 1), (-1, 0), (1, 0)]["<>^v".find(head).unwrap()];
                    assert!(self.node_at(y + dy, x + dx).is_some(), "an arrowhead points at nothing");
                }
                ('+', _) => {
                    let ways = [(right, down), (-right, -down), (down, right)];
                    let onward: Vec<_> =
                        ways.into_iter().filter(|(dy, dx)| self.at(y + dy, x + dx) != ' ').collect();
                    assert_eq!(onward.len(), 1, "a corner has one way on");
                    (down, right) = onward[0];
                }
                (mark, _) => {
                    assert_eq!((marks.len(), mark), (1, ' '), "a line ends in the air");
                    return None;
                }
            }
        }
    }

    fn read(&self) -> Reading {
        let mut arcs = BTreeSet::new();
        for &(ref name, y, first, last) in &self.nodes {
            let upright = (first..=last).flat_map(|x| [(x, (1, 0)), (x, (-1, 0))]);
            for (x, way) in upright.chain([(first, (0, -1)), (last, (0, 1))]) {
                arcs.extend(self.follow((y, x), way).map(|other| (name.clone(), other.clone())));
            }
            for (x, down, right, mark) in
                [(last, 1, 2, '\\'), (last, -1, 2, '/'), (first, 1, -2, '/'), (first, -1, -2, '\\')]
            {
                if self.at(y + down, x + right) == mark {
                    arcs.insert((name.clone(), self.node_at(y + 2 * down, x + 2 * right).unwrap().clone()));
                }
            }
        }
        (self.nodes.iter().map(|(name, ..)| name.clone()).collect(), arcs)
    }
}

fn read_rails(text: &str) -> Reading {
    let mut reading = Reading::default();
    for band in text.split("\n\n") {
        let rows: Vec<(&str, &str)> = band.lines().map(|line| line.split_once(" .").unwrap()).collect();
        reading.0.extend(rows.iter().map(|(name, _)| name.trim().to_string()));
        for x in 0..rows[0].1.len() {
            let marks = rows.iter().map(|(name, marks)| (name.trim().to_string(), marks.as_bytes()[x]));
            match &marks.filter(|(_, mark)| !b".|".contains(mark)).collect::<Vec<_>>()[..] {
                [] => {}
                [(name, b'@')] => _ = reading.1.insert((name.clone(), name.clone())),
                [(top, upper), (bottom, lower)] => {
                    reading
                        .1
                        .extend((*lower == b'v' || *upper == b'o').then(|| (top.clone(), bottom.clone())));
                    reading
                        .1
                        .extend((*upper == b'^' || *lower == b'o').then(|| (bottom.clone(), top.clone())));
                }
                ends => panic!("a rail has the ends {ends:?}"),
            }
        }
    }
    reading
}

fn any_graph() -> impl Strategy<Value = Graph> {
    (1..=10usize, any::<bool>(), any::<bool>()).prop_flat_map(|(count, is_directed, has_towns)| {
        let names = if has_towns { TOWNS } else { ["A", "B", "C", "D", "E", "F", "G", "H", "I", "J"] };
        let arcs = prop::collection::vec((0..count, 0..count), 0..=2 * count);
        arcs.prop_map(move |arcs| graph_of(&names[..count], &arcs, is_directed))
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_drawing_reads_back_as_its_graph(graph in any_graph(), width in 40..=100usize) {
        let text = drawn(&graph, width, Style::Color);
        let reading = match text.split_once("Each upright line") {
            Some((rails, _)) => read_rails(rails),
            None => Paper::new(&text).read(),
        };
        prop_assert_eq!(reading, truth(&graph), "\n{}", text);
        prop_assert!(text.lines().all(|line| line.chars().count() <= width), "\n{}", text);
        prop_assert!(text.replace('í', "").is_ascii());
    }
}

#[test]
fn practice_graphs_are_compact() {
    for (nodes, most_rows) in [(6, 7), (7, 7), (8, 7), (12, 10)] {
        for seed in 0..25 {
            let graph = graph::random(nodes, seed);
            let text = drawn(&graph, 80, Style::Color);
            assert!(is_neat(&graph) && text.lines().count() <= most_rows, "seed {seed}:\n{text}");
            assert_eq!(Paper::new(&text).read(), truth(&graph), "\n{text}");
        }
    }
    assert!(drawn(&graph::example(), 80, Style::Color).lines().count() <= 7);
}

#[test]
fn a_graph_whose_edges_must_cross_gets_rails() {
    let pairs: Vec<_> = (0..5).flat_map(|one| (0..one).map(move |other| (one, other))).collect();
    let complete = graph_of(&["A", "B", "C", "D", "E"], &pairs, false);
    assert!(!is_neat(&complete));
    assert!(drawn(&complete, 80, Style::Color).starts_with("A ..o..o..o..o......"));
}

#[test]
fn words_stand_in_when_asked_for_or_when_names_are_too_long() {
    let towns = graph_of(&TOWNS[..3], &[(0, 1), (0, 0)], true);
    let expected = "Kingston points to \"Spanish Town\" and itself.\n\"Spanish Town\" points to nothing.\n";
    assert!(drawn(&towns, 80, Style::Words).starts_with(expected));
    let long = graph_of(&[&"x".repeat(90), "B"], &[(0, 1)], false);
    assert!(drawn(&long, 80, Style::Color).contains("is joined to B."));
}
