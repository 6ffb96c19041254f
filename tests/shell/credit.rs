//! Work counts for the question that it answered, and only if it is the student's own.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::class::edited;
use crate::support::python::needs_python;
use crate::support::student::Student;
use crate::support::{Lab, assert_has, assert_says};

fn task(lines: &str) -> String {
    format!("```task\nid: q\n{lines}\nsolution: auto\n```\n")
}

impl Lab {
    fn take(&self, lesson: &str, typed: &str) -> String {
        self.pipe(&["learn", lesson], format!("{typed}\n")).out
    }

    fn hand_in(&self) -> String {
        self.run(&["handin", "--name", "Ann", "-o", "ann.json"]).succeeded().out
    }

    fn graded(&self, lesson: &str) -> Value {
        self.run(&["--json", "grade", "--lesson", lesson, "ann.json"]).lines().remove(0)
    }
}

#[test]
fn last_weeks_essay_is_kept_as_that_and_this_weeks_is_asked() {
    let lab = Lab::new();
    lab.write("w1/hw.md", task("ask: Why recurse?\ngoal: text"));
    lab.write("w2/hw.md", task("ask: Why use a queue?\ngoal: text"));
    lab.take("w1/hw.md", "answer It is shorter.");
    let text = lab.take("w2/hw.md", "versions");
    assert_says(
        &text,
        "Why use a queue? Your earlier answer is kept, but it was to another wording: Why recurse?",
    );
    assert_says(&text, "in answer to another wording: Why recurse?) It is shorter.");

    lab.hand_in();
    let book = lab.graded("w2/hw.md");
    assert_has(&book["rows"][0], json!({"status": "open", "attempts": 0}));
    let kept = json!([{"student": "Ann", "text": "It is shorter.", "wording": "Why recurse?"}]);
    assert_has(&book["tasks"][0], json!({"written": [], "written_to_other_wordings": kept}));
    assert_says(book["warnings"][0].as_str().unwrap(), "hw/q was answered only when it had another wording");

    lab.take("w2/hw.md", "answer Oldest first.");
    assert_says(&lab.hand_in(), "1 written");
    let elsewhere = Lab::new();
    elsewhere.write("ann.json", lab.read("ann.json")).run(&["restore", "ann.json"]).succeeded();
    assert_says(&elsewhere.run(&["restore", "ann.json"]).out, "here already");
    elsewhere.run(&["handin", "--name", "Ann", "-o", "again.json"]).succeeded();
    lab.write("ann.json", elsewhere.read("again.json"));
    for (lesson, words) in [("w1/hw.md", "It is shorter."), ("w2/hw.md", "Oldest first.")] {
        assert_eq!(lab.graded(lesson)["tasks"][0]["written"], json!([{"student": "Ann", "text": words}]));
    }
}

#[test]
fn a_judged_answer_counts_after_a_correction_and_not_for_another_question() {
    let choice = |ask: &str| format!("ask: {ask}\noption: True\noption: False\ngoal: choice a");
    let board = |moves: u8| format!("ask: Solve it in {moves}.\nsetup: new 1\ngoal: solved in {moves}");
    let count = |ask: &str, disks: u8| format!("ask: {ask}\ngoal: number of count {disks}");
    for (before, typed, after, row) in [
        (choice("BFS usess a queue."), "a", choice("BFS uses a queue."), ("done", 1, 1)),
        (choice("BFS uses a queue."), "a", choice("DFS uses a stack."), ("open", 0, 0)),
        (count("Moves for 3?", 3), "7", count("Count what three disks take.", 3), ("done", 1, 1)),
        (count("Moves for 3?", 3), "7", count("Moves for 4?", 4), ("open", 0, 0)),
        (count("Moves for 3?", 3), "7", count("Moves for 3?", 4), ("open", 1, 1)),
        (board(1), "0 2", board(2), ("done", 1, 1)),
    ] {
        let lab = Lab::new();
        lab.write("hw.md", task(&format!("{before}\nhint: Think."))).take("hw.md", &format!("hint\n{typed}"));
        lab.write("hw.md", task(&after)).hand_in();
        let (status, attempts, hints) = row;
        assert_has(
            &lab.graded("hw.md")["rows"][0],
            json!({"status": status, "attempts": attempts, "hints": hints}),
        );
        assert_eq!(lab.take("hw.md", "").contains("Task 1 of 1"), status == "open", "{after}");
    }
}

