//! An instructor's own marks, the pages that go back to students, and names that are one student's.

use serde_json::json;

use crate::support::class::{column, utf16, zip};
use crate::support::{Lab, assert_has, assert_says, fixture, main_as_xml};

const LESSON: &str = "---\nid: hw\n---\n\n# Homework\n\n\
    ```task\nid: three\nask: How many moves do three disks take?\ngoal: number 7\nwrong: 8\nwhy: That is one too many.\nsolution: auto\n```\n\n\
    ```task\nid: why\nask: Why does it double?\ngoal: text\npoints: 4\n```\n";

/// The student goes on from any work that they have done before.
fn hands_in(lab: &Lab, name: &str, typed: &str, file: &str) {
    std::fs::create_dir_all(lab.path("class")).unwrap();
    lab.pipe(&["learn", "hw.md", "--student", name], typed).succeeded();
    lab.run(&["handin", "--student", name, "--name", name, "-o", &format!("class/{file}")]).succeeded();
}

fn class() -> Lab {
    let lab = Lab::new();
    lab.write("hw.md", LESSON);
    hands_in(&lab, "Ann Lee", "answer 7\nanswer The small tower moves twice, café or no café.\n", "ann.json");
    hands_in(&lab, "Ben Okafor", "answer 8\nskip\nanswer =1+1 <b>is</b> \"two\"\n", "ben.json");
    lab
}

fn points(lab: &Lab, more: &[&str]) -> Vec<String> {
    let table = lab.grade(&[&["--by", "student", "class"], more].concat()).succeeded().out;
    column(&table, "points")
}

fn marked(rows: &str) -> String {
    format!("student,lesson,task,answer,points,comment\n{rows}")
}

#[test]
fn written_answers_go_out_as_a_table_and_come_back_as_points() {
    let lab = class();
    let table = lab.grade(&["--by", "answer", "class"]).succeeded().out;
    let rows = "Ann Lee,hw,why,\"The small tower moves twice, café or no café.\",,\n\
        Ben Okafor,hw,why,\"'=1+1 <b>is</b> \"\"two\"\"\",,\n";
    assert_eq!(table, marked(rows));
    assert_eq!(points(&lab, &[]), ["1", "0"]);

    lab.write("marks.csv", table.replacen(",,\n", ",4,Good\n", 1).replacen(",,\n", ",1.5,\n", 1));
    let run = lab.grade(&["--by", "student", "--marks", "marks.csv", "class"]).succeeded();
    assert!(run.out.lines().next().unwrap().ends_with(",hw/three,hw/why,points,max_points"));
    assert_eq!(column(&run.out, "points"), ["5", "1.5"]);
    assert_eq!(column(&run.out, "max_points"), ["5", "5"]);
    assert_eq!(column(&run.out, "done"), ["2", "0"]);
    assert!(!run.err.contains("to mark"), "{}", run.err);

    let result = &lab.grade(&["--json", "--marks", "marks.csv", "class"]).lines()[0];
    assert_has(&result["students"][1], json!({"points": 1.5, "max_points": 5, "written": 1}));
    assert_has(&result["answers"][0], json!({"student": "Ann Lee", "points": 4, "comment": "Good"}));
}

#[test]
fn a_lesson_with_no_points_has_those_columns_only_with_marks() {
    let lab = class();
    lab.write("hw.md", LESSON.replace("points: 4\n", "")).write("marks.csv", marked(""));
    assert!(!lab.grade(&["--by", "student", "class"]).out.contains("points"));
    assert_eq!(points(&lab, &["--marks", "marks.csv"]), ["1", "0"]);
}

#[test]
fn marks_are_read_as_any_spreadsheet_saves_them() {
    let lab = class();
    let german = "student;lesson;task;answer;points;comment\r\nBen Okafor;hw;why;\"=1+1 <b>is</b> \"\"two\"\"\";1,5;\"Hm;\nso\"\r\n\
        Ann Lee;hw;why;The small tower moves twice, caf? or no caf?.;4,00;\r\n;;;;;\r\n";
    for table in [
        german.as_bytes().to_vec(),
        format!("\u{feff}sep=;\r\n{german}").into_bytes(),
        format!("Table 1\n{german}").into_bytes(),
        utf16(&german.replace(';', "\t")),
        b"Points,Task,Lesson,Student\r\"1,5\",WHY,hw,\"okafor, ben\"\r 4 ,why,hw,ann  lee".to_vec(),
        fixture("stored/marks-1.csv"),
    ] {
        lab.write("marks.csv", &table);
        assert_eq!(
            points(&lab, &["--marks", "marks.csv"]),
            ["5", "1.5"],
            "{}",
            String::from_utf8_lossy(&table)
        );
    }
}

