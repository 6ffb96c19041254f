//! Slips in typing an answer or in writing a task. None may cost a student a try, or give a wrong key.

use std::collections::BTreeSet;

use serde_json::json;

use crate::support::student::Student;
use crate::support::{Lab, Run, assert_error, assert_has, assert_says};

const LINE: &str = "setup: graph [('A', 'B'), ('B', 'C')]";

#[track_caller]
fn is_right_first_time(task: &str, spellings: &[&str]) {
    for typed in spellings {
        let mut student = Student::doing(&[task]);
        student.say(typed);
        let rows = student.grades(&["own.md"]);
        assert_eq!([&rows[0]["status"], &rows[0]["attempts"]], [&json!("done"), &json!(1)], "{typed}");
    }
}

#[track_caller]
fn costs_no_try(task: &str, typed: &str, cause: &str) {
    let mut student = Student::doing(&[task, "goal: number 1"]);
    assert_error(&student.say(typed)["error"], "syntax", cause);
    student.say("skip");
    assert_eq!(student.grades(&["own.md"])[0]["attempts"], 0);
}

fn checked(lines: &str) -> Run {
    let lab = Lab::new();
    lab.write("a.md", format!("```task\nid: t\n{lines}\nsolution: auto\n```\n"));
    lab.run(&["check", "--strict", "a.md"])
}

#[test]
fn semicolons_may_part_one_answer() {
    is_right_first_time("goal: value [3, 2, 1]", &["answer 3; 2; 1", "3;2;1; show"]);
    is_right_first_time(&format!("{LINE}\ngoal: graph as edges"), &["answer A-B; B-C"]);
    is_right_first_time(&format!("{LINE}\ngoal: graph as adjacency"), &["A: B; B: A, C; C: B"]);
    is_right_first_time(&format!("{LINE}\ngoal: graph as matrix"), &["answer 0 1 0; 1 0 1; 0 1 0"]);
    is_right_first_time(&format!("{LINE}\ngoal: list of bfs A"), &["answer A;B;C"]);
    is_right_first_time("option: x\noption: y\noption: z\ngoal: choices a c", &["answer a; c"]);
}

#[test]
fn a_series_may_be_written_as_in_a_sentence() {
    is_right_first_time("goal: value [3, 2, 1]", &["3, 2 and 1", "answer 3, 2, 1.", "Answer: 3, 2, then 1"]);
    is_right_first_time("goal: value {lute, riff}", &["answer riff and lute"]);
    is_right_first_time("goal: value {(1, 0), (0, 1)}", &["answer (0, 1) or (1, 0)"]);
    is_right_first_time("goal: value ['this and that', 'x']", &["answer this and that, x"]);
}

#[test]
fn brackets_do_not_matter_where_the_goal_says_so() {
    is_right_first_time("goal: value [1, 0, 7] in any brackets", &["(1, 0, 7)", "answer {1, 0, 7}", "107"]);
    is_right_first_time("goal: value {(1, 0), (0, 2)} in any brackets", &["[[0, 2], [1, 0]]"]);
    let mut student = Student::doing(&["goal: value [1, 0, 7] in any brackets"]);
    assert_eq!(student.say("answer {0, 1, 7}")["correct"], false);
}

#[test]
fn an_answer_that_cannot_be_read_costs_no_try() {
    for typed in ["answer line 4, 3 disks", "answer n = 4, 3", "least 4, most 3"] {
        costs_no_try("goal: value (4, 3)", typed, "just the numbers");
    }
    costs_no_try(&format!("{LINE}\ngoal: graph as adjacency"), "A: B", "on one line");
    costs_no_try(&format!("{LINE}\ngoal: graph as matrix"), "answer 0 1 0", "on one line");
    costs_no_try("goal: graph where nodes = 3", "answer A-B-", "a node at each end");
}

#[test]
fn a_made_graph_may_have_arrows_and_lone_nodes() {
    is_right_first_time("goal: graph where nodes == 3 and components = 2", &["answer A--B, C"]);
    let one_way = "goal: graph where distance A B = 1 and distance B A = none\nsolution: answer A->B";
    is_right_first_time(one_way, &["answer B <- A", "answer A->B, B-C"]);
    assert_eq!(Student::doing(&[one_way]).say("answer A<->B")["correct"], false);
}

