//! Where two copies of a student's work meet, the newest version is live and nothing that was made is gone.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use hanoi_shell::{Clock, Job};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::support::python::needs_python;
use crate::support::student::Student;
use crate::support::{Lab, assert_has, assert_says};

const LESSON: &str = "```task\nid: essay\nask: Why?\ngoal: text\n```\n\n\
                      ```task\nid: code\nask: Go.\ngoal: function f\ncase: f() -> 1\n```\n\n\
                      ```python solution\ndef f(): return 1\n```\n";

fn machine() -> Lab {
    let lab = Lab::new();
    lab.write("own.md", LESSON);
    lab
}

fn work(lab: &Lab, typed: &str) -> Vec<Value> {
    lab.pipe(&["--json", "learn", "own.md"], typed).succeeded().lines()
}

/// To the one file that all the machines share.
fn hand_in(lab: &Lab, shared: &Lab) -> String {
    let file = shared.path("ann.json").display().to_string();
    lab.run(&["handin", "--name", "Ann", "-o", &file]).succeeded();
    file
}

fn graded(lab: &Lab, paths: &[&str]) -> Value {
    lab.run(&[&["grade", "--json", "--lesson", "own.md"], paths].concat()).succeeded().lines().remove(0)
}

#[test]
fn the_newest_written_answer_is_graded_in_whatever_order_it_is_handed_in() {
    let (school, home) = (machine(), machine());
    work(&school, "answer first draft");
    work(&home, "answer FINAL");
    for order in [[&school, &home], [&home, &school]] {
        let (one_file, two_files) = (machine(), [machine(), machine()]);
        let apart = [0, 1].map(|index| hand_in(order[index], &two_files[index]));
        let together = order.map(|lab| hand_in(lab, &one_file));
        for paths in [&[together[0].as_str()][..], &[&apart[0], &apart[1]]] {
            assert_eq!(graded(&one_file, paths)["tasks"][0]["written"][0]["text"], "FINAL");
        }
        one_file.run(&["restore", "ann.json"]).succeeded();
        let results = work(&one_file, "task essay; versions; recover 1");
        assert_eq!(results[1]["versions"][0]["text"], "first draft");
        let file = hand_in(&one_file, &one_file);
        assert_eq!(graded(&one_file, &[&file])["tasks"][0]["written"][0]["text"], "first draft");
    }
}

#[test]
fn a_long_run_of_drafts_loses_none() {
    let (school, home) = (machine(), machine());
    let essay = |number: usize| format!("draft {number} {}", "word ".repeat(500).trim());
    let drafts = |numbers: std::ops::Range<usize>| -> String {
        numbers.map(|number| format!("task essay\nanswer {}\n", essay(number))).collect()
    };
    work(&school, &drafts(0..55));
    work(&home, &drafts(55..58));
    hand_in(&home, &school);
    let file = hand_in(&school, &school);
    assert_eq!(graded(&school, &[&file])["tasks"][0]["written"][0]["text"], essay(57));
    school.run(&["restore", &file]).succeeded();
    assert_eq!(work(&school, "task essay; versions")[1]["versions"][56]["text"], essay(0));
}

#[test]
fn code_alone_goes_through_a_hand_in_and_the_newer_definition_is_live() {
    needs_python!();
    let (school, home, wiped) = (machine(), machine(), machine());
    home.piped("def g(): return 20\ndef h(): return 300");
    school.piped("def f(): return 1\ndef g(): return 2");
    hand_in(&school, &school);
    let file = hand_in(&home, &school);
    for lab in [&wiped, &home] {
        lab.run(&["restore", &file]).succeeded();
        assert_has(&lab.last("call f() + g() + h()"), json!({"value": "303"}));
        assert_says(&lab.text("versions"), "def g(): return 20");
    }
}

