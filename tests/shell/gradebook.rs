//! The tables and the report of `grade`, with rosters and due times.

use serde_json::{Value, json};

use crate::support::class::{column, edited, hand_in, utf16};
use crate::support::{Lab, assert_has, assert_says, fixture, main_as_xml};

fn at(time: &str, hand_in: &str) -> String {
    edited(hand_in, |file| file["time"] = json!(time))
}

/// Ann is right at once, Ben in the end, and Cy is stuck on the second task.
fn class() -> Lab {
    let lab = Lab::with_homework();
    lab.write("in/1.json", at("2026-10-05T15:00:00Z", &hand_in("Cy Ríos", &[8, 7, 14, 14, 14, 16])));
    lab.write("in/2.json", at("2026-10-06T04:59:59Z", &hand_in("Ann Lee", &[7, 15])));
    lab.write("in/3.json", at("2026-10-06T05:00:00Z", &hand_in("Ben Okafor", &[7, 16, 15])));
    lab
}

#[cfg(unix)]
#[test]
fn each_student_has_a_row() {
    assert_eq!(
        class().grade(&["--by", "student", "in"]).succeeded().out,
        "student,done,total,first_try,handed_in,late,files,hw/three,hw/four\n\
         Ann Lee,2,2,2,2026-10-05 23:59:59,,in/2.json,1,1\n\
         Ben Okafor,2,2,1,2026-10-06 00:00:00,,in/3.json,1,1\n\
         Cy Ríos,1,2,0,2026-10-05 10:00:00,,in/1.json,1,0\n"
    );
}

#[test]
fn each_task_has_a_row_that_counts_students_and_not_attempts() {
    assert_eq!(
        class().grade(&["--by", "task", "in"]).succeeded().out,
        "lesson,task,students,done,first_try,commonest_wrong,times\nhw,three,3,3,2,8,1\nhw,four,3,2,1,16,2\n"
    );
}

#[test]
fn json_has_both_tables_and_keeps_its_rows() {
    let result = class().grade(&["--json", "--due", "2026-10-05Z", "in"]).succeeded().lines().remove(0);
    assert_has(
        &result["rows"][1],
        json!({"student": "Cy Ríos", "task": "four", "attempts": 4, "file": "in/1.json"}),
    );
    let tasks = json!({"hw/three": "done", "hw/four": "open"});
    assert_has(
        &result["students"][2],
        json!({"handed_in": "2026-10-05T15:00:00Z", "late": false, "tasks": tasks}),
    );
    let wrong = json!([{"answer": "16", "times": 2}, {"answer": "14", "times": 1}]);
    assert_has(&result["tasks"][1], json!({"commonest_wrong": "16", "times": 2, "wrong": wrong}));
}

#[test]
fn a_hand_in_carries_the_time_at_which_it_was_written() {
    let before = chrono::Utc::now().timestamp();
    let file: Value = serde_json::from_str(&hand_in("Ann", &[7])).unwrap();
    let time = chrono::DateTime::parse_from_rfc3339(file["time"].as_str().unwrap()).unwrap();
    assert!((before..=chrono::Utc::now().timestamp()).contains(&time.timestamp()), "{file}");
}

#[cfg(unix)]
#[test]
fn a_due_time_is_local_unless_it_has_an_offset() {
    let lab = class();
    for (due, late) in [
        ("2026-10-05", ["0", "1", "0"]),
        ("Oct 5, 2026 9am", ["1", "1", "1"]),
        ("2026-10-05T23:59Z", ["1", "1", "0"]),
        ("2026-10-06 07:00 +02:00", ["0", "0", "0"]),
    ] {
        assert_eq!(
            column(&lab.grade(&["--by", "student", "--due", due, "in"]).succeeded().out, "late"),
            late
        );
    }
    assert_eq!(lab.grade(&["--due", "5/10/2026", "in"]).failed_with("Put the year first").out, "");
}

#[test]
fn a_hand_in_without_a_time_is_never_late() {
    let lab = Lab::with_sample_lesson();
    lab.write("old.json", fixture("stored/handin-1.json"));
    let run =
        lab.run(&["grade", "--lesson", "sample.md", "--by", "student", "--due", "2000-01-01", "old.json"]);
    assert_eq!([column(&run.out, "handed_in"), column(&run.out, "late")], [[""], [""]]);
    assert_says(&run.succeeded().err, "carries no time");
}

#[test]
fn several_hand_ins_are_merged_and_only_new_work_is_late() {
    let lab = class();
    lab.write("in/0.json", at("2026-10-09T12:00:00Z", &hand_in("rios, cy", &[7, 15])));
    lab.write("in/4.json", at("2026-10-09T12:00:00Z", &lab.read("in/2.json")));
    let run = lab.grade(&["--by", "student", "--due", "2026-10-07Z", "in"]).succeeded();
    assert_eq!(column(&run.out, "files"), ["in/2.json | in/4.json", "in/3.json", "in/1.json | in/0.json"]);
    assert_eq!(column(&run.out, "done"), ["2", "2", "2"]);
    assert_eq!(column(&run.out, "first_try"), ["2", "1", "0"]);
    assert_eq!(column(&run.out, "late"), ["0", "0", "1"]);
    assert_says(&run.err, "1 done) and in/0.json (2026-10-09");
    assert!(!run.err.contains("identical"), "{}", run.err);
    assert_eq!(lab.grade(&["in"]).out.lines().count(), 1 + 5 * 2);
}