#[test]
fn a_graph_that_is_worked_out_is_small() {
    let lab = Lab::new();
    let goal = "goal: graph where distance A B = 1 and dfs A B = 3";
    lab.write("a.md", format!("```task\nid: t\nask: ?\n{goal}\nsolution: auto\n```\n"));
    let played = lab.run(&["run", "a.md"]).succeeded().out;
    assert!(played.contains("'D':") && !played.contains("'F':"), "{played}");
}

#[test]
fn no_option_is_picked_even_where_one_reads_none() {
    let task = "option: None\noption: True\ngoal: choices none";
    checked(&format!("ask: ?\n{task}")).succeeded();
    is_right_first_time(task, &["answer -"]);
}

#[test]
fn options_that_depend_on_their_places_keep_them() {
    let orders_met = |options: &str| {
        let mut student = Student::doing(&[&format!("{options}\ngoal: choices a b c\nmastery: yes")]);
        (0..12).map(|_| student.say("answer a")["options"].to_string()).collect::<BTreeSet<_>>()
    };
    assert_eq!(orders_met("option: x\noption: y\noption: Both a and b").len(), 1);
    let orders = orders_met("option: x\noption: y\noption: All of the above");
    assert!(orders.len() == 2 && orders.iter().all(|order| order.ends_with("above\"]")), "{orders:?}");
}

#[test]
fn a_negative_or_fractional_variable_is_one_value() {
    is_right_first_time("vary: n = -3\ngoal: number $n^2", &["9"]);
    is_right_first_time("let: x = 1/3\ngoal: number 1/$x", &["3"]);
}

#[test]
fn check_names_an_authors_slip() {
    checked("ask: ?\ngoal: value list(range(3))").failed_with("Nothing here is run");
    checked("ask: ?\ngoal: graph where nodes = 3, components = 1").failed_with("`and` between them");
    checked("vary: n = 4-9\nask: $n?\ngoal: number $n").failed_with("`4 to 9`");
    assert_says(
        &checked("vary: n = 4 to 9\nask: f($N)?\ngoal: number $n").succeeded().err,
        "a.md:4: `$N` is not",
    );
}

#[test]
fn a_miss_that_has_no_diagnosis_is_worked_out_at_once() {
    let mut student =
        Student::doing(&["vary: n = 10 to 99\ngoal: number $n\nmastery: yes\nworked: Copy it."]);
    assert_says(student.say("answer 1")["worked"].as_str().unwrap(), "Copy it.");
}

#[test]
fn the_node_d_is_not_option_d() {
    let mut student = Student::new(0);
    student.say("learn bfs; task whose-turn");
    assert_error(&student.say("answer D")["error"], "syntax", "D is a node here");
    assert_has(&student.say("answer e"), json!({"task_done": true}));
}

#[test]
fn a_test_says_that_it_leaves_out_the_code_in_the_prose() {
    let lab = Lab::new();
    lab.write(
        "a.md",
        "```python\nf()\n```\n\n```task\nid: t\nask: And f?\ngoal: number 1\nsolution: auto\n```\n",
    );
    assert_says(
        &lab.run(&["handout", "a.md", "--test", "-o", "a.html"]).succeeded().err,
        "leaves out the code",
    );
}

#[test]
fn a_right_letter_is_right_whatever_else_it_looks_like() {
    let nodes = "setup: graph example\noption: B\noption: A\noption: Visit B next\ngoal: choice";
    is_right_first_time(&format!("{nodes} a"), &["answer A", "answer a", "answer B"]);
    is_right_first_time(&format!("{nodes} b"), &["answer B"]);
    is_right_first_time("option: bad\noption: x\noption: y\noption: z\ngoal: order b a d", &["answer bad"]);
}

#[test]
fn only_an_answer_with_parts_goes_on_to_the_next_line() {
    let mut student = Student::doing(&["setup: graph example\ngoal: path A C", "goal: value [1, 2]"]);
    assert_ne!(student.say("answer [A, B,"), json!(null));
    assert_has(&student.say("answer A B C"), json!({"task_done": true}));
    assert_eq!(student.say("answer [1,"), json!(null));
    assert_has(&student.say("2]"), json!({"task_done": true}));
}

#[test]
fn two_prices_are_not_maths() {
    let lab = Lab::new();
    assert_says(&lab.write("a.md", "It costs $5 or 10$.").run(&["run", "a.md"]).out, "$5 or 10$.");
}