#[test]
fn a_passed_solution_is_restored_over_an_older_stub_and_over_the_starter() {
    needs_python!();
    let (school, home) = (machine(), machine());
    work(&home, "task code\ndef f(): pass");
    work(&school, "task code\ndef f(): return 1\nsubmit");
    home.run(&["restore", &hand_in(&school, &school)]).succeeded();
    assert_has(&work(&home, "task code; submit")[1], json!({"correct": true}));
}

#[test]
fn two_programs_that_are_each_near_the_limit_are_both_restored() {
    needs_python!();
    let (school, home) = (machine(), machine());
    for (lab, name) in [(&school, "f"), (&home, "g")] {
        lab.piped(&format!("def {name}(): return len('{}')", "x".repeat(90_000)));
    }
    home.run(&["restore", &hand_in(&school, &school)]).succeeded();
    assert_has(&home.last("call f() + g()"), json!({"value": "180000"}));
}

#[test]
fn two_shells_that_define_functions_at_once_keep_them_all() {
    needs_python!();
    let lab = Lab::new();
    let define =
        |prefix: &str| lab.piped(&String::from_iter((0..6).map(|n| format!("def {prefix}{n}(): pass\n"))));
    std::thread::scope(|threads| _ = ["f", "g"].map(|prefix| threads.spawn(move || define(prefix))));
    assert_eq!(lab.last("python")["functions"].as_array().unwrap().len(), 12);
}

#[test]
fn work_that_could_not_be_saved_is_saved_once_it_can_be() {
    needs_python!();
    let lab = Lab::new();
    lab.write("home", "a file, and no folder");
    let run = lab.pipe(&[], "def f(): return 1\ncall __import__('os').remove('home')\ndef g(): return 2");
    assert_says(&run.err, "cannot be saved");
    assert_eq!(lab.last("python")["functions"], json!(["f", "g"]));
}

/// The true time in milliseconds, and how far ahead of it this clock is.
struct Skewed(Rc<Cell<i64>>, i64);

impl Clock for Skewed {
    fn now_in_milliseconds(&self) -> i64 {
        self.0.get() + self.1
    }

    fn offset_at(&self, _: i64) -> i32 {
        0
    }
}

/// The lines that open free play, a task's code and a written answer.
const PLACES: [&str; 3] = ["learn own.md; leave", "learn own.md; task code", "learn own.md; task essay"];
const ESSAY: usize = 2;

#[derive(Clone, Debug)]
enum Event {
    Make { place: usize, function: usize },
    Delete { place: usize, function: usize },
    HandIn { file: usize },
    Restore { file: usize },
}

fn event() -> impl Strategy<Value = Event> {
    prop_oneof![
        4 => (0..3_usize, 0..2_usize).prop_map(|(place, function)| Event::Make { place, function }),
        1 => (0..2_usize, 0..2_usize).prop_map(|(place, function)| Event::Delete { place, function }),
        2 => (0..2_usize).prop_map(|file| Event::HandIn { file }),
        2 => (0..2_usize).prop_map(|file| Event::Restore { file }),
    ]
}

/// All that has reached one machine or file: for each place and function, its texts by when they were made. The text
/// of a deletion is empty.
#[derive(Clone, Default)]
struct Known(BTreeMap<(usize, usize), BTreeMap<usize, String>>);

impl Known {
    fn learn(&mut self, other: &Known) {
        for (thing, texts) in &other.0 {
            self.0.entry(*thing).or_default().extend(texts.clone());
        }
    }

    fn assert_is_kept_by(&self, student: &mut Student) {
        for (&(place, function), texts) in &self.0 {
            student.say(PLACES[place]);
            let (live, earlier) = (student.live_text(), student.say("versions").to_string());
            let own =
                live.lines().filter(|line| place == ESSAY || line.starts_with(&format!("def f{function}")));
            assert_eq!(&own.collect::<String>(), texts.values().last().unwrap());
            assert!(texts.values().all(|text| live.contains(text) || earlier.contains(text)), "{earlier}");
        }
    }
}

