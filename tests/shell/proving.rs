//! `define`, `values`, `guess` and `prove`, and the goals that use them.

use serde_json::{Value, json};

use crate::support::student::Student;
use crate::support::{Lab, assert_error, assert_has, assert_says, fixture};

const TRIANGLE: &str = "define S(n) = S(n-1) + n, S(0) = 0; prove S(n) = n(n+1)/2";
const TRIANGLE_STEP: &str = "answer 0; answer S(k+1) = (k+1)(k+2)/2";
const TRIANGLE_LINES: [&str; 3] = ["= S(k) + (k+1)", "= k(k+1)/2 + (k+1)", "= (k+1)(k+2)/2"];
const SQUARES: &str = "prove 2^n > n^2 for n >= 5; answer 32, 25; answer 2^(k+1) > (k+1)^2";
const TWO_BACK: &str = "define a(n) = 3a(n-1) - 2a(n-2), a(0) = 1";

fn last(commands: &str) -> Value {
    let mut student = Student::new(1);
    let results: Vec<Value> = commands.split("; ").map(|command| student.say(command)).collect();
    assert!(results.iter().all(|result| result["ok"] == true), "{commands}: {results:?}");
    results.last().unwrap().clone()
}

fn exercises() -> Vec<String> {
    let text = String::from_utf8(fixture("exercises.txt")).unwrap().replace("\r\n", "\n");
    text.split("\n\n").skip(1).map(String::from).collect()
}

#[test]
fn thirty_exercises_are_proved_as_a_student_would_write_them() {
    assert_eq!(exercises().len(), 30);
    for exercise in exercises() {
        let (mut student, mut result) = (Student::new(1), Value::Null);
        for line in exercise.lines() {
            result = student.say(line);
            let by = line.split_once("# ").map(|(_, by)| by);
            assert!(result["ok"] == true && result["correct"] != false, "{line}: {result}");
            assert_eq!(result["by"].as_str(), by, "{line}");
        }
        assert_has(&result, json!({"proved": true, "asks": null}));
    }
}

#[test]
fn each_exercise_has_a_model_solution() {
    let task = |(number, exercise): (usize, String)| {
        let setup: String = exercise
            .lines()
            .filter(|line| line.starts_with("define"))
            .map(|line| format!("setup: {line}\n"))
            .collect();
        let claim = exercise.lines().find_map(|line| line.strip_prefix("prove ")).unwrap();
        format!("```task\nid: t{number}\nask: Prove it.\n{setup}goal: proof {claim}\nsolution: auto\n```\n\n")
    };
    let lesson: String = exercises().into_iter().enumerate().map(task).collect();
    Lab::new().write("all.md", lesson).run(&["check", "all.md"]).succeeded();
}

#[test]
fn a_proof_asks_for_each_part_in_turn() {
    let lines = TRIANGLE_LINES.map(|line| format!("answer {line}")).join("; ");
    let results = Lab::new().results(&format!("{TRIANGLE}; {TRIANGLE_STEP}; {lines}"));
    let column = |key: &str| Value::from_iter(results[1..].iter().map(|result| result[key].clone()));
    assert_eq!(column("asks"), json!(["base", "goal", "line", "line", "line", null]));
    assert_eq!(column("by"), json!([null, null, null, "definition", "hypothesis", "algebra"]));
    assert_eq!(column("proved"), json!([false, false, false, false, false, true]));

    let text = Lab::new().text(&format!("{TRIANGLE}; {TRIANGLE_STEP}; {lines}"));
    assert_says(
        &text,
        "Base case For n = 0, both sides are 0. Hypothesis Take any k >= 0, and suppose that S(k) = k(k+1)/2.",
    );
    assert_says(&text, "= (k+1)(k+2)/2 by algebra Conclusion The claim holds for n = 0,");
}

