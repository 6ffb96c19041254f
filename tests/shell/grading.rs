//! Hand-ins, and their replay by `grade`.

use serde_json::{Value, json};

use crate::support::{Lab, Run, assert_error, assert_has, assert_says};

fn hand_in(lab: &Lab, name: &str, file: &str, typed: &str) {
    lab.pipe(&["learn", "sample.md", "--json", "--student", name], typed).succeeded();
    lab.run(&["handin", "--name", name, "-o", file]).succeeded();
}

fn grade(lab: &Lab, files: &[&str]) -> Run {
    lab.run(&[&["grade", "--lesson", "sample.md"], files].concat())
}

#[test]
fn a_class_of_50_is_graded_around_one_damaged_file() {
    let lab = Lab::with_sample_lesson();
    let habits = [
        ("0 1; 0 2; 1 2", "done,1,0"),
        ("hint; 0 2; 2 1; 0 2; 1 2; retry; hint; 0 1; 0 2; 1 2", "done,2,2"),
        ("skip", "skipped,0,0"),
        ("0 2; 2 1; 0 2; 1 2", "open,1,0"),
    ];
    let files: Vec<String> = (0..50).map(|number| format!("{number}.json")).collect();
    for (number, file) in files.iter().enumerate() {
        hand_in(&lab, &format!("Student {number}"), file, habits[number % 4].0);
    }
    lab.write("17.json", &lab.read("17.json")[..100]);

    let run = grade(&lab, &files.iter().map(String::as_str).collect::<Vec<_>>()).failed_with("17.json");
    assert_eq!(run.out.lines().next(), Some("student,lesson,task,status,attempts,hints"));
    assert_eq!(run.out.lines().count(), 1 + 49 * 12);
    let row = |number: usize| format!("Student {number},sample,two-disks,{}", habits[number % 4].1);
    let expected: Vec<String> = (0..50).filter(|&number| number != 17).map(row).collect();
    assert_eq!(run.out.lines().filter(|line| line.contains("two-disks")).collect::<Vec<_>>(), expected);
    assert_says(&run.err, "Most missed tasks: sample/choice: not done by 49 of 49 students");
}

/// No shell there expands it.
#[cfg(windows)]
#[test]
fn a_star_stands_for_every_hand_in_on_windows() {
    let lab = Lab::with_sample_lesson();
    for name in ["ann", "ben"] {
        hand_in(&lab, name, &format!("{name}.json"), "0 1; 0 2; 1 2");
    }
    assert_eq!(grade(&lab, &["*.json"]).succeeded().out.matches("two-disks,done").count(), 2);
}