/// Changes one function in the editor, or answers, and gives the text that was made.
fn make(student: &mut Student, (place, function): (usize, usize), number: Option<usize>) -> Option<String> {
    student.say(PLACES[place]);
    if place == ESSAY {
        let text = format!("draft {} of mine", number?);
        student.say(&format!("answer {text}"));
        return Some(text);
    }
    let text = number.map(|number| format!("def f{function}(): return ({number})")).unwrap_or_default();
    let code = student.live_text();
    let (old, others): (Vec<_>, Vec<_>) =
        code.lines().partition(|line| line.starts_with(&format!("def f{function}")));
    // As after a reload, so that this is not taken for more of the last typing.
    student.reload();
    student.type_code(&format!("{}\n{text}", others.join("\n")));
    (number.is_some() || !old.is_empty()).then_some(text)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Default::default() })]

    #[test]
    fn over_any_interleaving_on_three_machines_the_newest_is_live_and_nothing_is_gone(
        events in prop::collection::vec((0..3_usize, event()), 1..30),
    ) {
        let time = Rc::new(Cell::new(1_800_000_000_000));
        let mut machines = [-20_000, 0, 20_000].map(|ahead| Student::with_clock(Rc::new(Skewed(time.clone(), ahead))));
        let (mut known, mut files) = (vec![Known::default(); 3], BTreeMap::<usize, (Vec<u8>, Known)>::new());
        for student in &machines {
            student.write("own.md", LESSON.as_bytes());
        }
        for (number, (at, event)) in events.into_iter().enumerate() {
            time.set(time.get() + 60_000);
            let student = &mut machines[at];
            match event {
                Event::Make { place, function } | Event::Delete { place, function } => {
                    let thing = (place, if place == ESSAY { 0 } else { function });
                    if let Some(text) = make(student, thing, matches!(event, Event::Make { .. }).then_some(number)) {
                        known[at].0.entry(thing).or_default().insert(number, text);
                    }
                }
                Event::HandIn { file } => {
                    let (bytes, in_file) = files.entry(file).or_default();
                    student.write("ann.json", bytes);
                    student.start(Job::Handin { name: "Ann".into(), file: "ann.json".into() });
                    *bytes = student.file("ann.json");
                    in_file.learn(&known[at]);
                }
                Event::Restore { file } => {
                    let Some((bytes, in_file)) = files.get(&file) else { continue };
                    student.write("ann.json", bytes);
                    student.start(Job::Restore { file: "ann.json".into(), yes: false });
                    known[at].learn(in_file);
                }
            }
        }
        for (student, known) in machines.iter_mut().zip(&known) {
            known.assert_is_kept_by(student);
        }
        for (bytes, known) in files.values() {
            let mut wiped = Student::new(0);
            wiped.write("own.md", LESSON.as_bytes());
            wiped.write("ann.json", bytes);
            wiped.start(Job::Restore { file: "ann.json".into(), yes: false });
            known.assert_is_kept_by(&mut wiped);
        }
    }
}

#[test]
fn a_change_on_a_machine_with_a_slow_clock_is_newer_than_what_it_changed() {
    let time = Rc::new(Cell::new(1_800_000_000_000));
    let [mut school, mut home] =
        [0, -86_400_000].map(|ahead| Student::with_clock(Rc::new(Skewed(time.clone(), ahead))));
    let carry = |from: &mut Student, to: &mut Student| {
        from.start(Job::Handin { name: "Ann".into(), file: "ann.json".into() });
        to.write("ann.json", &from.file("ann.json"));
        to.start(Job::Restore { file: "ann.json".into(), yes: false });
    };
    school.type_code("def f(): return 1");
    carry(&mut school, &mut home);
    home.type_code("def f(): return 2");
    carry(&mut home, &mut school);
    assert_eq!(school.live_text(), "def f(): return 2");
}
