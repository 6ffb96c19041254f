//! Choosing a graph, asking it questions, and running searches by hand.

use serde_json::json;

use crate::support::{Lab, assert_error, assert_has, assert_says, fixture};

#[test]
fn words_letters_and_positions_all_work_at_a_fresh_prompt() {
    let results = Lab::new().results(r#"path A H; path Jewish Jamaican; path "012 - -" "- - 012""#);
    for (result, (graph, distance)) in results.iter().zip([("example", 4), ("words", 3), ("hanoi 3", 7)]) {
        assert_has(result, json!({"graph": graph, "distance": distance}));
    }
    assert_error(&Lab::new().error("graph example; path cat banana"), "unknown_name", "graph words");
}

#[test]
fn a_loose_match_is_taken_and_said() {
    let lab = Lab::new();
    lab.write("towns", fixture("graphs/towns.json.gz"));
    assert_says(&lab.text("graph load towns; neighbours \"ocho rios\""), "to mean Ocho Ríos");
    assert_has(&lab.last("graph load towns; paths Kingston Negril"), json!({"count": 2, "distance": 4}));
    assert_eq!(lab.error("graph {'ab': ['AB']}; neighbors Ab")["kind"], "unknown_name");
}

#[test]
fn a_graph_can_be_pasted_over_several_lines() {
    let lab = Lab::new();
    for paste in
        [fixture("graphs/towns-cell.py"), [b"graph paste\n", &*fixture("graphs/towns.csv"), b"end"].concat()]
    {
        let results = lab.pipe(&["--json"], paste).succeeded().lines();
        assert_eq!(results.len(), 1);
        assert_has(&results[0], json!({"node_count": 9, "arc_count": 20, "directed": false}));
    }
}

#[test]
fn what_an_answer_takes_is_taken_by_graph_and_expect() {
    let lab = Lab::new();
    let checks = "path A B\nexpect path = (A, B)\nexpect path = [A B]";
    for typed in [
        "graph {A: [B], B: [A]}",
        "graph A: [B], B: [A]",
        "roads = {A: [B], B: [A]}",
        "graph {A: [B],\n B: [A]}",
        "graph paste\n{A: [B], B: [A]}\nend",
    ] {
        let results = lab.pipe(&["--json"], format!("{typed}\n{checks}")).succeeded().lines();
        assert_has(&results[0], json!({"node_count": 2, "arc_count": 2}));
    }
    lab.run(&["-c", "graph {A: [B]}; paths A B; expect paths = [[A, B]]"]).succeeded();
    assert_eq!(lab.error("graph {A: [B]}; paths A B; expect paths = [[B, A]]")["kind"], "expectation");
    assert_error(&lab.error("graph {0: [x for x in y]}"), "bad_file", "code is not run");
    lab.write("roads.py", "roads = {A: [B], B: [A]}");
    assert_error(&lab.error("graph load roads.py"), "bad_file", "no quotes");
}

#[test]
fn a_bad_file_leaves_the_current_graph() {
    let lab = Lab::new();
    lab.write("page.json.gz", fixture("graphs/not-a-graph.json.gz"));
    let results = lab.results("graph example; graph load page.json.gz; graph");
    assert_error(&results[1]["error"], "bad_file", "web page");
    assert_eq!(results[2], results[0]);
}

#[test]
fn bfs_splits_its_queue_into_the_two_frontiers() {
    let results = Lab::new().results("trace bfs A H; step 3; step; back; finish");
    let third = json!({"current": "C", "frontier": ["D"], "next_frontier": ["F"], "queue": ["D", "F"]});
    assert_has(&results[1], third);
    assert_eq!(results[3], results[1]);
    assert_has(&results[4], json!({"done": true, "current": "H"}));
}

#[test]
fn dfs_goes_deep_where_bfs_goes_wide() {
    let results = Lab::new().results("bfs A F; dfs A F; trace dfs A F; step 3");
    assert_has(&results[0], json!({"order": ["A", "B", "C", "D", "F"], "path": ["A", "B", "C", "F"]}));
    assert_eq!(results[1]["path"], json!(["A", "B", "C", "D", "I", "H", "G", "F"]));
    assert_has(&results[3], json!({"current": "C", "stack": ["A", "B", "C"]}));
}

#[test]
fn the_quiz_names_each_mistake() {
    let round_two = "quiz bfs A H; answer A; answer B; answer B";
    let cases = [
        ("answer A C D", "already"),
        ("answer C D H", "not a neighbour"),
        ("answer D C", "tie"),
        ("answer C D; answer D", "wrong end"),
    ];
    for (answers, mistake) in cases {
        let result = Lab::new().last(&format!("{round_two}; {answers}"));
        assert_eq!(result["correct"], false);
        assert_says(result["feedback"].as_str().unwrap(), mistake);
    }
    assert_has(&Lab::new().last("quiz bfs E; answer E; answer -"), json!({"correct": true, "done": true}));
}

#[test]
fn layers_of_the_hanoi_graph_match_oeis_a001316() {
    let sizes: Vec<u32> = (0..64u32).map(|distance| 1 << distance.count_ones()).collect();
    assert_eq!(Lab::new().last("layers 012345/-/-")["sizes"], json!(sizes));
}

#[test]
fn the_diameter_of_eight_disks_is_found_by_search_even_from_a_plain_file() {
    let lab = Lab::new();
    let found = lab.last("graph hanoi 8; graph save eight.csv; graph load eight.csv; diameter");
    assert_has(&found, json!({"diameter": 255, "method": "search"}));
    assert_eq!(lab.last(&format!("distance {} {}", found["pair"][0], found["pair"][1]))["distance"], 255);
    assert_says(&lab.text("graph hanoi 40; diameter"), "formula");
}

#[test]
fn a_long_list_is_cut_with_a_note() {
    let lab = Lab::new();
    let nodes = lab.text("nodes");
    assert!(nodes.lines().count() < 24);
    assert_says(&nodes, "`nodes all`");
    assert_eq!(lab.text_after("graph example", "nodes all; components all").lines().count(), 13);
    assert_eq!(lab.last("bfs bunny all")["path"].as_array().unwrap().last().unwrap(), "all");
    assert_eq!(lab.text("graph [('a', 'all'), ('all', 'z')]; bfs a --all").matches("(from").count(), 2);
    let moves = lab.last("new 17; solution");
    assert_has(&moves, json!({"truncated": true, "moves_needed": 131_071}));
    assert_eq!(moves["moves"].as_array().unwrap().len(), 100_000);
}

#[test]
fn long_names_do_not_run_together_in_a_table() {
    let [a, b] = ["a", "b"].map(|letter| letter.repeat(30));
    let table = Lab::new().text(&format!("graph [('{a}', '{b}')]; bfs {a}"));
    assert!(table.split_whitespace().all(|word| word.len() <= 33), "{table}");
}

#[test]
fn control_characters_in_names_never_reach_the_terminal() {
    let lab = Lab::new();
    lab.write("odd.json", r#"{"A": ["\u001b[2Jb\u0007\u009b"], "\u001b[2Jb\u0007\u009b": ["A", "C"]}"#);
    let commands = "graph load odd.json; nodes; nodes all; path A C; paths A C; bfs A; dfs A; diameter; \
                    components; trace bfs A; step 2; tree; draw graph; draw path; quiz bfs A; A; answer C; hint";
    for flag in ["--keep-going", "--json"] {
        let run = lab.run(&[flag, "-c", commands]).succeeded();
        assert!(!run.out.contains(|c: char| c.is_control() && c != '\n'), "{}", run.out.escape_debug());
    }
}
