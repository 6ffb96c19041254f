//! Tests: pools of tasks, no help, what to go back to, and their place in the gradebook.

use std::collections::BTreeSet;

use hanoi_shell::Job;
use serde_json::{Value, json};

use crate::support::answers::course_answers;
use crate::support::class::column;
use crate::support::python::needs_python;
use crate::support::student::Student;
use crate::support::{Lab, assert_error, assert_has, assert_says};

/// The answer to each task of the pool is its id's digit, and to the last 0.
fn quiz() -> String {
    let task = |id: u8, keys: &str| {
        format!(
            "```task\nid: t{id}\nask: Say {id}.\ngoal: number {id}\nhint: It is {id}.\nworked: {id}\nsolution: auto\n{keys}```\n\n"
        )
    };
    let pool = String::from_iter((1..=3).map(|id| task(id, "pool: sums\nrevise: counting\n")));
    format!("---\nid: quiz\nhints: no\n---\n\n{pool}{}", task(0, "revise: Week 2\n"))
}

fn tasks_set(student: &mut Student, lesson: &str) -> Vec<Value> {
    let list = student.say(&format!("learn {lesson}; tasks"));
    list["tasks"].as_array().unwrap().iter().map(|task| task["id"].clone()).collect()
}

#[test]
fn each_student_is_set_one_task_of_each_pool() {
    let papers = Vec::from_iter((0..40).map(|seed| tasks_set(&mut Student::new(seed), "final")));
    for (place, pool, size) in [(0, "recursion-", 6), (1, "proof-", 6), (2, "puzzle-", 5)] {
        let set = BTreeSet::from_iter(papers.iter().map(|paper| paper[place].as_str().unwrap()));
        assert!(set.len() == size && set.iter().all(|id| id.starts_with(pool)), "{set:?}");
    }
    assert!(papers.iter().all(|paper| paper.len() == 3));
}

#[test]
fn a_task_that_has_been_opened_stays_under_another_seed_and_on_another_machine() {
    let mut first = Student::new(0);
    let set = tasks_set(&mut first, "final").remove(0);
    first.reload();
    assert_has(&first.say("task"), json!({"task": set}));
    assert_eq!(first.statuses().len(), 3);
    first.hand_in();
    for seed in 1..6 {
        let mut later = Student::new(seed);
        later.write("me.json", &first.file("me.json"));
        later.start(Job::Restore { file: "me.json".into(), yes: false });
        assert_eq!(tasks_set(&mut later, "final")[0], set);
    }
}

#[test]
fn a_test_has_no_hints_no_working_and_no_practice() {
    let mut student = Student::new(0);
    let varied = "```task\nid: v\nvary: n = 20 to 99\nask: $n?\ngoal: number $n\nmastery: yes\nworked: $n\nsolution: auto\n```";
    student.write("quiz.md", (quiz() + varied).as_bytes());
    for line in
        ["learn quiz.md; hint", "idk", "hint; hint; hint", "learn final; task 2; hint", "prove 2^n > n; hint"]
    {
        assert_has(&student.say(line), json!({"ok": true, "hint": null}));
    }
    assert_has(&student.say("learn quiz.md; task v; answer 1; answer 1; answer 1"), json!({"worked": null}));
    assert_error(&student.say("practice final")["error"], "state", "cannot be practised");
    assert!(student.grades(&["quiz.md"]).iter().all(|row| row["hints"] == 0));
}

#[test]
fn a_test_has_none_of_the_students_earlier_code() {
    needs_python!();
    let (mut student, answer) = (Student::new(1), course_answers().remove("final").unwrap().remove(0));
    student.type_code(&format!("{}\ndef two():\n    return 2\n", answer.code().unwrap()));
    assert_eq!(student.say("learn writing; task total; call two()")["value"], "2");
    assert_eq!(student.say("learn final; versions")["versions"], json!([]));
    assert_says(&student.read("call two()"), "NameError");
    assert_eq!(student.say("submit")["correct"], false);
    student.type_code(&answer.code().unwrap().replacen(":\n", ":\n    two()\n", 1));
    student.come_back_for_text();
    assert_says(&student.read("learn final; submit"), "Your other code is put away here");
}