#[test]
fn the_classic_slips_are_named() {
    let step = format!("{TRIANGLE}; {TRIANGLE_STEP}");
    for (commands, mistake, says) in [
        (format!("{step}; = (k+1)(k+2)/2"), "assumes the goal", "what you have to show"),
        (format!("{SQUARES}; 2^(k+1) > (k+1)^2"), "assumes the goal", "what you have to show"),
        (
            "prove 7 divides 8^n - 1; 7; 7 divides 8^(k+1) - 1; = 7m".into(),
            "assumes the goal",
            "is 63, but `7m` is 7",
        ),
        (format!("{step}; = k(k+1)/2 + (k+1)"), "two steps at once", "a line of its own"),
        (format!("{step}; = S(k) + k"), "wrong term added", "At k = 0, `S(k+1)` is 1, but `S(k) + k` is 0."),
        (format!("{step}; = S(k) + k + 1; = k(k+1)/2 + k"), "false line", "At k = 0"),
        (format!("{step}; 5(k+7) = 5k + 35"), "chain broken", "has reached `S(k+1)`"),
        (format!("{TRIANGLE}; 0; assume S(k) = k^2"), "wrong hypothesis", "with k in place of every n"),
        (format!("{TRIANGLE}; 0; assume S(k+1) = (k+1)(k+2)/2"), "assumes the goal", "what you have to show"),
        ("prove 3^n > n^2 for n >= 2; 3^2 = 6 > 4".into(), "base worked out wrongly", "says that 9 = 6"),
        (
            "prove 4^n ≡ 1 (mod 3); 4; 4^(k+1) = 4*4^k; ≡ 2".into(),
            "false line",
            "do not differ by a multiple of 3",
        ),
        (format!("{step}; > S(k)"), "wrong relation", "begins with `=`"),
        (format!("{step}; = S(k+1)*(k-3)/(k-3)"), "no value", "At k = 3"),
        (format!("{step}; = S(k-1) + 2k + 1"), "too few bases", "there is no `S(k - 1)`"),
        (format!("{TRIANGLE}; 0; S(k+1) = k(k+1)/2 + 1"), "k + 1 put in wrongly", "Adding 1 to the whole"),
        (format!("{TRIANGLE}; 0; S(k+1) = (k+1)(k+1)/2"), "k + 1 put in wrongly", "At k = 0"),
        (format!("{TRIANGLE}; 0; S(k) = k(k+1)/2"), "hypothesis for goal", "the claim at k"),
        (format!("{TRIANGLE}; 1"), "base worked out wrongly", "`0(0+1)/2`"),
        (format!("{TRIANGLE}; S(k+1) = (k+1)(k+2)/2"), "no base", "comes first"),
        (format!("{TRIANGLE} + 1; 0"), "false base", "Its step is sound"),
        ("prove 2^n > n^2 for n >= 3; 8, 9".into(), "false base", "`for n >= 5`"),
        ("prove 2^n > n; 1, 2".into(), "sides swapped", "left side first"),
        (format!("{SQUARES}; = 2*2^k; = 2k^2"), "wrong relation", "Did you mean `>`?"),
        ("prove 2^n > n; 2".into(), "one side only", "Give both"),
        (
            format!("{TWO_BACK}, a(1) = 2; prove a(n) = 2^n; 1; a(k+1) = 2^(k+1)"),
            "too few bases",
            "needs 2 bases",
        ),
        (
            format!("{TWO_BACK}, a(1) = 3; prove a(n) = 2^n; 1; 2"),
            "false base",
            "One base would have missed that",
        ),
        (format!("{SQUARES}; = 2*2^k; < 2k^2"), "inequality turned round", "every line must go that way"),
        (format!("{SQUARES}; = 2*2^k > 2k^2; > 3k^2"), "inequality turned round", "is 50, but `3k^2` is 75"),
        ("prove 2^n > n; 2, 1; 2^(k+1) < k + 1".into(), "inequality turned round", "has `>`"),
        (format!("{SQUARES}; = 2*2^k >= 2k^2; >= (k+1)^2"), "not strict", "only `>=`"),
    ] {
        let result = last(&commands);
        assert_has(&result, json!({"correct": false, "proved": false, "mistake": mistake}));
        assert_says(result["feedback"].as_str().unwrap(), says);
    }
}

