//! The sample files and the manual's samples, with their right values.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::{astar_bag_collect, connected_components};

use super::*;

const TOWNS: [&str; 7] = [
    "towns.json",
    "towns.json.gz",
    "towns.csv",
    "towns-cell.py",
    "towns-tuples.py",
    "towns-spreadsheet.csv",
    "towns-utf16.txt",
];

fn sample(name: &str) -> Graph {
    load_bytes(&fixture(name)).unwrap().graph
}

fn shape(graph: &Graph) -> (usize, usize, bool) {
    (graph.node_count(), graph.arc_count(), graph.is_directed())
}

#[test]
fn every_towns_file_holds_the_same_graph() {
    let towns = sample("towns.json");
    assert_eq!(shape(&towns), (9, 20, false));
    assert_eq!(towns.find_loosely("ocho rios"), [towns.find("Ocho Ríos").unwrap()]);
    let [kingston, negril] = ["Kingston", "Negril"].map(|name| towns.find(name).unwrap());
    let steps = |&node: &_| towns.neighbors(node).iter().map(|&next| (next, 1));
    let (paths, distance) = astar_bag_collect(&kingston, steps, |_| 0, |&node| node == negril).unwrap();
    assert_eq!((distance, paths.len()), (4, 2));
    for name in TOWNS {
        assert_eq!(sorted_lists(&sample(name)), sorted_lists(&towns), "{name}");
    }
}

#[test]
fn editors_habits_change_nothing() {
    for name in TOWNS.into_iter().filter(|name| name.ends_with(".py") || name.ends_with("s.csv")) {
        let clean = String::from_utf8(fixture(name)).unwrap();
        let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let edited = [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace(' ', "\u{a0}"),
            clean.replace('í', "i\u{301}"),
            clean
                .replace("',", "’,")
                .replace("':", "’:")
                .replace("']", "’]")
                .replace("')", "’)")
                .replace('\'', "‘"),
            format!("\u{feff}{}", clean.trim_end()),
        ];
        for bytes in edited.map(String::into_bytes).into_iter().chain([utf16]) {
            assert_eq!(outline(&load_bytes(&bytes).unwrap().graph), outline(&sample(name)), "{name}");
        }
    }
}

#[test]
fn small_samples_have_their_known_shapes() {
    let counted = sample("counted.txt");
    assert_eq!(outline(&counted), "0>1+2 1>0+2 2>1+0 3>4 4>3 5>");
    let nodes: Vec<_> = counted.nodes().collect();
    assert_eq!(connected_components(&nodes, |&node| counted.neighbors(node).to_vec()).len(), 3);
    assert_eq!(outline(&sample("lists.py")), "0>1+2 1>3 2>3 3> 4>");
    assert_eq!(outline(&sample("sink.json")), "A>B+C C> B>");
}

#[test]
fn a_spreadsheet_is_accounted_for() {
    let loaded = load_bytes(&fixture("towns-spreadsheet.csv")).unwrap();
    assert_eq!(loaded.understood, "an edge list split by semicolons, each edge going both ways");
    let expected = [
        "Line 1 (`Roads for week 4`) was skipped as a title.",
        "Line 3 was taken as headings.",
        "Further columns (`km`) were ignored: every edge is one step.",
    ];
    assert_eq!(loaded.notes, expected);
}

/// `readers` holds files that are easily misread, and `networkx` what `tools/networkx_samples.py` writes.
#[test]
fn each_file_with_a_known_answer_gives_it() {
    #[derive(serde::Deserialize)]
    struct Case {
        graph: BTreeMap<String, BTreeSet<String>>,
    }
    let refusals = BTreeMap::from([
        ("looped-cell.py", "g:3: This loop could change `pairs`"),
        ("ragged.csv", "g:1: This row has more than two names"),
        ("blocks.adjlist", "g:2: networkx's multi-line lists"),
        ("hash-names.csv", "g:2: This row starts with #"),
    ]);
    for folder in ["readers", "networkx"] {
        let cases: BTreeMap<String, Case> =
            serde_json::from_slice(&fixture(&format!("{folder}/expected.json"))).unwrap();
        for (name, case) in cases {
            let expected: Vec<(&str, Vec<&str>)> = case
                .graph
                .iter()
                .map(|(node, next)| (&**node, next.iter().map(|name| &**name).collect()))
                .collect();
            match (load_bytes(&fixture(&format!("{folder}/{name}"))), refusals.get(&*name)) {
                (Ok(loaded), None) => assert_eq!(sorted_lists(&loaded.graph), expected, "{name}"),
                (Err(error), Some(start)) => assert!(error.message.starts_with(start), "{name}: {error}"),
                (other, _) => panic!("{name}: {other:?}"),
            }
        }
    }
}

#[test]
fn bad_downloads_are_named() {
    for (name, words) in [("not-a-graph.json.gz", "web page"), ("cut-short.json.gz", "incomplete")] {
        let error = load_bytes(&fixture(name)).unwrap_err();
        assert!(error.kind == Kind::BadFile && error.message.contains(words), "{error}");
    }
}

#[test]
fn the_samples_in_and_beyond_the_manual_all_hold_one_graph() {
    let page = concat!(
        include_str!("../../../../docs/graph-files.md"),
        include_str!("../../../../tests/fixtures/graph-samples.md")
    );
    let blocks: Vec<_> =
        page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')).collect();
    assert!(!blocks.is_empty());
    for (language, text) in blocks {
        let graph = match language {
            "ladder" => read_ladder(text.as_bytes(), "g", &Cancel::default()).unwrap().graph,
            _ => loaded(text).graph,
        };
        let neighbors: Vec<_> = graph.nodes().map(|node| graph.neighbors(node)).collect();
        assert_eq!(neighbors, [&[1, 2][..], &[0, 2], &[0, 1, 3], &[2]], "{text}");
    }
}