#[test]
fn a_slip_in_the_marks_is_named_and_nothing_is_written() {
    let lab = class();
    for (table, cause) in [
        (
            marked("Ann Lee,hw,why,,44,\n").into_bytes(),
            "marks.csv:2: \"Ann Lee\" has 44 points for hw/why, which is worth 4",
        ),
        (marked("Ann Lee,hw,why,,01. Mai,\n").into(), "which is not a number of points"),
        (marked("Ann Lee,hw,why,,-1,\n").into(), "which is not a number of points"),
        (marked("Ann Lee,hw,why,,1,\nAnn Lee,hw,why,,2,\n").into(), "two different marks"),
        (marked("Ann Lee,hw,why,,1,5,Good\n").into(), "Line 2 has more cells"),
        (marked("Ann Lee,hw,why,,1,\"Good\nBen Okafor,hw,why,,2,\n").into(), "never closed"),
        (
            b"student,lesson,task,answer,points,comment\nAnn Lee,hw,why,caf\xe9,1,\n".into(),
            "choose CSV UTF-8",
        ),
        (zip(&[("xl/workbook.xml", "")]), "choose CSV UTF-8"),
        (b"\"student,lesson,task,answer,points,comment\";;\n".into(), "each row of this table for one cell"),
        (b"Name\nAnn Lee\n".into(), "not a table of marks"),
    ] {
        lab.write("marks.csv", table);
        lab.grade(&["--marks", "marks.csv", "--feedback", "back", "-o", "out.csv", "class"])
            .failed_with(cause);
        assert!(!lab.path("out.csv").exists() && !lab.path("back").exists());
    }
}

#[test]
fn a_row_for_a_judged_task_overrides_its_verdict_and_a_stray_row_is_noted() {
    let lab = class();
    lab.write("marks.csv", marked("Ben Okafor,hw,three,,1,A fair reading\nAnn Lee,hw,three,,0.5,\nZed,hw,why,,1,\nAnn Lee,hw,nine,,1,\n"));
    let run = lab.grade(&["--marks", "marks.csv", "class"]).succeeded();
    assert_eq!(column(&run.out, "status"), ["open", "written", "done", "written"]);
    assert_says(
        &run.err,
        "hw/why for \"Zed\" (no one student has that name) and hw/nine for \"Ann Lee\" (who",
    );
    assert_says(&run.err, "takes points from work that is judged right, in hw/three for \"Ann Lee\"");
    assert_eq!(points(&lab, &["--marks", "marks.csv"]), ["0.5", "1"]);
}

#[test]
fn marks_outlast_late_hand_ins_and_never_go_to_another_answer() {
    let lab = class();
    let table = "student;lesson;task;answer;points;comment;mine\nAnn Lee;hw;why;The small tower moves twice, café or no café.;3,5;Good, - but why?;x\n\
        Ben Okafor;hw;why;\"'=1+1 <b>is</b> \"\"two\"\"\";1;;\n";
    lab.write("marks.csv", table);
    hands_in(&lab, "Cy Wu", "answer 7\nanswer It is late but right.\n", "cy.json");
    hands_in(&lab, "Ben Okafor", "task why\nanswer =1-1 <b>is</b> \"two\"\n", "ben.json");

    let run = lab.grade(&["--by", "answer", "-o", "marks.csv", "class"]).succeeded();
    assert_says(&run.err, "needs marking again, in hw/why for \"Ben Okafor\"");
    let rewritten = lab.read("marks.csv");
    assert_eq!(
        Vec::from_iter(rewritten.lines().skip(1)),
        [
            "Ann Lee;hw;why;\"The small tower moves twice, café or no café.\";\"3,5\";\"Good,' - but why?\";x",
            "Ben Okafor;hw;why;\"'=1-1 <b>is</b> \"\"two\"\"\";;;",
            "Cy Wu;hw;why;It is late but right.;;;",
            "Ben Okafor;hw;why;\"'=1+1 <b>is</b> \"\"two\"\"\";1;;",
        ]
    );
    lab.grade(&["--by", "answer", "--marks", "marks.csv", "-o", "marks.csv", "class"]).succeeded();
    assert_eq!(lab.read("marks.csv"), rewritten);
    assert_eq!(points(&lab, &["--marks", "marks.csv"]), ["4.5", "0", "1"]);

    lab.write("other.csv", marked(""));
    for flags in [&["--by", "student"][..], &["--by", "answer", "--marks", "other.csv"]] {
        lab.grade(&[flags, &["-o", "marks.csv", "class"]].concat())
            .failed_with("has marks that would be lost");
    }
    assert_eq!(lab.read("marks.csv"), rewritten);
}

