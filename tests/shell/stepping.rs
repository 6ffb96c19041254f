//! The debugger for the recursion, and the quiz on it.

use serde_json::json;

use crate::support::{Lab, assert_has, assert_says};

#[test]
fn each_step_is_one_call_move_or_return() {
    let results = Lab::new().results("new 2; trace solve; for n in 1 to 9: step");
    let depths: Vec<_> =
        results[1..].iter().map(|result| result["stack"].as_array().unwrap().len()).collect();
    assert_eq!(depths, [0, 1, 2, 2, 1, 1, 2, 2, 1, 0]);
    assert_eq!(
        results[3]["stack"],
        json!([
            {"kind": "tower", "disks": 2, "from": 0, "to": 2},
            {"kind": "tower", "disks": 1, "from": 0, "to": 1},
        ])
    );
    assert_has(&results[10], json!({"done": true, "solved": true, "moves_made": 3}));
}

#[test]
fn a_scattered_call_has_a_null_peg() {
    let lab = Lab::new();
    assert_eq!(
        lab.last("0 1; step")["stack"],
        json!([{"kind": "gather", "disks": 3, "from": null, "to": 2}])
    );
    assert_eq!(lab.last("trace solve to 0 1 2; step")["stack"][0]["to"], json!(null));
}

#[test]
fn step_over_is_the_hypothesis_in_use_and_back_reverses_it() {
    let lab = Lab::new();
    let results = lab.results("new 64; step; step over; back; step 2^60; back 2^60");
    assert_has(&results[2], json!({"position": "63 0-62 -", "moves_made": u64::MAX / 2}));
    assert_eq!([&results[3], &results[5]], [&results[1]; 2]);
    assert_says(&lab.text_after("step", "step over"), "hypothesis in use");
}

#[test]
fn every_frame_of_six_disks_fits_80_by_24() {
    for setup in ["new 6", "new 03 14 25"] {
        let frames = Lab::new().text_after(setup, "trace solve; for n in 1 to 189: echo FRAME; step");
        for frame in frames.split("FRAME\n") {
            assert!(frame.lines().count() <= 22 && frame.lines().all(|line| line.len() <= 80), "{frame}");
        }
    }
}

#[test]
fn a_manual_move_ends_the_trace_and_says_so() {
    let lab = Lab::new();
    assert_says(&lab.text_after("step 4", "move 0 1"), "ends the trace");
    assert_eq!(lab.error("step 4; move 0 1; back")["kind"], "state");
}

#[test]
fn the_tree_folds_finished_calls_and_marks_the_present_one() {
    let tree = Lab::new().text_after("step 12", "tree");
    assert!(!tree.contains("tower(1, 2, 1)"), "{tree}");
    let marked: Vec<&str> = tree.lines().filter(|line| line.contains("<- now")).collect();
    assert!(matches!(marked[..], [line] if line.contains("tower(2, 1, 2)")), "{tree}");
}

#[test]
fn a_wrong_prediction_is_diagnosed_and_does_not_advance() {
    let results = Lab::new().results("quiz solve; answer 1 2; answer 0 1; answer 0 2; answer 2 1");
    for (index, diagnosis) in [(1, "empty"), (2, "right disk"), (4, "longer")] {
        assert_has(&results[index], json!({"correct": false, "position": results[index - 1]["position"]}));
        assert_says(results[index]["feedback"].as_str().unwrap(), diagnosis);
    }
    assert_has(&results[3], json!({"correct": true, "position": "12 - 0"}));
}

#[test]
fn the_quiz_asks_for_a_call_after_the_largest_disk_moves() {
    let results =
        Lab::new().results("quiz solve; move 0 2; 0 1; 2 1; 0 2; answer 2 0 2; answer 2 1 2; 1 0; 1 2; 0 2");
    assert_eq!(results[4]["asks"], "call");
    assert_eq!([&results[5]["correct"], &results[6]["correct"]], [false, true]);
    assert_has(&results[9], json!({"done": true, "solved": true}));
}

#[test]
fn step_to_lands_on_its_event_whatever_was_stepped_over() {
    let lab = Lab::new();
    assert_eq!(lab.last("step; step over; step to 4"), lab.last("step 4"));
    assert_eq!(lab.last("step; step over; step to 4; back"), lab.last("step 3"));
    assert_eq!(lab.last("trace bfs A H; step to 99"), lab.last("trace bfs A H; finish"));
}

#[test]
fn the_second_hint_on_a_quizs_question_answers_it() {
    let results = Lab::new().results("graph example; quiz dfs B; hint; hint; answer B; hint");
    assert_eq!(
        [2, 3, 5].map(|line| results[line]["hint"].as_str().unwrap().contains("`answer B`")),
        [false, true, false]
    );
}