#[test]
fn labels_and_reasons_may_be_written_too() {
    for base in ["S(0) = 0", "S(0)=0=0*1/2", "LHS = 0, RHS = 0"] {
        assert_has(&last(&format!("{TRIANGLE}; {base}")), json!({"correct": true}));
    }
    assert_has(&last(&format!("{TRIANGLE}; S(0) = 1")), json!({"correct": false}));
    let reasoned = format!("{SQUARES}; = 2*2^k > 2k^2, by the hypothesis; > (k+1)^2 since k > 4");
    assert_has(&last(&reasoned), json!({"proved": true}));
}

#[test]
fn a_proof_of_divisibility_says_why_each_part_is_a_multiple() {
    for (proof, says) in [
        (
            "7 divides 8^n - 1; 7; 7 divides 8^(k+1) - 1; = 8(8^k - 1) + 7",
            "by the hypothesis, and 7 is 7 times 1.",
        ),
        ("7 divides 8^n - 1; 7; 7 divides 8^(k+1) - 1; = 56m + 7", "56m + 7 is 7 times a whole number"),
        ("n^2 + n is even; 2; (k+1)^2 + k + 1 is even; = k^2 + k + 2k + 2", "2k + 2 is 2 times (k+1)"),
        ("6 divides n^3 - n; 0; 6 | (k+1)^3 - (k+1); = k^3 - k + 3k(k+1)", "repeating remainders"),
    ] {
        assert_says(&Lab::new().text(&format!("prove {proof}")), says);
    }
}

#[test]
fn what_is_out_of_reach_is_undecided() {
    for commands in [
        "prove n! <= n^n; 1; (k+1)! <= (k+1)^(k+1); = (k+1)k!; <= (k+1)k^k",
        "define H(n) = sum of 1/k for k = 1 to n; prove H(2^n) >= 1 + n/2; 3/2; H(2^(k+1)) >= 1 + (k+1)/2; >= H(2^k) + 1/2",
        // The goal as typed has a value at k = 4, where the claim has none.
        "prove 1/(1/(n-5)) = n - 5; -4; 1*(k-4)/1 = k - 4; = k - 4",
        // It has no value at k = 1000, which is past all the cases that are tried.
        "prove 2n = n + n; 2; 2(k+1) = (k+1) + (k+1); = (2k+2)(k-1000)/(k-1000)",
        "define a(n) = a(n-1) + 0/(n-900), a(0) = 1; prove a(n) = 1; 1; a(k+1) = 1; = a(k)",
    ] {
        assert_has(&last(commands), json!({"correct": false, "undecided": true, "proved": false}));
    }
}

#[test]
fn undo_takes_back_a_line_or_else_a_later_move() {
    let two_lines = format!("{SQUARES}; = 2*2^k; > k^2");
    assert_has(&last(&format!("{two_lines}; undo")), json!({"lines": ["= 2*2^k"], "asks": "line"}));
    assert_has(&last(&format!("{two_lines}; undo 3")), json!({"lines": [], "asks": "goal"}));
    assert_has(&last(&format!("{two_lines}; move 0 1; undo")), json!({"moves_made": 0}));
    assert_has(&last(&format!("move 0 1; {two_lines}; stop; undo")), json!({"moves_made": 0}));
    assert_error(&Lab::new().error(&format!("{SQUARES}; undo 3")), "state", "that much to take back");
}

#[test]
fn values_are_exact() {
    for (definition, values) in [
        ("hanoi", json!([1, 3, 7])),
        ("T(n) = 3*T(n-1) + 2, T(0) = 1", json!([1, 5, 17])),
        ("S(n) = sum of k^2 for k = 1 to n", json!([1, 5, 14])),
        ("a(n+1) = -a(n)/2 with a(1) = -2", json!([-2, 1, "-1/2"])),
        ("fib(0) = 0, fib(1) = 1,000 and fib(n) = fib(n-1) + fib(n-2)", json!([0, 1000, 1000])),
    ] {
        assert_eq!(last(&format!("define {definition}; values 3"))["values"], values, "{definition}");
    }
    Lab::new().last("define a(n) = a(n-1) - 3; a(0) = 1; values 2; expect values = [1, -2]");
}