#[test]
fn a_mark_follows_its_answer_when_a_namesake_turns_up_or_an_id_becomes_a_date() {
    let lab = Lab::new();
    lab.write("hw.md", LESSON.replace("id: why", "id: 1-2"));
    hands_in(&lab, "Ann Lee", "skip\nanswer 007\n", "leeann_202_9002_work.json");
    lab.write("marks.csv", marked("Ann Lee,hw,1-2,7,2,\n"));
    assert_eq!(points(&lab, &["--marks", "marks.csv"]), ["2"]);

    lab.pipe(&["learn", "hw.md", "--student", "other"], "skip\nanswer It is her own.\n").succeeded();
    lab.run(&["handin", "--student", "other", "--name", "Ann Lee", "-o", "class/leeann_101_9001_work.json"])
        .succeeded();
    assert_eq!(points(&lab, &["--marks", "marks.csv"]), ["0", "2"]);
    lab.write("marks.csv", marked("Ann Lee,hw,02-Jan,It is her own.,3,\nAnn Lee,hw,three,,1,\n"));
    assert_eq!(points(&lab, &["--marks", "marks.csv"]), ["3", "0"]);
}

#[test]
fn a_mark_goes_to_no_other_question_student_or_answer() {
    let lab = Lab::new();
    let task = |id: &str, goal: &str| format!("```task\nid: {id}\nask: Question {id}?\ngoal: {goal}\n```\n");
    lab.write(
        "hw.md",
        [task("1.1", "number 7\nsolution: auto"), task("1.10", "text"), task("2", "text"), task("3", "text")]
            .concat(),
    );
    hands_in(&lab, "Wei Li", "skip\nanswer It doubles\nanswer yes\nanswer yes\n", "wei.json");
    for (rows, counted) in [
        ("Wei Li,hw,1.1,It doubles,1,\n", "0,1,0,0"),
        ("Wei Li,hw,2,yes,1,\n", "0,0,1,0"),
        ("Wei Li,hw,1.10,yes,1,\n", "0,0,0,0"),
        ("Wei Li,hw,2,Yes!,1,\n", "0,0,0,0"),
        ("Li Wei,hw,1.1,,1,\n", "0,0,0,0"),
    ] {
        lab.write("marks.csv", marked(rows));
        assert_says(
            &lab.grade(&["--by", "student", "--marks", "marks.csv", "class"]).out,
            &format!("wei.json,{counted},"),
        );
    }
    lab.write("marks.csv", marked("Wei Li,hw,2,,0,Nothing came in\n"));
    assert_says(&lab.grade(&["--marks", "marks.csv", "class"]).err, "needs marking again, in hw/2");
}

#[test]
fn each_student_gets_a_page_with_their_own_work_alone() {
    let lab = class();
    lab.write("marks.csv", marked("Ann Lee,hw,why,,3,Say <i>which</i> tower.\n"));
    lab.write("roster.csv", "Name\nAnn Lee\nBen Okafor\nCy Wu\n");
    let flags = ["--marks", "marks.csv", "--roster", "roster.csv", "class", "--feedback"];
    let run = lab.grade(&[&flags[..], &["back/week 1"]].concat()).succeeded();
    assert_eq!(run.out, "Wrote back/week 1: a page each for 3 students.\n");

    let [ann, ben, cy] = ["Ann Lee", "Ben Okafor", "Cy Wu"]
        .map(|name| main_as_xml(&lab.read(&format!("back/week 1/{name}.html"))));
    for said in ["<b>4</b> of 5 points", "right first time", "The small tower", "Say &lt;i&gt;which"] {
        assert_says(&ann, said);
    }
    for said in [
        "<b>0</b> of 5 points",
        "You answered <code>8</code>. That is one too many.",
        "not marked yet",
        "&lt;b&gt;is",
    ] {
        assert_says(&ben, said);
    }
    assert_says(&cy, "No work came in");
    for (page, others) in [
        (&ann, ["Ben", "Cy ", "too many"]),
        (&ben, ["Ann", "small tower", "which"]),
        (&cy, ["Ann", "Ben", "tower"]),
    ] {
        assert!(others.iter().chain(&[".json"]).all(|other| !page.contains(other)), "{page}");
    }

    lab.grade(&[&flags[..], &["back.zip"]].concat()).succeeded();
    lab.grade(&[&flags[..], &["back.zip"]].concat()).succeeded();
    assert_says(&lab.grade(&["class", "--feedback", "back/week 1"]).err, "still has Cy Wu.html");
    lab.write("back/week 1/Ben Okafor.html", "Mine").write("back/week 1/Ann Lee.html", "");
    lab.grade(&["class", "--feedback", "back/week 1"]).failed_with("is not a page of feedback");
    assert_eq!(lab.read("back/week 1/Ann Lee.html"), "");
}