#[test]
fn a_roster_gives_the_order_the_spelling_and_those_who_are_missing() {
    let lab = class();
    let roster =
        "Student;ID\r\nPoints Possible;\r\nRIOS, Cy;1\r\nWu, Di;2\r\nLee, Ann;3\r\nOkafor, Benn;4\r\n";
    let run =
        lab.write("roster.csv", utf16(roster)).grade(&["--by", "student", "--roster", "roster.csv", "in"]);
    assert_eq!(column(&run.out, "student"), ["RIOS, Cy", "Wu, Di", "Lee, Ann", "Okafor, Benn", "Ben Okafor"]);
    assert_says(&run.out, "\"Wu, Di\",0,2,0,,,,0,0");
    assert_says(&run.err, "\"Ben Okafor\" (in/3.json) is not on the roster. Is it \"Okafor, Benn\"?");
    assert_says(&run.succeeded().err, "no work from \"Wu, Di\" and \"Okafor, Benn\"");

    assert_eq!(
        column(&lab.grade(&["--by", "task", "--roster", "roster.csv", "in"]).out, "students"),
        ["3", "3"]
    );
    assert_eq!(lab.grade(&["--roster", "roster.csv", "in"]).out, lab.grade(&["in"]).out);
    lab.grade(&["--roster", "in/1.json", "in"]).failed_with("in/1.json: This is not a list of names");
}

#[test]
fn a_name_that_the_roster_repeats_has_one_row() {
    let lab = class();
    let run = lab.write("roster.csv", "Ann Lee\nLee Ann\nann lee\n").grade(&[
        "--by",
        "student",
        "--roster",
        "roster.csv",
        "in/2.json",
    ]);
    assert_eq!([column(&run.out, "student"), column(&run.out, "done")], [["Ann Lee", "Lee Ann"], ["2", "0"]]);
    assert_says(&run.err, "The roster has \"Ann Lee\" more than once");
}

#[test]
fn a_lesson_that_was_not_given_is_asked_for_once() {
    let run = class().run(&["grade", "in"]).succeeded();
    assert_says(&run.err, "in/1.json, in/2.json and in/3.json: Work such as hw/four was not graded");
}

#[test]
fn a_copy_is_pointed_out_and_the_same_answers_are_not() {
    let lab = class();
    lab.write("in/4.json", hand_in("Di", &[7, 15]));
    lab.write("in/5.json", hand_in("Ed", &[])).write("in/6.json", hand_in("Flo", &[]));
    assert!(!lab.grade(&["in"]).succeeded().err.contains("identical"));

    let copy =
        edited(&at("2026-10-09T12:00:00Z", &lab.read("in/2.json")), |file| file["student"] = json!("Gus"));
    let run = lab.write("in/7.json", copy).grade(&["in"]).succeeded();
    assert_says(&run.err, "\"Ann Lee\" (in/2.json) and \"Gus\" (in/7.json) are identical");
}

#[test]
fn stray_work_on_the_course_stays_out_of_the_tables_and_the_most_missed() {
    let lab = class();
    let course: Value = serde_json::from_slice(&fixture("stored/course-1.json")).unwrap();
    let stray =
        edited(&lab.read("in/2.json"), |file| file["lessons"]["game"] = course["lessons"]["game"].clone());
    lab.write("in/2.json", stray);

    let plain = lab.grade(&["in"]).succeeded();
    assert_says(&plain.out, "Ann Lee,game,two,done");
    assert!(
        plain.err.ends_with("Most missed tasks:\n  hw/four: not done by 1 of 3 students\n"),
        "{}",
        plain.err
    );
    let by_task = lab.grade(&["--by", "task", "in"]).succeeded();
    assert_eq!(column(&by_task.out, "task"), ["three", "four"]);
    assert_says(&by_task.err, "Work on game is left out");
}

#[test]
fn with_no_lesson_named_one_that_few_worked_on_is_not_the_most_missed() {
    let (lab, course) = (Lab::new(), String::from_utf8(fixture("stored/course-1.json")).unwrap());
    for (name, lessons) in [("Ann", &["game", "counting"][..]), ("Ben", &["game"]), ("Cy", &["game"])] {
        let own = edited(&course, |file| {
            file["student"] = json!(name);
            file["lessons"].as_object_mut().unwrap().retain(|id, _| lessons.contains(&id.as_str()));
        });
        lab.write(&format!("in/{name}.json"), own);
    }
    let run = lab.run(&["grade", "--by", "task", "in"]).succeeded();
    assert_says(&run.err, "Few worked on counting (1 student)");
    assert!(run.out.contains("\ncounting,") && !run.err.contains("counting/"), "{}", run.err);
}