#[test]
fn guess_is_for_the_current_sequence() {
    for (commands, base, step, counterexample) in [
        (
            "define S(n) = sum of k^2 for k = 1 to n; guess n(n+1)(2n+1)/6".into(),
            json!(true),
            json!(true),
            json!(null),
        ),
        (
            "define S(n) = sum of k for k = 1 to n; guess n(n+1)/2 + 1".into(),
            json!(false),
            json!(true),
            json!(1),
        ),
        (
            "define S(n) = sum of k*k! for k = 1 to n; guess S(n) = (n+1)! - 1".into(),
            json!(true),
            json!(true),
            json!(null),
        ),
        (format!("{TWO_BACK}, a(1) = 3; guess 2^n"), json!(false), json!(true), json!(1)),
        (format!("{TWO_BACK}, a(1) = 2; guess 1 + n(n+1)/2"), json!(true), json!(false), json!(3)),
        (format!("{TWO_BACK}, a(1) = 2; guess 2^n (n-300)/(n-300)"), json!(true), json!(null), json!(null)),
        (format!("{TWO_BACK}, a(1) = 2; define hanoi; guess 2^n - 1"), json!(true), json!(true), json!(null)),
    ] {
        let proved = base == true && step == true;
        assert_has(
            &last(&commands),
            json!({"base": base, "step": step, "counterexample": counterexample, "proved": proved}),
        );
    }
}

#[test]
fn bad_input_is_explained_and_changes_nothing() {
    for (command, kind, says) in [
        ("define a(n) = a(n-1) + a(n-2), a(0) = 1", "syntax", "needs 2 first values"),
        ("define a(n) = a(n) + 1, a(0) = 1", "syntax", "only earlier terms"),
        ("define a(n) = a(n/2) + 1, a(1) = 1", "syntax", "only earlier terms"),
        ("define a(n) = b(n-1), a(0) = 1", "syntax", "cannot come here"),
        ("define a(n) = a(n-1), a(0) = 1, a(0) = 2", "syntax", "given twice"),
        ("define S(n) = 1 + 2 + 4 + ... + n", "syntax", "do not fit"),
        ("define S(n) = sum of n*k for k = 1 to n", "syntax", "You may use k"),
        ("define a(n) = a(n-9), a(0) = 1", "limit", "looks back"),
        ("values 1000000", "limit", "terms"),
        ("prove sum of k for k = 1 to n = n(n+1)/2", "syntax", "needs a name"),
        ("prove 1 + 2 + ... = n", "syntax", "cannot come here"),
        ("prove 2^n > n for all odd n", "syntax", "for n >= 5"),
        ("prove 4^n ≡ 1", "syntax", "needs its modulus"),
        ("prove 4^n ≡ 1 (mod 0)", "syntax", "After `mod`"),
        ("answer log k = log k", "syntax", "cannot come here"),
        ("answer so then", "syntax", "no line of mathematics"),
        ("prove n divides n!", "syntax", "fixed whole number"),
        ("prove 0 divides n", "syntax", "fixed whole number"),
        ("prove 2^n", "syntax", "two sides"),
        ("prove 2^n > n for n <= 5", "syntax", "for n >= 5"),
        ("prove 2^n > k", "syntax", "cannot come here"),
        ("answer = 2^x", "syntax", "cannot come here"),
        ("answer =", "syntax", "missing"),
    ] {
        let results = Lab::new().results(&format!("{SQUARES}; values 2; prove; {command}; values 2; prove"));
        assert_error(&results[5]["error"], kind, says);
        assert_eq!(results[3..5], results[6..], "{command}");
    }
    assert_error(
        &Lab::new().error("define a(n) = a(n-1)/(n-3), a(0) = 1; values"),
        "state",
        "a(3) has no value",
    );
    assert_error(&Lab::new().error("define a(n) = a(n-1)^2, a(0) = 2; values 40"), "limit", "binary digits");
}

