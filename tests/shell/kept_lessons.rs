//! A teacher's lesson, once it has been opened.

use std::fs;

use serde_json::{Value, json};

use crate::sharing::{shared, with_week};
use crate::support::{Lab, assert_error, assert_has, assert_says};

fn asking(id: &str, question: &str) -> String {
    format!(
        "---\nid: {id}\n---\n\n# Homework\n\n```task\nid: t\nask: {question}\ngoal: number 7\nsolution: auto\n```\n"
    )
}

fn question(lab: &Lab, name: &str) -> String {
    lab.last(&format!("learn {name}; tasks"))["tasks"][0]["ask"].as_str().unwrap().into()
}

fn teachers_rows(lab: &Lab) -> Vec<Value> {
    lab.last("learn")["lessons"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|row| row["name"].is_string())
        .cloned()
        .collect()
}

#[test]
fn it_has_a_row_and_opens_by_its_name_with_its_files_when_the_download_has_gone() {
    for opened in ["week1.zip", "own/week1.md"] {
        let lab = with_week();
        shared(&lab, "own/week1.md");
        assert!(teachers_rows(&lab).is_empty());
        lab.pipe(&["learn", opened], "2\nanswer Because.").succeeded();
        fs::remove_file(lab.path("week1.zip")).unwrap();
        fs::remove_dir_all(lab.path("own")).unwrap();

        let [row] = &teachers_rows(&lab)[..] else { panic!() };
        assert_has(
            row,
            json!({"id": "week1", "name": "week1", "title": "Roads", "done": 1, "written": 1, "tasks": 2}),
        );
        assert_says(&lab.text("learn"), "* week1 Roads 2 of 2 done");
        let run = lab.pipe(&["learn", "Week1", "--student", "Ben"], "2").succeeded();
        assert_eq!(run.err, "");
        assert_says(&run.out, "Correct");
        assert_says(&lab.text("practice week1"), "How far is C from A?");
        assert_error(&lab.error("learn weak1"), "unknown_name", "no lesson");
    }
}

#[test]
fn a_file_that_was_beside_it_is_still_found_when_only_that_has_gone() {
    let lab = with_week();
    lab.run(&["learn", "own/week1.md"]).succeeded();
    fs::remove_dir_all(lab.path("own/data")).unwrap();
    for _ in 0..2 {
        assert_eq!(lab.run(&["learn", "week1"]).succeeded().err, "");
    }
}

#[test]
fn a_corrected_copy_takes_its_place_though_the_old_download_is_still_there() {
    let lab = Lab::new();
    for (text, copy) in [("Frist?", "hw.zip"), ("First?", "hw (1).zip")] {
        lab.write("own/hw.md", asking("hw", text)).run(&["share", "own/hw.md", "-o", copy]).succeeded();
        assert_eq!(question(&lab, copy), text);
    }
    assert_eq!((question(&lab, "hw"), teachers_rows(&lab).len()), ("First?".into(), 1));
    fs::remove_file(lab.path("hw (1).zip")).unwrap();
    assert_eq!(question(&lab, "hw"), "First?");

    lab.write("own/hw.md", asking("hw", "Third?")).run(&["share", "own/hw.md", "-o", "hw.zip"]).succeeded();
    assert_says(&lab.run(&["learn", "hw"]).succeeded().err, "hw.zip is different");
    assert_eq!(["hw", "hw.zip", "hw"].map(|name| question(&lab, name)), ["First?", "Third?", "Third?"]);
    assert_eq!(lab.run(&["learn", "hw"]).succeeded().err, "");
}

#[test]
fn an_old_download_that_was_never_opened_and_a_students_notes_take_nothings_place() {
    let lab = Lab::new();
    for (text, copy) in [("Frist?", "hw.zip"), ("First?", "hw (1).zip")] {
        lab.write("own/hw.md", asking("hw", text)).run(&["share", "own/hw.md", "-o", copy]).succeeded();
    }
    assert_eq!(["hw (1).zip", "hw"].map(|name| question(&lab, name)), ["First?"; 2]);
    fs::remove_file(lab.path("hw (1).zip")).unwrap();
    lab.write("hw.md", "# My notes").run(&["learn", "hw.md"]).succeeded();
    assert_eq!(question(&lab, "hw"), "First?");
}

#[test]
fn two_lessons_with_one_id_are_pointed_out_to_the_instructor_and_the_student() {
    let lab = Lab::new();
    for week in ["week1", "week2"] {
        let (own, copy) = (format!("{week}/lab.md"), format!("{week}.zip"));
        lab.write(&own, format!("# {week}\n\n```task\nid: t\nask: Why?\ngoal: text\n```\n"));
        assert_says(&lab.run(&["share", &own, "-o", &copy]).succeeded().err, "has no `id`");
    }
    assert_eq!(lab.run(&["learn", "week1.zip"]).succeeded().err, "");
    assert_says(&lab.run(&["learn", "week2.zip"]).succeeded().err, "takes the place of \"week1\"");
}

#[test]
fn an_instructor_gets_the_present_text_and_its_faults() {
    let lab = Lab::new();
    lab.write("own/lesson.md", asking("hw", "One?")).run(&["learn", "own/lesson.md"]).succeeded();
    for text in ["Two?", "One?"] {
        lab.write("own/lesson.md", asking("hw", text));
        assert_eq!([question(&lab, "hw"), question(&lab, "lesson")], [text; 2]);
    }
    lab.write("own/lesson.md", asking("hw", ""));
    assert_error(&lab.error("learn hw"), "bad_file", "`ask` has no value");

    lab.write("own/lesson.md", asking("other", "Another?"));
    assert_eq!(question(&lab, "hw"), "One?");
    lab.write("hw/notes.md", "# My notes");
    assert_eq!(question(&lab, "hw"), "One?");
    lab.write("hw.md", asking("hw", "Here?"));
    assert_eq!(question(&lab, "hw"), "Here?");
}

#[test]
fn the_built_in_names_win_and_any_id_is_kept_inside_the_data_folder() {
    let lab = Lab::new();
    for (id, name) in [("game", "my-game"), ("3", "my-3"), ("../../up: é", "../../up: é")] {
        lab.write("a.md", asking(id, "Mine?")).run(&["learn", "a.md"]).succeeded();
        fs::remove_file(lab.path("a.md")).unwrap();
        assert_eq!(question(&lab, name), "Mine?");
    }
    assert_ne!(question(&lab, "game"), "Mine?");
    assert_eq!(teachers_rows(&lab).len(), 3);
    assert_eq!(fs::read_dir(lab.path("")).unwrap().count(), 1);
}

#[test]
fn one_that_is_damaged_is_passed_over_until_it_is_opened_again() {
    let lab = Lab::new();
    lab.write("a.md", asking("hw", "Mine?")).run(&["learn", "a.md"]).succeeded();
    for file in fs::read_dir(lab.path("home/lessons")).unwrap() {
        fs::write(file.unwrap().path(), "{").unwrap();
    }
    assert!(teachers_rows(&lab).is_empty());
    lab.run(&["learn", "a.md"]).succeeded();
    assert_eq!(teachers_rows(&lab).len(), 1);
}