#[test]
fn the_end_of_a_test_and_the_gradebook_say_what_to_go_back_to() {
    let lab = Lab::new();
    lab.write("quiz.md", quiz());
    for (name, misses, last, advice) in [
        ("Ann", 0, "answer 0", vec![]),
        ("Ben", 3, "answer 0", vec!["Go back to \"Counting the moves\": `learn counting`"]),
        ("Cy", 0, "skip", vec!["Go back to Week 2."]),
    ] {
        let set = lab.pipe(&["--student", name, "--json", "learn", "quiz.md"], "task").lines().remove(0);
        let typed =
            format!("{}answer {}\n{last}", "answer 9\n".repeat(misses), &set["task"].as_str().unwrap()[1..]);
        let said = lab.pipe(&["--student", name, "learn", "quiz.md"], typed).succeeded().out;
        assert_eq!(said.matches("Go back to").count(), advice.len(), "{said}");
        for words in advice {
            assert_says(&said, words);
        }
        lab.run(&["--student", name, "handin", "--name", name, "-o", &format!("{name}.json")]).succeeded();
    }
    let grade = |flags: &[&str]| {
        lab.run(&[&["grade", "--lesson", "quiz.md", "Ann.json", "Ben.json", "Cy.json"], flags].concat())
            .succeeded()
    };
    assert_eq!(grade(&[]).out.lines().count(), 1 + 3 * 2);
    let table = grade(&["--by", "student"]).out;
    assert_eq!(
        ["done", "total", "quiz/sums"].map(|name| column(&table, name).join(" ")),
        ["2 2 1", "2 2 2", "1 1 1"]
    );
    let students = grade(&["--json"]).lines()[0]["students"].take();
    assert_eq!(
        [0, 1, 2].map(|row| students[row]["revise"].clone()),
        [json!([]), json!(["counting"]), json!(["Week 2"])]
    );
    grade(&["-o", "report.html"]);
    assert_says(&lab.read("report.html"), "<td class=\"words\">Week 2</td>");
}

#[test]
fn a_pool_counts_once_for_a_student_who_has_done_two_of_it() {
    let lab = Lab::new();
    lab.write("quiz.md", quiz().replace("pool: sums\n", ""));
    lab.pipe(&["learn", "quiz.md"], "answer 9\nskip\nanswer 2\nanswer 3").succeeded();
    lab.run(&["handin", "--name", "Ann", "-o", "ann.json"]).succeeded();
    let table =
        lab.write("quiz.md", quiz()).run(&["grade", "--lesson", "quiz.md", "ann.json"]).succeeded().out;
    assert_eq!([column(&table, "task"), column(&table, "status")], [["t2", "t0"], ["done", "open"]]);
}

#[test]
fn where_two_machines_meet_the_task_that_was_answered_is_the_students() {
    let essay = |id| format!("```task\nid: {id}\npool: essay\nask: Discuss {id}.\ngoal: text\n```\n");
    let machine = |seed| {
        let mut student = Student::new(seed);
        student.write("essays.md", (essay("a") + &essay("b")).as_bytes());
        (tasks_set(&mut student, "essays.md").remove(0), student)
    };
    let [mut opened, mut answered] =
        ["a", "b"].map(|id| (0..).map(machine).find(|(set, _)| set == id).unwrap().1);
    answered.say("answer These are my words.");
    opened.hand_in();
    answered.write("other.json", &opened.file("me.json"));
    answered.start(Job::Restore { file: "other.json".into(), yes: true });
    assert_eq!(tasks_set(&mut answered, "essays.md"), ["b"]);
    assert_has(&answered.grades(&["essays.md"])[0], json!({"task": "b", "status": "written"}));
}

#[test]
fn no_task_of_a_pool_is_blamed_for_a_student_who_never_reached_it() {
    let lab = Lab::new();
    lab.run(&["-c", "learn final"]).succeeded();
    lab.run(&["handin", "--name", "Ann", "-o", "ann.json"]).succeeded();
    let table = lab.run(&["grade", "--by", "task", "ann.json"]).succeeded().out;
    assert_eq!(column(&table, "students").iter().filter(|count| *count != "0").count(), 1);
}

#[test]
fn each_printed_version_has_another_task_of_the_pool() {
    let lab = Lab::new();
    lab.write("quiz.md", quiz())
        .run(&["handout", "quiz.md", "--versions", "3", "-o", "test.html"])
        .succeeded();
    let page = lab.read("test.html");
    assert_eq!([1, 2, 3, 0].map(|id| page.matches(&format!("Say {id}.")).count()), [1, 1, 1, 3]);
}
