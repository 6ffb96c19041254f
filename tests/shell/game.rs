//! Playing by hand, and the solver.

use serde_json::json;

use crate::support::{Lab, assert_error, assert_has, assert_says};

#[test]
fn beginners_forms_of_a_move_are_understood() {
    let forms =
        ["move 0 to 1", "move disk 0 to 1", "move 0,1", "move(0, 1)", "hanoi.move(0, 1)", "0 1", "MOVE 0 1"];
    for form in forms {
        assert_has(&Lab::new().last(form), json!({"position": "12 0 -", "moves_made": 1, "moves_left": 7}));
    }
    assert_says(&Lab::new().text("0 1"), "disk 0: peg 0 -> peg 1");
}

#[test]
fn each_illegal_move_has_its_own_reason_and_changes_nothing() {
    let results = Lab::new().results("move 0 1; move 2 0; move 0 1; move 1 1; move 1 3; show");
    for (result, reason) in results[1..].iter().zip(["empty", "larger disk", "different pegs", "no peg 3"]) {
        assert_error(&result["error"], "illegal_move", reason);
    }
    assert_eq!(results[5], results[0]);
}

#[test]
fn an_error_has_a_caret_under_its_word_and_a_fix() {
    let cases = [
        ("mvoe 0 1", "^^^^", "`move`"),
        ("move 1 3", "       ^", "third peg is 2"),
        ("path jamiaca coding", "     ^^^^^^^", "`Jamaica`"),
    ];
    for (line, caret, fix) in cases {
        let run = Lab::new().run(&["-c", line]).failed_with(fix);
        assert!(run.err.contains(&format!("\n  {line}\n  {caret}\n")), "{}", run.err);
        assert_eq!(run.out, "");
    }
}

#[test]
fn a_win_compares_the_count_with_the_fewest() {
    assert_says(&Lab::new().text("new 1; 0 1; 1 2"), "You took 2 moves. The fewest possible is 1.");
}

#[test]
fn a_position_is_tried_before_a_count() {
    let lab = Lab::new();
    assert_eq!(lab.last("new 12 - 0")["disks"], 3);
    assert_eq!(lab.last("new (12 - 0)")["position"], "0-11 - -");
    assert_has(&lab.last("new 0"), json!({"position": "- - -", "solved": true}));
    assert_eq!(lab.last("new 1,000")["disks"], 1000);
}

#[test]
fn solve_is_one_undo_at_any_size() {
    let results = Lab::new().results("new 64; 0 1; solve; undo; redo; undo 2; redo; reset");
    let made: Vec<_> = results.iter().map(|result| result["moves_made"].as_u64().unwrap()).collect();
    assert_eq!(made, [0, 1, u64::MAX, 1, u64::MAX, 0, 1, 0]);
}

#[test]
fn solve_shows_every_move_up_to_four_disks_and_folds_beyond() {
    let lab = Lab::new();
    let four = lab.text_after("new 4", "solve");
    assert_eq!(four.matches(": peg").count(), 15);
    for part in ["hypothesis:", "largest disk", "hypothesis again", "base case", "7 + 1 + 7 = 15", "2^4 - 1"]
    {
        assert_says(&four, part);
    }
    let temple = lab.text_after("new 64", "solve");
    assert_says(&temple, "by the hypothesis, 9,223,372,036,854,775,807 moves");
    assert_says(&temple, "18,446,744,073,709,551,615");
    assert!(temple.lines().count() <= 24, "{temple}");
}

#[test]
fn gathering_is_not_passed_off_as_the_hypothesis() {
    let story = Lab::new().text_after("move 0 1", "solve");
    assert_says(&story, "begins by gathering");
    assert!(story.lines().all(|line| !(line.contains("gather(") && line.contains("hypothesis"))), "{story}");
}

#[test]
fn solution_lists_bare_moves_that_play_back() {
    let lab = Lab::new();
    assert_eq!(lab.text_after("new 2", "solution"), "0 1\n0 2\n1 2\n");
    assert_eq!(lab.last("solution; show")["moves_made"], 0);
    let moves = lab.text_after("new 03 14 2", "solution to 1");
    let run = lab.pipe(&["--json"], format!("new 03 14 2\n{moves}")).succeeded();
    assert_eq!(run.lines().pop().unwrap()["position"], "- 01234 -");
}

#[test]
fn hints_lead_to_the_goal() {
    let lab = Lab::new();
    assert_eq!(lab.last("hint")["move"], json!([0, 2]));
    assert_eq!(lab.last("solve; hint")["move"], json!(null));
}

#[test]
fn a_seed_makes_a_scramble_repeatable() {
    let scrambled = |seed| Lab::new().run(&["--json", "--seed", seed, "-c", "new 20; scramble"]).out;
    assert_eq!(scrambled("7"), scrambled("7"));
    assert_ne!(scrambled("7"), scrambled("8"));
}

#[test]
fn every_style_of_board_fits_the_screen_at_any_size() {
    let lab = Lab::new();
    for commands in ["new 11; scramble", "new 64; scramble", "new 1000", "new 1000; scramble"] {
        let board = lab.text_after(commands, "show");
        assert!(board.is_ascii() && board.lines().count() <= 24, "{board}");
        assert!(board.lines().all(|line| line.len() <= 80), "{board}");
    }
    let spoken = lab.text_after("style words; move 0 1", "show");
    assert!(!spoken.contains(['|', '=']), "{spoken}");
    assert_says(&spoken, "Peg 2");
}

#[test]
fn a_save_brings_back_the_history_and_the_kept_solutions() {
    let lab = Lab::new();
    let saved = lab.last("new 1; 0 2; keep; new 64; use 1 0 1; solve; save my game.json; show");
    assert_eq!(lab.last("load my game.json"), saved);
    assert_eq!(lab.last("load my game.json; undo 2; use 1 0 2")["position"], "1-63 - 0");
}
