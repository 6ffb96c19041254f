//! Each output that the lecture prints, and each place where the lecture is wrong.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::{Lab, assert_error, assert_has, assert_says, fixture};

#[test]
fn classic_boards_are_the_lectures_byte_for_byte() {
    let boards: BTreeMap<String, String> = serde_json::from_slice(&fixture("classic-boards.json")).unwrap();
    assert!(boards.len() >= 5);
    for (commands, board) in boards {
        assert_eq!(Lab::new().text_after(&format!("style classic; {commands}"), "show"), board + "\n");
    }
}

#[test]
fn bfs_finds_the_lectures_path() {
    assert_has(&Lab::new().last("path A H"), json!({"graph": "example", "path": ["A", "B", "D", "I", "H"]}));
}

#[test]
fn the_graph_of_three_disks_is_the_lectures_in_the_lectures_order() {
    let lab = Lab::new();
    lab.last("graph hanoi 3; graph save three.json");
    let printed: Value = serde_json::from_slice(&fixture("lecture-hanoi-3.json")).unwrap();
    assert_eq!(serde_json::from_str::<Value>(&lab.read("three.json")).unwrap(), printed);

    let name = |pegs: [usize; 3]| {
        let on = |peg| (0..3).filter(|&disk| pegs[disk] == peg).map(|disk| disk.to_string()).collect();
        [0, 1, 2].map(on).map(|disks: String| if disks.is_empty() { "-".into() } else { disks }).join(" ")
    };
    let states: Vec<String> = (0..27).map(|index| name([index / 9, index / 3 % 3, index % 3])).collect();
    assert_eq!(lab.last("graph hanoi 3; nodes")["nodes"], json!(states));
}

#[test]
fn a_file_with_the_lectures_words_gives_the_lectures_path() {
    let lab = Lab::new();
    lab.write(
        "words.json",
        r#"{"Jewish": ["Israeli", "Yiddish"], "Yiddish": ["Ethiopian"], "Israeli": ["Ethiopian"],
            "Ethiopian": ["Kenyan"], "Kenyan": ["Jamaican"]}"#,
    );
    let run = lab.run(&["--graph", "words.json", "--json", "-c", "path Jewish Jamaican"]).succeeded();
    assert_eq!(run.lines()[0]["path"], json!(["Jewish", "Israeli", "Ethiopian", "Kenyan", "Jamaican"]));
}

#[test]
fn the_tour_plays_through() {
    let out = Lab::new().run(&["run", "tour"]).succeeded().out;
    assert_says(&out, "Jewish -> Armenian -> Ethiopian -> Jamaican");
    assert_says(&out, "18,446,744,073,709,551,615");
}

#[test]
fn it_is_the_larger_disk_that_never_goes_on_top() {
    let lab = Lab::new();
    assert_error(&lab.error("move 0 1; move 0 1"), "illegal_move", "larger disk never goes on a smaller");
    assert_eq!(lab.last("move 0 1; move 1 0")["position"], "012 - -");
}

#[test]
fn a_search_with_no_path_ends() {
    let lab = Lab::new();
    assert_has(&lab.last("path A E"), json!({"path": null, "distance": null}));
    assert_eq!(lab.last("bfs A E")["order"].as_array().unwrap().len(), 8);
    assert_says(&lab.text("path A E"), "8 nodes");
}

#[test]
fn distances_are_not_one_too_small() {
    let lab = Lab::new();
    assert_eq!([&lab.last("distance A B")["distance"], &lab.last("distance A H")["distance"]], [1, 4]);
}

#[test]
fn a_node_that_is_only_a_neighbour_has_no_way_out_and_reaches_itself() {
    let results = Lab::new().results("graph {'A': ['B']}; path A B; path B A; path B B; path A A");
    let paths: Vec<&Value> = results[1..].iter().map(|result| &result["path"]).collect();
    assert_eq!(json!(paths), json!([["A", "B"], null, ["B"], ["A"]]));
}

#[test]
fn a_negative_peg_and_the_same_peg_each_get_their_own_reason() {
    let lab = Lab::new();
    assert_error(&lab.error("move 0 -1"), "illegal_move", "no peg -1");
    assert_error(&lab.error("move 0 0"), "illegal_move", "different pegs");
}

#[test]
fn solve_works_from_any_position() {
    assert_has(&Lab::new().last("new 1 02 -; solve"), json!({"solved": true, "moves_made": 5}));
}

#[test]
fn positions_do_not_collide_from_13_disks() {
    let lab = Lab::new();
    for position in ["1,2 12 0,3-11", "12 1,2 0,3-11"] {
        assert_has(&lab.last(&format!("new {position}")), json!({"position": position, "disks": 13}));
    }
}

#[test]
fn eight_disks_take_255_moves_through_256_positions() {
    let result = Lab::new().last(r#"graph hanoi 8; path "01234567 - -" "- - 01234567""#);
    assert_eq!(result["distance"], 255);
    assert_eq!(result["path"].as_array().unwrap().len(), 256);
}

#[test]
fn the_proof_is_two_inductions() {
    let proof = Lab::new().text("proof");
    for part in ["Claim ", "Base case ", "Hypothesis ", "Step "] {
        assert_eq!(proof.lines().filter(|line| line.starts_with(part)).count(), 2, "{part}");
    }
    for phrase in ["any two pegs", "before its first move", "after its last move", "is not a proof"] {
        assert_says(&proof, phrase);
    }
}

#[test]
fn the_largest_disk_may_have_to_move_twice() {
    let lab = Lab::new();
    assert_eq!(lab.last(r#"distance "2 - 01" "01 - 2""#)["distance"], 5);
    let story = lab.text("new 2 - 01; solve to 01 - 2");
    assert_eq!(story.matches("disk 2: peg").count(), 2, "{story}");
}
