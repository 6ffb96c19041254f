//! Files that users have stored. The fixtures came from released versions: add new ones, and never change one.

use std::collections::BTreeSet;

use hanoi_shell::Job;
use serde_json::{Value, json};

use crate::support::class::column;
use crate::support::python::needs_python;
use crate::support::student::Student;
use crate::support::{Lab, assert_error, assert_has, assert_says, fixture};

/// Each way that a file goes bad, and what the message must say.
fn spoiled(name: &str) -> [(String, &'static str); 3] {
    let text = String::from_utf8(fixture(name)).unwrap();
    [
        (text[..text.len() / 2].to_string(), "cut short"),
        (text.replacen(r#""actions":["#, r#""actions":["edit","#, 1), "edited"),
        (text.replacen(r#""format":1"#, r#""format":99"#, 1), "newer version"),
    ]
}

#[test]
fn a_save_of_format_1_opens_whole() {
    let lab = Lab::new();
    lab.write("game.json", fixture("stored/save-1.json"));
    let results = lab.results("load game.json; undo; undo; undo; use 2 0 1");
    assert_has(&results[0], json!({"position": "- - 0-63", "moves_made": u64::MAX}));
    let positions: Vec<_> = results[1..].iter().map(|result| &result["position"]).collect();
    assert_eq!(positions, ["3-63 2 0,1", "2-63 - 0,1", "0-63 - -", "2-63 0,1 -"]);
}

#[test]
fn a_lesson_of_format_1_passes_check() {
    Lab::with_sample_lesson().run(&["check", "--strict", "sample.md"]).succeeded();
}

#[test]
fn progress_and_a_hand_in_of_format_1_open_whole() {
    let lab = Lab::with_sample_lesson();
    lab.write("home/progress.json", fixture("stored/progress-1.json"));
    lab.write("old.json", fixture("stored/handin-1.json"));
    lab.run(&["handin", "--name", "Sample Student", "-o", "new.json"]).succeeded();
    for file in ["old.json", "new.json"] {
        let grades = lab.run(&["grade", "--lesson", "sample.md", file]).succeeded().out;
        assert_eq!(grades.as_bytes(), fixture("stored/handin-1.csv"));
    }
    assert_eq!(lab.learn("task")[0]["task"], "number");
}

#[test]
fn the_course_as_first_set_is_still_wholly_done() {
    let lab = Lab::new();
    lab.write("course.json", fixture("stored/course-1.json"));
    let run = lab.run(&["grade", "course.json"]).succeeded();
    assert_eq!(run.out.matches(",done,").count(), 65, "{}", run.out);
}

#[test]
fn the_course_as_rebuilt_is_still_wholly_done() {
    let lab = Lab::new();
    lab.write("course.json", fixture("stored/course-2.json"));
    let run = lab.run(&["grade", "course.json"]).succeeded();
    assert_eq!(run.out.matches(",done,").count(), 67, "{}", run.out);
}

#[test]
fn the_course_of_twelve_lessons_is_still_wholly_done() {
    let lab = Lab::new();
    lab.write("course.json", fixture("stored/course-3.json"));
    let run = lab.run(&["grade", "course.json"]).succeeded();
    assert_eq!(run.out.matches(",done,").count(), 107, "{}", run.out);
    lab.run(&["restore", "course.json"]).succeeded();
    assert_says(&lab.run(&["learn"]).succeeded().out, "Writing proofs 11 of 14 done");
}

#[test]
fn functions_that_were_done_before_the_course_drew_inputs_stay_done_even_when_they_are_run_again() {
    let lab = Lab::new();
    lab.write("course.json", fixture("stored/course-5.json"));
    let done = |flags: &[&str]| {
        lab.run(&[&["grade", "course.json"], flags].concat()).succeeded().out.matches(",done,").count()
    };
    assert_eq!(done(&[]), 107);
    needs_python!();
    assert_eq!(done(&["--allow-python"]), 107);
}

#[test]
fn proofs_that_were_done_with_leaps_stay_done_and_open_again() {
    let mut student = Student::new(1);
    student.write("old.json", &fixture("stored/course-6.json"));
    assert_eq!(student.grades_of("old.json", &[]).iter().filter(|row| row["status"] == "done").count(), 107);
    student.start(Job::Restore { file: "old.json".into(), yes: false });
    let opened = student.say("learn proving; task squares; prove");
    assert_eq!((&opened["proved"], &opened["lines"][2]), (&true.into(), &"> (k+1)^2 + 0".into()));
}

#[test]
fn the_course_in_its_first_order_stays_done_with_the_tasks_that_were_dropped() {
    for file in ["stored/course-7.json", "stored/course-8.json"] {
        let lab = Lab::new();
        let run = lab.write("old.json", fixture(file)).run(&["grade", "old.json"]).succeeded();
        assert_eq!(run.out.matches(",done,").count(), 108);
        assert_says(&run.out, "words,estimate,done,");
        assert!(!run.err.contains("was not graded"), "{}", run.err);
        lab.run(&["restore", "old.json"]).succeeded();
        assert_says(&lab.text("learn"), "A small world of words (extra) 8 of 8 done");
        assert_says(&lab.text_after("learn words", "tasks"), "No longer in the course");
    }
}

#[test]
fn a_dropped_task_counts_only_for_those_who_did_it() {
    let lab = Lab::new();
    lab.write("in/old.json", fixture("stored/course-8.json")).run(&["-c", "learn words; skip"]).succeeded();
    lab.run(&["handin", "--name", "New", "-o", "in/new.json"]).succeeded();
    let table = lab.run(&["grade", "--lesson", "words", "--by", "student", "in"]).succeeded().out;
    assert_eq!(column(&table, "total"), ["5", "8"]);
    assert_eq!(column(&table, "words/estimate"), ["", "1"]);
}

#[test]
fn proofs_that_were_half_done_go_on_as_they_began_and_wrong_ones_stay_wrong() {
    let mut student = Student::new(1);
    student.write("home/progress.json", &fixture("stored/progress-3-proofs.json"));
    student.say("learn proving");
    for rest in ["task odd-numbers; = k^2 + 2k + 1; = (k+1)^2", "task squares; = (k+1)^2"] {
        assert_eq!(student.say(rest)["task_done"], true, "{rest}");
    }
    let rows = student.grades(&[]);
    let status = |task: &str| {
        rows.iter().find(|row| row["lesson"] == "proving" && row["task"] == task).unwrap()["status"].clone()
    };
    assert_eq!(["odd-numbers", "squares", "recurrence"].map(status), ["done", "done", "open"]);
}

#[test]
fn the_one_code_file_of_format_2_is_free_plays_and_each_task_has_what_was_submitted_to_it() {
    let stored: Value = serde_json::from_slice(&fixture("stored/course-4.json")).unwrap();
    let (mut upgraded, mut restored) = (Student::new(1), Student::new(1));
    upgraded.write("home/progress.json", &fixture("stored/progress-2-course.json"));
    restored.write("old.json", &fixture("stored/course-4.json"));
    restored.start(Job::Restore { file: "old.json".into(), yes: false });

    for student in [&mut upgraded, &mut restored] {
        assert_eq!(student.grades(&[]).iter().filter(|row| row["status"] == "done").count(), 107);
        assert_eq!(student.live_text(), stored["code"]);
        for lesson in ["writing", "searching", "puzzles"] {
            for (task, work) in stored["lessons"][lesson].as_object().unwrap() {
                let last = work["attempts"].as_array().unwrap().last().unwrap();
                let Some(code) = last["evidence"]["code"]["source"].as_str() else { continue };
                student.say(&format!("learn {lesson}; task {task}"));
                let lines = |code: &str| {
                    BTreeSet::from_iter(code.lines().filter(|line| !line.is_empty()).map(String::from))
                };
                // What was submitted was the whole of the one file.
                let own = student.live_text();
                assert!(
                    lines(&own).is_subset(&lines(code))
                        && !own.contains("...")
                        && !own.contains("hypotenuse"),
                    "{own}"
                );
                assert_eq!(own.matches("def ").count(), if task == "river" { 4 } else { 1 }, "{own}");
            }
        }
        student.say("learn writing; task factorial");
        assert_says(&student.say("versions")["versions"][0]["text"].to_string(), "n * factorial(n - 1)");
    }
}

#[test]
fn an_upgraded_students_code_is_not_replaced_by_that_in_an_older_hand_in() {
    let mut student = Student::new(1);
    let progress = String::from_utf8(fixture("stored/progress-2-course.json")).unwrap();
    student.write("home/progress.json", progress.replace("math.sqrt", "math.isqrt").as_bytes());
    student.write("old.json", &fixture("stored/course-4.json"));
    student.start(Job::Restore { file: "old.json".into(), yes: false });
    assert_says(&student.live_text(), "math.isqrt");
}

#[test]
fn progress_of_format_2_opens_whole() {
    let lab = Lab::new();
    lab.write("varied.md", fixture("stored/lesson-1-varied.md"));
    lab.write("home/progress.json", fixture("stored/progress-2.json"));
    lab.run(&["check", "--strict", "varied.md"]).succeeded();
    let typed = "task kept; use 2 0 1; 0 2; use 2 1 2; answer C D; answer F; answer -";
    let resumed = lab.pipe(&["learn", "varied.md"], typed).succeeded().out;
    assert_says(&resumed, "1 mistake");

    lab.run(&["handin", "--name", "Sample Student", "-o", "new.json"]).succeeded();
    let grades = lab.run(&["grade", "--lesson", "varied.md", "new.json"]).succeeded().out;
    assert_eq!((grades.matches(",done,").count(), grades.matches(",written,").count()), (9, 1), "{grades}");
}

#[test]
fn a_hand_in_with_editions_opens_whole() {
    let lab = Lab::new();
    lab.write("words.json", fixture("stored/handin-1-words-2.json"));
    assert_says(&lab.run(&["grade", "words.json"]).succeeded().out, "Sample Student,words,rabbit,done,2,0");
}

#[test]
fn a_hand_in_of_format_2_opens_whole() {
    let lab = Lab::with_sample_lesson();
    lab.write("new.json", fixture("stored/handin-2.json"));
    let result =
        lab.run(&["grade", "--json", "--lesson", "sample.md", "new.json"]).succeeded().lines().remove(0);
    assert_has(&result["students"][0], json!({"done": 2, "handed_in": "2026-10-06T01:00:00Z"}));
}

#[test]
fn a_bad_save_is_explained_and_changes_nothing() {
    let moved = String::from_utf8(fixture("stored/save-1.json")).unwrap().replacen("[0,1]", "[1,0]", 1);
    for (text, cause) in spoiled("stored/save-1.json").into_iter().chain([(moved, "edited")]) {
        let results = Lab::new().write("game.json", text).results("move 0 1; load game.json; show");
        assert_error(&results[1]["error"], "bad_file", cause);
        assert_eq!(results[2], results[0]);
    }
}

#[test]
fn a_bad_hand_in_is_explained() {
    for (text, cause) in spoiled("stored/handin-1.json") {
        Lab::new().write("one.json", text).run(&["grade", "one.json"]).failed_with(cause);
    }
}

#[test]
fn bad_progress_is_explained_and_never_overwritten() {
    for (text, cause) in spoiled("stored/progress-1.json") {
        let lab = Lab::with_sample_lesson();
        let run = lab.write("home/progress.json", &text).pipe(&["learn", "sample.md"], "0 1; 0 2; 1 2");
        assert_says(&run.err, cause);
        assert_says(&run.succeeded().out, "Correct!");
        let kept_in = if cause == "newer version" { "progress.json" } else { "progress.damaged-1.json" };
        assert_eq!(lab.read(&format!("home/{kept_in}")), text);
    }
}

#[test]
fn a_students_copy_and_a_kept_lesson_of_format_1_open_whole() {
    let kept = "home/lessons/roads-26c966712b564ea7.json";
    for (fixture_name, file, name) in [
        ("copy-1.zip", "a.zip", "a.zip"),
        ("copy-1.md", "a.md", "a.md"),
        ("kept-lesson-1.json", kept, "roads"),
    ] {
        let lab = Lab::new();
        lab.write(file, fixture(&format!("stored/{fixture_name}")));
        let run = lab.pipe(&["learn", name, "--json"], "2\ntasks").succeeded();
        assert_eq!(run.err, "");
        assert_has(&run.lines()[0], json!({"task": "far", "correct": true}));
        assert_has(&run.lines()[1], json!({"lesson": "roads"}));
    }
}