#[test]
fn a_table_is_written_so_that_excel_reads_its_accents() {
    let lab = class();
    for by in [&[][..], &["--by", "task"], &["--by", "student"]] {
        assert_says(&lab.grade(&[by, &["in", "-o", "out.CSV"]].concat()).succeeded().out, "Wrote out.CSV");
        assert_eq!(lab.read("out.CSV"), format!("\u{feff}{}", lab.grade(&[by, &["in"]].concat()).out));
    }
}

#[test]
fn the_report_stands_alone_and_names_what_could_not_be_graded() {
    let lab = class();
    lab.grade(&["in", "-o", "report.html"]).succeeded();
    lab.write("in/cut.json", &lab.read("in/1.json")[..70]).write("in/4.json", hand_in("<img src=x>", &[7]));
    lab.grade(&["in", "-o", "report.html"]).failed_with("cut.json");

    let page = main_as_xml(&lab.read("report.html"));
    let document = roxmltree::Document::parse(&page).unwrap();
    let texts = |tag: &str| {
        let nodes = document.descendants().filter(|node| node.has_tag_name(tag));
        nodes.filter_map(|node| node.text()).collect::<Vec<_>>()
    };
    assert_eq!(texts("h2"), ["What to reteach", "Notes", "Students", "Tasks", "Wrong answers and mistakes"]);
    assert_eq!(texts("h3")[..2], ["hw/four", "hw/three"]);
    assert!(texts("th").contains(&"<img src=x>") && texts("li").concat().contains("in/cut.json"));
    let fetches = |node: roxmltree::Node| node.has_attribute("src") || node.has_attribute("href");
    assert!(!document.descendants().any(|node| node.has_tag_name("script") || fetches(node)));
}

#[test]
fn no_other_file_is_overwritten_and_nor_are_grades_with_nothing() {
    let lab = class();
    lab.write("roster.csv", "Name\nAnn Lee\n").run(&["handout", "hw.md", "-o", "hw.html"]).succeeded();
    lab.grade(&["in", "-o", "grades.csv"]).succeeded();
    for (path, file, cause) in [
        ("in", "roster.csv", "is not a table of grades"),
        ("in", "hw.html", "is not a report of grades"),
        ("in", "in/1.json", "must end with .csv"),
        ("mistyped", "grades.csv", "no such file"),
    ] {
        let before = lab.read(file);
        lab.grade(&[path, "-o", file]).failed_with(cause);
        assert_eq!(lab.read(file), before);
    }
}

#[test]
fn a_written_answer_that_is_changed_after_the_due_time_is_late() {
    let lab = Lab::new();
    lab.write("hw.md", "```task\nid: why\nask: Why?\ngoal: text\n```\n");
    for (day, typed) in [(4, "answer First draft"), (6, "task why\nanswer Second draft"), (8, "")] {
        lab.pipe(&["learn", "hw.md"], typed).succeeded();
        lab.run(&["handin", "--name", "Ann", "-o", "out.json"]).succeeded();
        let time = json!(format!("2026-10-0{day}T17:00:00Z"));
        lab.write(&format!("class/{day}.json"), edited(&lab.read("out.json"), |file| file["time"] = time));
    }
    let table = lab.grade(&["--by", "student", "--due", "2026-10-05", "class"]).succeeded().out;
    assert_eq!(column(&table, "late"), ["1"]);
    assert!(column(&table, "handed_in")[0].starts_with("2026-10-06"), "{table}");
}

#[test]
fn the_report_can_be_read_without_the_lesson() {
    let lab = Lab::new();
    let task = "id: t\nvary: n = 2 to 9\nask: Add $n.\nsetup: graph [('P', 'Q')]\ngoal: number 0 x $n\n\
                wrong: 1\nwhy: Sums, e.g. of $n, add. Look again.\nsolution: auto";
    lab.write("hw.md", format!("```task\n{task}\n```\n"));
    lab.pipe(&["learn", "hw.md"], "answer 1").succeeded();
    lab.run(&["handin", "--name", "Ann", "-o", "ann.json"]).succeeded();
    lab.grade(&["-o", "report.html", "ann.json"]).succeeded();
    for phrase in
        ["P: Q", "Right: <code>answer 0</code>", "This task varies", "<span>Sums, e.g. of n, add.</span>"]
    {
        assert_says(&lab.read("report.html"), phrase);
    }
}

#[test]
fn the_report_shows_the_question_that_the_class_was_set() {
    let lab = Lab::new();
    let old = String::from_utf8(fixture("stored/course-1.json")).unwrap();
    let missed = edited(&old, |file| {
        file["lessons"]["game"]["big-moment"]["attempts"] =
            json!([{"seed": 1, "correct": false, "evidence": {"letters": "a"}}]);
    });
    lab.write("old.json", missed).run(&["grade", "-o", "report.html", "old.json"]).succeeded();
    let report = lab.read("report.html");
    assert!(report.contains("<li>All on peg 2") && !report.contains("This task varies"), "{report}");
}