#[test]
fn near_names_are_offered_and_merged_only_when_asked() {
    let lab = class();
    hands_in(&lab, "Annie", "skip\nanswer A later and better answer.\n", "annie.json");
    lab.write("roster.csv", "Name\nAnn Lee\nBen Okafor\n");
    for roster in [&[][..], &["--roster", "roster.csv"]] {
        let run = lab.grade(&[roster, &["--by", "student", "class"]].concat()).succeeded();
        assert_eq!(column(&run.out, "student").len(), 3);
        assert_says(&run.err, "Is it \"Ann Lee\"? If so, `--same \"Annie=Ann Lee\"` merges them.");
    }

    lab.write("marks.csv", marked("Annie,hw,why,A later and better answer.,4,\n"));
    for flags in [&["--same", "annie = Ann Lee"][..], &["--same", "Ann Lee=Annie", "--roster", "roster.csv"]]
    {
        let run =
            lab.grade(&[flags, &["--by", "student", "--marks", "marks.csv", "class"]].concat()).succeeded();
        assert_eq!(column(&run.out, "student"), ["Ann Lee", "Ben Okafor"]);
        assert_eq!(column(&run.out, "points"), ["5", "0"]);
        assert!(!run.err.contains("--same"), "{}", run.err);
    }
    assert!(!lab.grade(&["--same", "Annie=Ann Lee", "class"]).out.contains("Annie"));
    assert_says(
        &lab.grade(&["--same", "Anie=Ann Lee", "class"]).err,
        "names \"Anie\", from whom there is no work",
    );
    lab.grade(&["--same", "Annie", "class"]).failed_with("not two names");
}

#[test]
fn a_folder_brings_its_own_lesson_and_roster_but_never_its_marks() {
    let lab = class();
    lab.write("class/week.md", format!("{LESSON}\nTry `graph load towns.csv`.\n"));
    lab.write("class/towns.csv", "Ann Lee,Wells\n")
        .write("class/list.csv", "Name\nAnn Lee\nCy Wu\nBen Okafor\n");
    lab.write("class/marks.csv", marked("Ben Okafor,hw,why,,4,\n")).write("class/notes.md", "# Sorry");
    let run = lab.run(&["grade", "--by", "student", "class"]).succeeded();
    assert_eq!(column(&run.out, "student"), ["Ann Lee", "Cy Wu", "Ben Okafor"]);
    assert_eq!(column(&run.out, "points"), ["1", "0", "0"]);
    for note in [
        "The lesson is taken from class/week.md.",
        "The roster is taken from class/list.csv.",
        "The marks in class/marks.csv count only if",
        "Passed over what is not a hand-in: class/notes.md.",
    ] {
        assert_says(&run.err, note);
    }
    let named =
        lab.run(&["grade", "--by", "student", "hw.md", "class/list.csv", "class/ann.json", "class/ben.json"]);
    assert_eq!(named.succeeded().out, run.out);
}

#[test]
fn a_lesson_that_a_student_sent_does_not_grade_the_class() {
    let (lab, easier) = (class(), LESSON.replace("number 7\nwrong: 8", "number 8\nwrong: 7"));
    let done = |arguments: &[&str]| {
        column(&lab.run(&[&["grade", "--by", "student"], arguments].concat()).succeeded().out, "done")
    };
    lab.write("class/ben.zip", zip(&[("hw.md", &easier), ("ben.json", &lab.read("class/ben.json"))]))
        .write("class/okaforben_7_9001_hw.md", &easier);
    assert_eq!(done(&["class"]), ["0", "0"]);

    lab.run(&["share", "hw.md", "-o", "class/copy.zip"]).succeeded();
    assert_eq!(done(&["class"]), ["1", "0"]);
    assert_says(&lab.run(&["grade", "class"]).err, "copy.zip is the students' copy");
    lab.write("class/hw.md", LESSON).write("class/hw (1).md", &easier);
    lab.run(&["grade", "class"]).failed_with("are two versions of one lesson");
    assert_eq!(done(&["--lesson", "hw.md", "class"]), ["1", "0"]);
}

#[test]
fn a_workbook_is_told_to_be_saved_as_csv() {
    let lab = class();
    lab.write("class/roster.xlsx", zip(&[("xl/workbook.xml", "")]));
    lab.grade(&["--roster", "class/roster.xlsx", "class"]).failed_with("choose CSV UTF-8");
    assert_says(&lab.grade(&["class"]).succeeded().err, "class/roster.xlsx: This is a workbook");
}