#[test]
fn another_lessons_code_does_not_hide_a_starter() {
    needs_python!();
    let lab = Lab::new();
    for week in [1, 2] {
        let lines = format!("ask: Week {week}.\ngoal: function f\ncase: f(1) -> {week}");
        lab.write(
            &format!("{week}/hw.md"),
            task(&lines) + &format!("```python starter\ndef f(week{week}): ...\n```\n"),
        );
    }
    lab.take("1/hw.md", "def f(n): return 1\nsubmit");
    let results = lab
        .pipe(&["--json", "--allow-python", "learn", "2/hw.md"], "call f.__code__.co_varnames\nversions\n")
        .lines();
    assert_eq!(results[0]["value"], "('week2',)");
    assert_says(results[1]["versions"][0]["text"].as_str().unwrap(), "def f(n): return 1");
    lab.take("2/hw.md", "def f(n): return 2");
    assert_says(&lab.take("2/hw.md", "submit"), "Correct!");
}

#[test]
fn a_recorded_lesson_has_an_id_of_its_own() {
    let id = || {
        let lab = Lab::new();
        lab.text("show; record hw.md");
        lab.read("hw.md").lines().nth(1).unwrap().to_string()
    };
    let (one, other) = (id(), id());
    assert!(one.starts_with("id: hw-") && one != other, "{one} {other}");
}

#[test]
fn work_under_the_name_that_a_link_once_gave_still_counts() {
    let (lab, lesson) = (Lab::new(), task("ask: Seven?\ngoal: number 7"));
    lab.write("Week 1 _Year 10_.md", &lesson).write("Week 1 (Year 10).md", &lesson);
    lab.take("Week 1 _Year 10_.md", "7");
    lab.hand_in();
    assert_has(&lab.graded("Week 1 (Year 10).md"), json!({"warnings": []}));
    assert_eq!(lab.graded("Week 1 (Year 10).md")["students"][0]["done"], 1);
    assert_says(&lab.take("Week 1 (Year 10).md", ""), "1 of 1");
}

const DOUBLE: &str = "ask: Write f.\ngoal: function f\ncase: f(1) -> 2\ncase: f(2) -> 4";

#[test]
fn a_record_says_nothing_of_changed_cases_until_the_code_is_run_again() {
    needs_python!();
    let lab = Lab::new();
    lab.write("hw.md", task(DOUBLE)).take("hw.md", "def f(n): return 2 * n\nsubmit");
    lab.hand_in();
    for (case, when_run) in [("f(5) -> 4", "open"), ("f(2.0) -> 4", "done")] {
        lab.write("hw.md", task(&DOUBLE.replace("f(2) -> 4", case)));
        assert_eq!(lab.graded("hw.md")["rows"][0]["status"], "open");
        let run = lab.run(&["--json", "--allow-python", "grade", "--lesson", "hw.md", "ann.json"]);
        assert_eq!(run.lines()[0]["rows"][0]["status"], when_run);
    }
    assert_says(&lab.take("hw.md", "submit"), "Correct!");
}

#[test]
fn a_record_that_contradicts_itself_is_not_credited() {
    needs_python!();
    let lab = Lab::new();
    let code = "def f(n):\n    for _ in 'a': n *= 2\n    return n\n\nsubmit";
    lab.write("hw.md", task(DOUBLE)).take("hw.md", code);
    lab.hand_in();
    let honest = lab.read("ann.json");
    assert_eq!(lab.graded("hw.md")["rows"][0]["status"], "done");
    for (place, value) in [
        ("/correct", json!(false)),
        ("/evidence/code/mistake", json!("no base case")),
        ("/evidence/code/advice", json!("Add a base case.")),
        ("/evidence/code/source", json!("x = 1\ny = 2\nz = 3")),
        ("/evidence/code/trials/1/call", json!("f(3)")),
        ("/evidence/code/trials", json!([{"value": "2"}, {"value": "4"}, {"value": "0"}])),
        ("/evidence/code/habits/has_loop", json!(false)),
        ("/evidence/code/habits/recurses", json!(true)),
        ("/evidence/code/habits/spans", json!([[1, 9]])),
    ] {
        let edit =
            |all: &mut Value| *all["lessons"]["hw"]["q"]["attempts"][0].pointer_mut(place).unwrap() = value;
        lab.write("ann.json", edited(&honest, edit));
        assert_eq!(lab.graded("hw.md")["rows"][0]["status"], "open", "{place}");
    }
}

