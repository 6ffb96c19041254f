//! Round trips, and input that must never cause a panic.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::*;
use crate::base::random::Random;
use crate::graph::Builder;

const AWKWARD_NAME: &str = r#"[ab01 ,;|:#%=+@'"“”’{\[(<é\\\t\n-]{0,4}|source|target|directed"#;
const GRAPH_LIKE_TEXT: &str = r#"([ \t\n\n,;:#'"“’\[\]{}()AB0011é3-]|g = |from|to|->|\n0 1|,0,1){0,30}"#;

const DAMAGED_SAMPLES: [&str; 10] = [
    "looped-cell.py",
    "one-way-cell.py",
    "key-by-key.py",
    "one-graph.ipynb",
    "ring.col",
    "ring.mtx",
    "trees.dot",
    "trees.gml",
    "trees.graphml",
    "trees.net",
];

fn graphs(name: &'static str) -> impl Strategy<Value = Graph> {
    (vec(name, 1..6), vec((0..6usize, 0..6usize), 0..10), any::<bool>()).prop_map(
        |(names, pairs, directed)| {
            let mut builder = Builder::default();
            let nodes: Vec<_> = names.iter().map(|name| builder.node(name).unwrap()).collect();
            for (from, to) in pairs {
                let (from, to) = (nodes[from % nodes.len()], nodes[to % nodes.len()]);
                builder.arc(from, to).unwrap();
                if !directed {
                    builder.arc(to, from).unwrap();
                }
            }
            builder.build()
        },
    )
}

fn read_every_way(bytes: &[u8]) {
    for format in Format::ALL.map(Some).into_iter().chain([None]) {
        if let Err(error) =
            read(bytes, "g", GraphOptions { format, ..GraphOptions::default() }, &Cancel::default())
        {
            assert!(
                matches!(error.kind, Kind::BadFile | Kind::Limit)
                    && ["g:", "g, cell"].iter().any(|place| error.message.starts_with(place)),
                "{error}"
            );
        }
    }
    let _ = (read_ladder(bytes, "g", &Cancel::default()), Export::Csv.recognises(bytes));
}

#[test]
fn json_of_many_batches_gives_the_graph_that_adding_each_name_in_turn_does() {
    for seed in 0..20 {
        let mut random = Random::new(seed);
        let (mut builder, mut entries) = (Builder::default(), Vec::new());
        // From thousands of empty lists to a few that each span batches.
        let longest = [1, 4, 60, 10_000][seed as usize % 4];
        for _ in 0..4 + 10_000 / longest {
            let length = random.below(longest);
            let name = |_| format!("{}{}", "n".repeat(random.below(14)), random.below(300));
            let names: Vec<String> = (0..=length).map(name).collect();
            let nodes: Vec<_> = names.iter().map(|name| builder.node(name).unwrap()).collect();
            builder.declare(nodes[0]);
            for &target in &nodes[1..] {
                builder.arc(nodes[0], target).unwrap();
            }
            entries.push(format!("{:?}: {:?}", names[0], &names[1..]));
        }
        let read = loaded(&format!("{{{}}}", entries.join(",")));
        assert!(read.understood.ends_with("in JSON"), "seed {seed}");
        assert_eq!(lists(&read.graph), lists(&builder.build()), "seed {seed}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn json_reads_back_exactly(graph in graphs(AWKWARD_NAME)) {
        for export in [Export::Json, Export::GzippedJson] {
            let back = load_bytes(&write(&graph, export, &Cancel::default()).unwrap().bytes).unwrap().graph;
            prop_assert_eq!(lists(&back), lists(&graph));
        }
    }

    #[test]
    fn dot_reads_back_exactly(graph in graphs(r#"[a%&;#"\\ <{-]{0,4}|node|&amp;"#)) {
        let back = load_bytes(&write(&graph, Export::Dot, &Cancel::default()).unwrap().bytes).unwrap().graph;
        prop_assert_eq!(sorted_lists(&back), sorted_lists(&graph));
    }

    #[test]
    fn no_damage_to_a_sample_causes_a_panic(
        name in proptest::sample::select(&DAMAGED_SAMPLES[..]),
        cuts in vec((any::<Index>(), 0..12usize, "[ \n\"'\\[\\](){}<>.,=*#é019-]{0,2}"), 1..4),
    ) {
        let mut bytes = fixture(&format!("readers/{name}"));
        for (at, length, patch) in cuts {
            let start = at.index(bytes.len());
            bytes.splice(start..(start + length).min(bytes.len()), patch.into_bytes());
        }
        read_every_way(&bytes);
    }

    #[test]
    fn csv_reads_back_or_says_what_is_lost(graph in prop_oneof![graphs(AWKWARD_NAME), graphs("[01A-C]")]) {
        let written = write(&graph, Export::Csv, &Cancel::default()).unwrap();
        let admits = |loss: &str| written.notes.iter().any(|note| note.contains(loss));
        if !admits("exactly") {
            let back = load_bytes(&written.bytes).unwrap().graph;
            prop_assert_eq!(sorted_lists(&back), sorted_lists(&graph));
            prop_assert!(admits("order") || lists(&graph).iter().all(|list| lists(&back).contains(list)));
        }
    }

    #[test]
    fn a_ladder_agrees_with_comparing_every_pair(words in vec("[abé]{1,3}", 1..20)) {
        let graph = read_ladder(words.join("\n").as_bytes(), "g", &Cancel::default()).unwrap().graph;
        let differs_once = |a: &str, b: &str| {
            a.chars().count() == b.chars().count()
                && a.chars().zip(b.chars()).filter(|(x, y)| x != y).count() == 1
        };
        for node in graph.nodes() {
            let expected = graph.nodes().filter(|&other| differs_once(graph.name(node), graph.name(other)));
            prop_assert_eq!(graph.neighbors(node), expected.collect::<Vec<_>>());
        }
    }

    #[test]
    fn no_bytes_cause_a_panic(bytes in vec(any::<u8>(), 0..60)) {
        read_every_way(&bytes);
        read_every_way(&[b"\x1f\x8b\x08\0", &bytes[..]].concat());
    }

    #[test]
    fn no_text_causes_a_panic(text in GRAPH_LIKE_TEXT, rows in "([01A]?([, ][01A2]?){0,3}\n){1,5}") {
        read_every_way(text.as_bytes());
        read_every_way(rows.as_bytes());
    }
}
