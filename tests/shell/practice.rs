//! `practice`: what comes back and when, the bank, and the course's screen.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;

use hanoi_shell::{Clock, Job};
use serde_json::{Value, json};

use crate::mastery::{DOUBLE, double};
use crate::support::answers::{course_answers, model_answer};
use crate::support::python::needs_python;
use crate::support::student::Student;
use crate::support::{Lab, assert_has, assert_says, fixture};

/// Counts days, from one in 2027.
#[derive(Default)]
struct Calendar(Cell<i64>);

impl Clock for Calendar {
    fn now_in_milliseconds(&self) -> i64 {
        (20_820 + self.0.get()) * 24 * 60 * 60 * 1000
    }

    fn offset_at(&self, _: i64) -> i32 {
        0
    }
}

fn open_task(student: &mut Student) -> String {
    student.say("task")["task"].as_str().unwrap().into()
}

/// How many of a lesson's tasks are strong, and how many are due.
fn standing(student: &mut Student, lesson: &str) -> [u64; 2] {
    let catalogue = student.say("learn");
    let row = catalogue["lessons"].as_array().unwrap().iter().find(|row| row["id"] == lesson).unwrap();
    ["strong", "due"].map(|key| row[key].as_u64().unwrap())
}

/// Of the task `five`, which gives the moves for one tower and asks for those of the next.
fn answer_five(student: &mut Student) {
    let moves: u64 = student.ask().split(' ').find_map(|word| word.parse().ok()).unwrap();
    assert_has(
        &student.say(&format!("answer {}", 2 * moves + 1)),
        json!({"task": "five", "task_done": true}),
    );
}

#[test]
fn what_was_missed_comes_first_until_it_is_right_and_no_grade_changes() {
    let mut student = Student::doing(&[DOUBLE; 5]);
    for task in 1..=5 {
        assert!(task != 4 || !double(&mut student, false));
        assert!(double(&mut student, true));
    }
    let before = student.grades(&["own.md"]);
    student.say("practice own.md");
    assert_eq!(open_task(&mut student), "t4");
    // A right answer to the fresh instance does not make up for the miss.
    assert!(!double(&mut student, false) && double(&mut student, true));
    let mut set = Vec::new();
    for _ in 0..30 {
        set.push((open_task(&mut student), student.ask()));
        assert!(double(&mut student, true));
        student.reload();
    }
    assert_eq!(set.iter().position(|(task, _)| task == "t4"), Some(2), "{set:?}");
    assert!(set.windows(2).all(|pair| pair[0].0 != pair[1].0 && pair[0].1 != pair[1].1), "{set:?}");

    let skipped = open_task(&mut student);
    student.say("skip");
    student.come_back();
    student.say("practice own.md");
    assert_eq!(open_task(&mut student), skipped);
    assert_eq!(student.grades(&["own.md"]), before);
}

#[test]
fn what_was_learnt_comes_back_at_growing_intervals_on_any_machine() {
    let calendar = Rc::new(Calendar::default());
    let mut student = Student::with_clock(calendar.clone());
    student.say("learn counting");
    answer_five(&mut student);
    let mut days_due = Vec::new();
    for day in 0..15 {
        calendar.0.set(day);
        student.hand_in();
        let hand_in = student.file("me.json");
        student = Student::with_clock(calendar.clone());
        student.write("me.json", &hand_in);
        student.start(Job::Restore { file: "me.json".into(), yes: false });
        if standing(&mut student, "counting") == [0, 1] {
            days_due.push(day);
            student.say("practice");
            answer_five(&mut student);
        }
        assert_eq!(standing(&mut student, "counting"), [1, 0]);
    }
    assert_eq!(days_due, [2, 6, 14]);
}

#[test]
fn a_miss_in_the_lesson_undoes_a_right_answer_in_practice() {
    let mut student = Student::doing(&[DOUBLE]);
    student.say("practice");
    assert!(double(&mut student, true));
    student.say("learn own.md; answer 1");
    student.come_back_for_text();
    assert_says(&student.read("practice own.md"), "You have 1 task due.");
}

#[test]
fn work_from_before_practice_was_stored_is_due() {
    let mut student = Student::new(0);
    student.write("old.json", &fixture("stored/course-3.json"));
    student.start(Job::Restore { file: "old.json".into(), yes: false });
    // The other five are boards, each with one answer.
    assert_eq!(standing(&mut student, "game"), [5, 3]);
}

#[test]
fn with_no_lesson_named_it_ranges_over_what_has_been_met() {
    let mut student = Student::new(1);
    student.say("learn counting; skip; skip; learn layers; skip; learn final; skip; leave; new 7; practice");
    let set: BTreeSet<String> =
        (0..20).map(|_| student.say("skip")["task"].as_str().unwrap().into()).collect();
    assert_eq!(set, ["five", "ripple", "rule"].map(String::from).into());
    assert_eq!(student.say("leave; show")["disks"], 7);
}

#[test]
fn the_bank_opens_with_the_lesson_that_teaches_it_and_stays_out_of_the_grades() {
    let (answers, mut student) = (course_answers(), Student::new(1));
    student.say("learn proving");
    for line in answers["proving"].iter().flat_map(|answer| answer.typed.lines()) {
        student.say(line);
    }
    let before = student.grades(&[]);
    student.say("practice");
    assert_eq!(open_task(&mut student), answers["bank-claims"][0].task);
    for _ in 0..20 {
        let task = student.say("skip")["task"].take();
        assert!(answers["bank-claims"].iter().any(|claim| task == claim.task), "{task}");
    }
    assert_eq!(student.grades(&[]), before);
    assert!(matches!(standing(&mut student, "proving"), [13, due] if due >= 3));
}

#[test]
fn old_code_earns_nothing_in_practice() {
    needs_python!();
    let mut student = Student::new(1);
    student.say("learn writing; task total; skip; practice");
    let answer = model_answer("writing", "total");
    student.type_code(answer.code().unwrap());
    student.say("skip");
    while open_task(&mut student) != "total" {
        student.say("skip");
    }
    assert_ne!(student.say("submit")["correct"], true);
    student.say("practice");
    while open_task(&mut student) != "total" {
        student.say("skip");
    }
    let before = standing(&mut student, "writing");
    assert_eq!(student.say("recover 1; submit")["correct"], true);
    assert_eq!(standing(&mut student, "writing"), before);
}

#[test]
fn without_python_the_path_leads_on_and_practice_sets_no_code() {
    let lab = Lab::new();
    let run = |args: &[&str], lines: &str| lab.pipe_without_python(args, lines).succeeded();
    for lesson in ["game", "recursion"] {
        let typed =
            course_answers()[lesson].iter().map(|answer| answer.typed.clone() + "\n").collect::<String>();
        run(&["--seed", "1", "learn", lesson], &typed);
    }
    let typed = model_answer("writing", "grow").typed + &"\nskip".repeat(4);
    assert_says(
        &run(&["--seed", "1", "learn", "writing"], &typed).out,
        "This task needs Python, and there is none here.",
    );
    assert_says(&run(&["learn", "writing"], &"skip\n".repeat(9)).out, "Task 6 of 14 (mirror)");
    assert_says(&run(&["learn"], "").out, "Next for you: `learn counting`");
    assert_says(&run(&["learn", "cost"], "skip").out, "+- fib(3) (again)");

    let skipped = run(&["--json", "practice", "writing"], &"skip\n".repeat(12)).lines();
    let set = BTreeSet::from_iter(skipped.iter().map(|result| &result["task"]).filter_map(Value::as_str));
    assert_eq!(set, ["grow", "mirror", "more-subsets"].into());
}