#[test]
fn editing_a_hand_in_earns_nothing() {
    let lab = Lab::with_sample_lesson();
    hand_in(&lab, "one", "one.json", "0 2; 2 1; 0 2; 1 2\ntask count\nanswer 30\n");
    let honest = lab.read("one.json");
    let edits = [
        honest.replace(r#""correct":false"#, r#""correct":true"#),
        honest.replace(r#""moves_made":"4""#, r#""moves_made":"3""#),
        honest
            .replace(
                r#"{"move":[0,2]},{"move":[2,1]},{"move":[0,2]},{"move":[1,2]}"#,
                r#"{"solver":{"target":"- - 01","moves":"3"}}"#,
            )
            .replace(r#""moves_made":"4""#, r#""moves_made":"3""#),
    ];
    for edited in edits {
        assert_ne!(edited, honest);
        let run = grade(lab.write("one.json", edited), &["one.json"]).succeeded();
        assert!(!run.out.contains("done"), "{}", run.out);
    }
}

#[test]
fn replay_runs_no_command_that_a_hand_in_holds() {
    let lab = Lab::with_sample_lesson();
    hand_in(&lab, "one", "one.json", "task quiz\nanswer B\n");
    let mut file: Value = serde_json::from_str(&lab.read("one.json")).unwrap();
    file["lessons"]["sample"]["quiz"]["attempts"][0]["evidence"]["quiz"] = json!(["A; save stolen.json"]);
    file["lessons"]["other.md"] = file["lessons"]["sample"].clone();
    lab.write("one.json", file.to_string()).write("other.md", lab.read("sample.md"));
    let run = grade(&lab, &["one.json", "--allow-write"]).succeeded();
    assert!(!lab.path("stolen.json").exists() && !run.out.contains("other"));
    assert_says(&run.err, "one.json: Work such as other.md/quiz was not graded");
}

#[test]
fn replay_is_bounded() {
    let lab = Lab::with_sample_lesson();
    let attempt = json!({"seed": 0, "correct": false, "evidence": {"formula": "(n + 1)^100"}});
    let work =
        json!({"attempts": vec![attempt; 10_000], "unlogged_attempts": 0, "hints": 0, "skipped": false});
    let file = json!({"kind": "hanoi-handin", "format": 1, "student": "one", "lessons": {"sample": {"formula": work}}});
    grade(lab.write("one.json", file.to_string()), &["one.json"]).failed_with("operations to replay");
}

#[test]
fn a_name_that_looks_like_a_formula_stays_text() {
    let lab = Lab::with_sample_lesson();
    hand_in(&lab, "=SUM(1,2)", "one.json", "skip");
    assert_says(&grade(&lab, &["one.json"]).succeeded().out, "\"'=SUM(1,2)\",sample,two-disks,skipped");
}

#[test]
fn handing_in_again_from_a_wiped_machine_loses_nothing() {
    let lab = Lab::with_sample_lesson();
    hand_in(&lab, "one", "one.json", "0 1; 0 2; 1 2");
    std::fs::remove_dir_all(lab.path("home")).unwrap();
    hand_in(&lab, "one", "one.json", "skip; 0 1");
    assert_says(
        &grade(&lab, &["one.json"]).out,
        "one,sample,two-disks,done,1,0 one,sample,position,done,1,0",
    );
}

#[test]
fn unnamed_work_on_a_shared_login_is_pointed_out() {
    let lab = Lab::with_sample_lesson();
    hand_in(&lab, "one", "one.json", "skip");
    lab.learn("skip");
    assert_says(&lab.run(&["handin", "--name", "two", "-o", "two.json"]).succeeded().err, "under no name");
}

#[test]
fn built_in_lessons_need_no_lesson_file() {
    let lab = Lab::new();
    lab.pipe(&["learn", "game"], "0 1\n0 2\n1 2\n").succeeded();
    lab.run(&["handin", "--name", "one", "-o", "one.json"]).succeeded();
    assert_says(&lab.run(&["grade", "one.json"]).succeeded().out, "one,game,two,done,1,0");
}

#[test]
fn a_hand_in_is_restored_on_another_machine_and_merged_with_the_work_there() {
    let (school, home) = (Lab::with_sample_lesson(), Lab::with_sample_lesson());
    school.learn("0 1; 0 2; 1 2");
    school.run(&["handin", "--name", "Ann", "-o", "ann.json"]).succeeded();
    home.write("ann.json", school.read("ann.json")).learn("task number\nanswer 3");

    let restore = || home.run(&["restore", "ann.json", "--json"]).succeeded().lines().remove(0);
    assert_has(&restore(), json!({"student": "Ann", "restored": 1, "done": 2}));
    assert_has(&restore(), json!({"restored": 0, "done": 2}));
    assert_eq!(home.learn("tasks")[0]["tasks"][0]["status"], "done");

    let before = home.read("home/progress.json");
    home.run(&["restore", "sample.md"]).failed_with("not a hand-in");
    assert_eq!(home.read("home/progress.json"), before);
}

/// With these attempts at one task, each of which claims to be right.
fn forged(lesson: &str, task: &str, evidence: Value, copies: usize) -> String {
    let attempts = vec![json!({"seed": 0, "correct": true, "evidence": evidence}); copies];
    let work = json!({"attempts": attempts, "unlogged_attempts": 0, "hints": 0, "skipped": false});
    json!({"kind": "hanoi-handin", "format": 1, "student": "Slow", "lessons": {lesson: {task: work}}})
        .to_string()
}

#[test]
fn algebra_and_recursions_are_charged_their_real_work() {
    const WASTEFUL_BODY: &str =
        "helper(m-1, a, b), move(a, c), helper(m-1, b, a), move(c, b), helper(m-1, a, b)";
    let lab = Lab::with_sample_lesson();
    lab.write("sample.md", lab.read("sample.md").replace("goal: recursion", "goal: recursion taking 7"));
    hand_in(&lab, "Ann", "ann.json", "0 1; 0 2; 1 2");
    let factorials = format!("2^n-1{}", "+0*(n+14000)!".repeat(20));
    for (task, evidence, copies) in [
        ("formula", json!({"formula": factorials}), 5),
        ("number", json!({"number": "7".repeat(50_000)}), 101),
        ("recursion", json!({"recursion": WASTEFUL_BODY}), 400),
    ] {
        lab.write("slow.json", forged("sample", task, evidence, copies));
        let run = grade(&lab, &["slow.json", "ann.json"]).failed_with("operations to replay");
        assert_says(&run.out, "Ann,sample,two-disks,done");
    }
    assert_eq!(lab.last("guess 2^n-1+0*(n+14000)!")["proved"], false);
    assert_error(
        &lab.error(&format!("count {}1", "0*14000!+".repeat(100))),
        "limit",
        "operations of arithmetic",
    );
}

#[test]
fn idle_moves_neither_fill_the_progress_nor_lose_the_task() {
    let lab = Lab::with_sample_lesson();
    let idling = "for n in 1 to 4000: 0 2; 2 0\n";
    let typed = format!("{idling}0 1; 0 2; 1 2\ntask position\n{idling}0 1\ntask number\nanswer 3");
    hand_in(&lab, "Ann", "ann.json", &typed);
    assert!(lab.read("ann.json").len() < 1_000);
    let grades = grade(&lab, &["ann.json"]).succeeded().out;
    for row in ["two-disks,open,1,0", "position,done,1,0", "number,done,1,0"] {
        assert_says(&grades, row);
    }
}

#[test]
fn a_name_with_a_semicolon_is_one_cell() {
    let lab = Lab::with_sample_lesson();
    hand_in(&lab, "Ann;=1+1", "ann.json", "0 1; 0 2; 1 2");
    assert_says(&grade(&lab, &["ann.json"]).out, "\n\"Ann;=1+1\",sample,two-disks,done,1,0\n");
}

#[test]
fn handing_in_from_an_older_machine_keeps_the_right_answer() {
    let (older, newer) = (Lab::with_sample_lesson(), Lab::with_sample_lesson());
    hand_in(&newer, "Ann", "ann.json", "task number\nanswer 3");
    older.write("ann.json", newer.read("ann.json"));
    hand_in(&older, "Ann", "ann.json", "task number\nanswer 1\nanswer 2");
    assert_says(&grade(&older, &["ann.json"]).out, "number,done,3,0");
}