const FEW: &str = "vary: n = 11 to 15\nask: Say $n.\ngoal: number $n\nmastery: yes";

fn number_in(ask: &str) -> String {
    ask.matches(char::is_numeric).collect()
}

#[test]
fn an_instance_that_was_worked_out_never_comes_round_again() {
    for (typed, key) in [("hint", "hint"), ("answer 0", "worked")] {
        let (mut student, mut shown) = (Student::doing(&[FEW]), BTreeSet::new());
        for _ in 0..30 {
            let number = number_in(&student.ask());
            assert!(!shown.contains(&number), "{number} after {typed}");
            let result = student.say(typed);
            shown.extend(result[key].as_str().filter(|working| working.contains(&number)).map(|_| number));
        }
        assert_eq!(shown.len(), 3);
        assert_says(student.say("hint")["hint"].as_str().unwrap(), "An earlier one was: Say");
        while student.statuses() != ["done"] {
            let number = number_in(&student.ask());
            assert!(!shown.contains(&number) && student.say(&number)["correct"] == true);
        }
    }
}

#[test]
fn nor_does_it_after_practice_or_an_edit() {
    let mut student = Student::doing(&[FEW]);
    student.say("leave; practice own.md");
    let shown: BTreeSet<String> =
        (0..20).map(|_| number_in(student.say("hint")["hint"].as_str().unwrap())[..2].into()).collect();
    let edited =
        String::from_utf8(student.file("own.md")).unwrap().replace("mastery:", "allow: count\nmastery:");
    student.write("own.md", edited.as_bytes());
    student.say("leave; learn own.md");
    assert!(shown.len() == 3 && !shown.contains(&number_in(&student.ask())), "{shown:?}");
}

#[test]
fn nor_does_it_by_going_back_to_a_seed() {
    let lab = Lab::new();
    lab.write("hw.md", task(FEW));
    let with_seed = |seed: u32, typed: &str| {
        lab.pipe(&["--json", "--seed", &seed.to_string(), "learn", "hw.md"], typed).lines().remove(0)["ask"]
            .clone()
    };
    let shown = with_seed(1, "task\nhint\n");
    with_seed(2, "task\nanswer 0\n");
    for seed in 1..10 {
        assert_ne!(with_seed(seed, "task\n"), shown);
    }
}

#[test]
fn nor_does_it_count_in_a_second_tab() {
    let mut student = Student::doing(&[FEW]);
    let number = number_in(&student.ask());
    let mut other_tab = student.other_tab();
    other_tab.say("learn own.md; hint");
    assert_has(&student.say(&number), json!({"correct": false, "task_done": false}));
    let fresh = number_in(&student.ask());
    assert_eq!(student.say(&fresh)["task_done"], true);
    assert_has(&student.grades(&["own.md"])[0], json!({"status": "done", "attempts": 1}));
}

#[test]
fn an_answer_that_was_read_in_the_working_is_no_first_try() {
    for dressing in ["", "\nvary: thing = rope, key, coin\nmastery: yes"] {
        let lab = Lab::new();
        lab.write("hw.md", task(&format!("ask: Seven?\ngoal: number 7\nworked: It is 7.{dressing}")));
        lab.take("hw.md", "hint\n7");
        lab.hand_in();
        assert_has(&lab.graded("hw.md")["students"][0], json!({"done": 1, "first_try": 0}));
    }
}

#[test]
fn written_work_is_counted_alike_everywhere_and_lateness_names_its_clock() {
    let lab = Lab::new();
    lab.write(
        "hw.md",
        task("ask: Why?\ngoal: text") + &task("ask: Seven?\ngoal: number 7").replace("id: q", "id: r"),
    );
    assert_says(&lab.take("hw.md", "answer Because.\n7"), "1 of 2 tasks done and 1 written");
    assert_says(&lab.hand_in(), "1 task done and 1 written");
    let run = lab.run(&["grade", "--lesson", "hw.md", "--due", "2099-01-01", "-o", "r.html", "ann.json"]);
    assert_says(&run.err, "Every student answered every task. You have 1 written answer to mark.");
    assert_says(&run.err, "each student's own clock");
    assert_says(&lab.read("r.html"), "1 of 2 and 1 written");
    assert_says(&lab.read("r.html"), "by the students' own clocks 0 came late");
}
