//! `keep`, `use`, `try`, `guess` and the temple.

use crate::support::student::Student;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::support::{Lab, assert_error, assert_has, assert_says};

fn climb(to: usize) -> String {
    format!("for n in 1 to {}: new $n+1; use $n 0 1; move 0 2; use $n 1 2; keep", to - 1)
}

#[test]
fn a_student_can_climb_to_64_disks_on_their_own_solutions() {
    let top = Lab::new().last(&format!("new 1; 0 2; keep; {}\nshow", climb(64)));
    assert_has(&top, json!({"solved": true, "disks": 64, "moves_made": u64::MAX}));
}

#[test]
fn waste_doubles() {
    let results = Lab::new().results(&format!("new 1; 0 1; 1 2; keep; {}", climb(4)));
    let waste: Vec<_> = results.iter().filter_map(|result| result["waste"].as_u64()).collect();
    assert_eq!(waste, [1, 2, 4, 8]);
}

#[test]
fn use_obeys_the_rules_and_the_solver_earns_no_keep() {
    let lab = Lab::new();
    assert_eq!(lab.error("new 2; 0 1; 0 2; 1 2; keep; new 3; 0 1; use 2 0 2")["kind"], "illegal_move");
    assert_error(&lab.error("solve; keep"), "state", "your own");
}

#[test]
fn try_shows_the_smallest_board_that_goes_wrong() {
    let cases = [
        ("move(a, b)", 2, "peg 2"),
        ("helper(m-1, a, b), move(a, b), helper(m-1, c, b)", 2, "larger disk"),
        ("helper(m-1, a, c), move(a, c), helper(m-1, c, b)", 1, "peg 1"),
        ("helper(m, a, c), move(a, b)", 1, "never"),
    ];
    for (body, disks, diagnosis) in cases {
        assert_has(&Lab::new().last(&format!("try {body}")), json!({"works": false, "disks": disks}));
        assert_says(&Lab::new().text(&format!("try {body}")), diagnosis);
    }
}

#[test]
fn a_body_that_works_is_counted_even_if_it_is_wasteful() {
    let lab = Lab::new();
    let best = lab.last("try helper(m-1, a, c), move(a, b), helper(m-1, c, b)");
    assert_has(&best, json!({"works": true, "moves_made": 7}));
    lab.last("try helper(m-1, a, c); move(a, b); helper(m-1, c, b); expect works = true; move(0, 1); undo");
    let slow =
        lab.last("try helper(m-1, a, b), move(a, c), helper(m-1, b, a), move(c, b), helper(m-1, a, b)");
    assert_has(&slow, json!({"works": true, "moves_made": 26}));
}

#[test]
fn guess_checks_the_base_and_the_step_apart() {
    let cases = [
        ("2^n - 1", true, true, None),
        ("2*2**(n-1) - 1", true, true, None),
        ("T(n) = (4^n - 2^n)/2^n", true, true, None),
        ("2^n-1 + (n+1)! - (n+1)*n!", true, true, None),
        ("(2^n - 1) * (n+1)/(n+1)", true, true, None),
        ("2^n - 1 + 0^(1/2) + (n-n)^1000", true, true, None),
        ("2^n - 1 + (2^3000)^(n-1) - (2^3000)^(n-1)", true, true, None),
        ("(n+1)^100000", false, false, Some(1)),
        ("n^2 - n + 1", true, false, Some(4)),
        ("2n - 1", true, false, Some(3)),
        ("2^(n+1) - 1", false, true, Some(1)),
        ("2^n - 1 + (n-1)*(n-2)*(n-3)*(n-4)*(n-5)", true, false, Some(6)),
    ];
    for (formula, base, step, wrong_at) in cases {
        let expected =
            json!({"base": base, "step": step, "proved": base && step, "counterexample": wrong_at});
        assert_has(&Lab::new().last(&format!("guess {formula}")), expected);
    }
}

fn formulas() -> impl Strategy<Value = String> {
    let leaves = ["n", "0", "1", "2", "(1/2)", "(-1)", "2^n", "(n-2)", "(n+1)", "n!", "(n+1)!", "(n-2)!"];
    prop::sample::select(leaves.to_vec()).prop_map(String::from).prop_recursive(2, 6, 2, |inner| {
        (inner.clone(), "[-+*/^]", inner)
            .prop_map(|(left, operator, right)| format!("({left}{operator}{right})"))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(0), ..ProptestConfig::default() })]

    #[test]
    fn the_tower_gets_the_same_verdicts_under_another_name(a in formulas(), b in formulas()) {
        let (mut tower, mut renamed) = (Student::new(0), Student::new(0));
        prop_assert_eq!(&renamed.say("define H(n) = 2H(n-1) + 1, H(1) = 1")["name"], "H");
        for formula in [format!("2^n - 1 + {a} - {a}"), format!("2^n - 1 + {a} - {b}")] {
            let verdict = tower.say(&format!("guess {formula}"));
            prop_assert!(verdict["proved"].is_boolean(), "{verdict}");
            prop_assert_eq!(verdict, renamed.say(&format!("guess {formula}")));
        }
    }
}

#[test]
fn a_formula_outside_the_algebra_is_never_proved() {
    let lab = Lab::new();
    assert_has(&lab.last("guess n^n"), json!({"proved": false, "counterexample": 2}));
    let undecided = lab.last("guess (2^n - 1) * n^n / n^n");
    assert_has(&undecided, json!({"base": true, "step": null, "proved": false, "counterexample": null}));
    assert_error(&lab.error("guess 2^2n"), "syntax", "brackets");
}

#[test]
fn the_temple_takes_585_billion_years() {
    let lab = Lab::new();
    assert_eq!(lab.last("count 64")["moves_needed"], u64::MAX);
    assert_says(&lab.text("count 64"), "585 billion years");
    let digits = lab.run(&["--json", "-c", "count 100"]).out;
    assert_says(&digits, r#""moves_needed":1267650600228229401496703205375}"#);
}

#[test]
fn goto_jumps_to_any_move() {
    let lab = Lab::new();
    assert_has(&lab.last("new 8; goto 216"), json!({"position": "0125 34 67", "moves_made": 216}));
    assert_eq!(lab.last("new 64; goto 2^63")["position"], "- 0-62 63");
}