#[test]
fn a_costly_line_is_given_up() {
    let costly = "(S(k)+S(k+1)+k!+2^k+3^k+k+1)^100";
    assert_has(
        &last(&format!("{TRIANGLE}; {TRIANGLE_STEP}; = S(k+1) + {costly} - {costly}")),
        json!({"undecided": true}),
    );
}

#[test]
fn sequences_built_on_each_other_are_bounded_in_depth_and_work() {
    let ones = "+1".repeat(300);
    let deep = format!("define A(n) = n{ones}; define B(n) = A(n){ones}");
    assert_error(&Lab::new().error(&deep), "limit", "operations");
    let nested = format!("define A(n) = n; define B(n) = {}n{}", "A(".repeat(30), ")".repeat(30));
    assert_has(&last(&format!("{nested}; prove B(10000) > 0")), json!({"in_reach": false}));
}

#[test]
fn a_proof_task_keeps_its_place_and_is_graded() {
    let mut student =
        Student::doing(&["setup: define S(n) = S(n-1) + n, S(0) = 0\ngoal: proof S(n) = n(n+1)/2"]);
    student.say(&format!("{TRIANGLE_STEP}; = S(k) + k; {}; = S(k) + 1 + k; undo", TRIANGLE_LINES[0]));
    student.come_back();
    student.say("learn own.md");
    assert_has(&student.say(TRIANGLE_LINES[1]), json!({"by": "hypothesis", "task_done": false}));
    student.reload();
    assert_has(&student.say(TRIANGLE_LINES[2]), json!({"proved": true, "task_done": true}));
    assert_has(&student.grades(&["own.md"])[0], json!({"status": "done", "attempts": 2}));
}

#[test]
fn a_proof_of_another_claim_does_not_do_the_task() {
    let mut student =
        Student::doing(&["setup: define S(n) = S(n-1) + n, S(0) = 0\ngoal: proof S(n) = n(n+1)/2"]);
    let own =
        "define S(n) = n(n+1)/2; prove S(n) = n(n+1)/2 for n >= 1; 1; S(k+1) = (k+1)(k+2)/2; = (k+1)(k+2)/2";
    assert_has(&student.say(own), json!({"proved": true}));
    assert_eq!(student.statuses(), ["open"]);
    student.say("retry");
    assert_has(&student.say("0"), json!({"correct": true, "asks": "goal"}));
}

#[test]
fn any_counterexample_will_do() {
    for found in ["15", "n = 40"] {
        let mut student = Student::doing(&["goal: counterexample 100n^2 > 2^n"]);
        for (wrong, says) in
            [("14", "19600 > 16384, which is true"), ("0", "from 1 on"), ("15.5", "whole numbers")]
        {
            assert_says(student.say(wrong)["feedback"].as_str().unwrap(), says);
        }
        assert_error(&student.say("prove 100n^2 > 2^n")["error"], "locked", "looks for a counterexample");
        assert_has(&student.say(found), json!({"correct": true, "task_done": true}));
    }
}

#[test]
fn a_handouts_key_has_the_proof_laid_out() {
    let lab = Lab::new();
    lab.run(&["handout", "proving", "--answers", "-o", "key.html"]).succeeded();
    lab.run(&["handout", "proving", "--test", "-o", "test.html"]).succeeded();
    assert!(lab.read("key.html").contains("<mfrac>") && lab.read("key.html").contains("by the hypothesis"));
    assert!(
        lab.read("test.html").contains("<mfrac>") && !lab.read("test.html").contains("by the hypothesis")
    );
}

#[test]
fn a_negative_coefficient_has_no_brackets_of_its_own() {
    assert_says(&Lab::new().text("define S(n) = sum of 34 - 4k for k = 1 to n"), "S(n-1) + (-4n+34)");
}
