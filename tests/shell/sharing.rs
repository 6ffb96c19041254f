//! `hanoi share`, and the students' copy on its way to a student and back.

use std::io::Read;

use flate2::read::DeflateDecoder;
use serde_json::json;

use crate::support::class::{column, zip};
use crate::support::python::needs_python;
use crate::support::{Lab, assert_error, assert_has, assert_says};

const WEEK: &str = "# Roads\n\n![The island](img/my%20map.svg)\n\n```hanoi\nsource show.hanoi\n```\n\n\
    ```task\nid: far\nask: How far is C from A?\nsetup: graph load data/roads.txt\ngoal: number 2\n\
    hint: COUNT THE ROADS\nsolution: source answer.hanoi\n```\n\nAFTERWORD\n\n\
    ```task\nid: why\nask: Why?\ngoal: text\n```\n";

const FUNCTION: &str = "---\nid: code\n---\n\n> ```task\n> id: double\n> ask: Double it.\n> hidden: double(777)\n>   -> 1554\n\
    > goal: function double\n> case: double(1) -> 2\n> hidden: double(0) -> 0\n> ```\n>\n\
    > ```python solution\n> def double(n): return 2 * n\n> ```\n";

/// The instructor's folder is `own`.
pub fn with_week() -> Lab {
    let lab = Lab::new();
    lab.write("own/week1.md", WEEK)
        .write("own/data/roads.txt", "A B\nB C\n")
        .write("own/towns.txt", "X Y\n")
        .write("own/show.hanoi", "graph load towns.txt")
        .write("own/answer.hanoi", "answer 2")
        .write("own/img/my map.svg", "<svg xmlns='http://www.w3.org/2000/svg'></svg>")
        .write("own/marks.csv", "Ann,3");
    lab
}

pub fn shared(lab: &Lab, lesson: &str) -> Vec<(String, Vec<u8>)> {
    lab.run(&["share", lesson, "-o", "week1.zip"]).succeeded();
    let archive = rawzip::ZipArchive::from_slice(std::fs::read(lab.path("week1.zip")).unwrap()).unwrap();
    let unpacked = |entry: rawzip::ZipFileHeaderRecord| {
        let mut bytes = Vec::new();
        DeflateDecoder::new(archive.get_entry(entry.wayfinder()).unwrap().data())
            .read_to_end(&mut bytes)
            .unwrap();
        (String::from_utf8(entry.file_path().as_bytes().to_vec()).unwrap(), bytes)
    };
    archive.entries().map(|entry| unpacked(entry.unwrap())).collect()
}

fn names(files: &[(String, Vec<u8>)]) -> Vec<&str> {
    files.iter().map(|(name, _)| name.as_str()).collect()
}

fn task_with(setup: &str) -> String {
    format!("```task\nid: t\nask: Say 1.\n{setup}\ngoal: number 1\nsolution: auto\n```\n")
}

#[test]
fn the_zip_has_the_files_that_are_used_and_shows_no_answer() {
    let files = shared(&with_week(), "own/week1.md");
    assert_eq!(names(&files), ["week1.md", "data/roads.txt", "img/my map.svg", "show.hanoi", "towns.txt"]);
    let readable = String::from_iter(files.iter().map(|(_, bytes)| String::from_utf8_lossy(bytes)));
    assert_says(&readable, "# Roads");
    for secret in ["number 2", "COUNT THE", "answer 2", "AFTERWORD"] {
        assert!(!readable.contains(secret), "{secret}");
    }
}

#[test]
fn the_copy_opens_under_one_id_however_it_is_unpacked_packed_and_renamed() {
    let teacher = with_week();
    let files = shared(&teacher, "own/week1.md");
    teacher.run(&["share", "own/week1.md", "-o", "one.md"]).succeeded();
    let moved = |folder: &str| {
        Vec::from_iter(files.iter().map(|(name, bytes)| (format!("{folder}{name}"), bytes.clone())))
    };
    let mut from_a_mac = moved("week1 2/");
    from_a_mac.push(("__MACOSX/week1 2/._week1.md".into(), b"\0\x05\x16\x07".to_vec()));
    from_a_mac.push(("week1 2/my notes.md".into(), b"# Not\xe9s".to_vec()));
    let mut from_notepad = moved("week1\\");
    from_notepad[0].1 =
        format!("\u{feff}{}", String::from_utf8_lossy(&files[0].1).replace('\n', " \r\n")).into();
    from_notepad[0].0 = "week1\\week1 - Copy.md".into();
    for (name, given) in [
        ("week1 (1).zip", vec![("week1 (1).zip".into(), zip(&files))]),
        ("Archive.zip", vec![("Archive.zip".into(), zip(&from_a_mac))]),
        ("WEEK1.ZIP", vec![("WEEK1.ZIP".into(), zip(&from_notepad))]),
        ("twice.zip", vec![("twice.zip".into(), zip(&[("week1.zip", zip(&files)), ("readme.txt", vec![])]))]),
        ("new", vec![("new/week1.zip".into(), zip(&files))]),
        ("here/week1.md", moved("here/")),
        ("week1", moved("week1/week1/")),
        ("alone.md", vec![("alone.md".into(), files[0].1.clone())]),
        ("one (2).md", vec![("one (2).md".into(), teacher.read("one.md").into())]),
    ] {
        let student = Lab::new();
        for (name, bytes) in given {
            student.write(&name, bytes);
        }
        let run = student.pipe(&["learn", name, "--json"], "2\ntasks").succeeded();
        assert_eq!(run.err, "", "{name}");
        let mut results = run.lines();
        assert_has(&results.pop().unwrap(), json!({"lesson": "week1"}));
        assert_has(&results.pop().unwrap(), json!({"correct": true}));
        student.run(&["check", name]).succeeded();
    }
}

#[test]
fn work_on_the_copy_counts_against_the_original_and_the_copy() {
    let lab = with_week();
    shared(&lab, "own/week1.md");
    lab.pipe(&["learn", "week1.zip"], "2\nanswer Because.").succeeded();
    lab.run(&["handin", "--name", "Ann", "-o", "ann.json"]).succeeded();
    for lesson in ["own/week1.md", "week1.zip"] {
        let run = lab.run(&["grade", "--lesson", lesson, "ann.json"]).succeeded();
        assert_eq!(column(&run.out, "status"), ["done", "written"], "{}", run.err);
    }
}

#[test]
fn hidden_cases_stay_with_the_instructor() {
    needs_python!();
    let lab = Lab::new();
    lab.write("code.md", FUNCTION);
    let run = lab.run(&["share", "code.md", "-o", "code.zip", "--json"]).succeeded();
    assert_has(&run.lines()[0], json!({"lesson": "code", "tasks": 1, "hidden": 2, "files": []}));
    assert_says(&run.err, "has Python, which was not run");
    lab.pipe(&["learn", "code.zip"], "def double(n): return 2\n\nsubmit").succeeded();
    lab.run(&["handin", "--name", "Ann", "-o", "ann.json"]).succeeded();
    let status =
        |more: &[&str]| column(&lab.run(&[&["grade", "ann.json", "--lesson"], more].concat()).out, "status");
    assert_eq!(status(&["code.md"]), ["done"]);
    assert_eq!(status(&["code.zip", "--allow-python"]), ["done"]);
    assert_ne!(status(&["code.md", "--allow-python"]), ["done"]);
}

#[test]
fn a_lesson_that_fails_its_check_is_not_shared_and_no_other_file_is_replaced() {
    let lab = with_week();
    lab.run(&["share", "own/week1.md", "-o", "own/week1.md"]).failed_with("is not a students' copy");
    lab.write("photos.zip", zip(&[("week1.md", WEEK)]));
    lab.run(&["share", "own/week1.md", "-o", "photos.zip"]).failed_with("is not a students' copy");
    lab.run(&["share", "own/week1.md", "-o", "week1.pdf"]).failed_with("must end with .zip");
    assert_eq!(lab.read("own/week1.md"), WEEK);
    assert_eq!(shared(&lab, "own/week1.md"), shared(&lab, "own/week1.md"));

    lab.write("own/answer.hanoi", "answer 3");
    let run = lab.run(&["share", "own/week1.md", "-o", "new.zip"]).failed_with("nothing was written");
    assert_says(&run.err, "The solution does not meet the goal");
    assert!(!lab.path("new.zip").exists());
}

#[test]
fn every_draw_has_its_file() {
    let lab = Lab::new();
    lab.write("a.md", task_with("vary: n = 1 to 150\nsetup: graph load g$n.txt"));
    for number in 1..=150 {
        lab.write(&format!("g{number}.txt"), "A B\n");
    }
    assert_eq!(shared(&lab, "a.md").len(), 151);
    std::fs::remove_file(lab.path("g149.txt")).unwrap();
    lab.run(&["share", "a.md", "-o", "b.zip"]).failed_with("g149.txt");
}

#[test]
fn files_are_found_without_running_python_and_a_students_own_file_is_not_among_them() {
    let lab = Lab::new();
    let demo = "```hanoi\npython lib/tools.py\ncall 1\nfor n in 1 to 2: graph load g$n.txt\n```\n";
    lab.write("a.md", format!("Type `graph load extra.txt directed`, and then `python mine.py`.\n\n{demo}"));
    lab.write("lib/tools.py", "import more").write("lib/more.py", "").write("mine.py", "ANSWER = 1");
    lab.write("g1.txt", "A B").write("g2.txt", "A B").write("extra.txt", "A B");
    let wanted = ["a.md", "extra.txt", "g1.txt", "g2.txt", "lib/more.py", "lib/tools.py"];
    assert_eq!(names(&shared(&lab, "a.md")), wanted);
}

#[test]
fn a_graph_in_a_block_of_code_goes_along_and_a_linked_file_is_named_as_left_out() {
    let lab = Lab::new();
    lab.write("a.md", "```\nnew 3\ngraph load b.txt\n```\n\nSee [the notes](notes.pdf) and [the end](#end).");
    lab.write("b.txt", "A B").write("notes.pdf", "");
    assert_eq!(names(&shared(&lab, "a.md")), ["a.md", "b.txt"]);
    let said = lab.run(&["share", "a.md", "-o", "a.zip"]).succeeded().err;
    assert!(said.contains("\"notes.pdf\" is left out") && !said.contains("#end"), "{said}");
}

#[test]
fn an_image_that_is_linked_to_as_well_goes_along() {
    let lab = Lab::new();
    lab.write("a.md", "[![A map](map.svg)](map.svg)")
        .write("map.svg", "<svg xmlns='http://www.w3.org/2000/svg'></svg>");
    assert_eq!(names(&shared(&lab, "a.md")), ["a.md", "map.svg"]);
    assert_eq!(lab.run(&["share", "a.md", "-o", "a.zip"]).succeeded().err, "");
}

#[test]
fn a_file_outside_the_folder_needs_leave_and_then_travels_in_the_seal() {
    let lab = Lab::new();
    lab.write("own/a.md", task_with("setup: graph load ../far.txt")).write("far.txt", "A B");
    lab.run(&["share", "own/a.md", "-o", "a.zip"]).failed_with("--allow-read");
    assert!(!lab.path("a.zip").exists());
    lab.run(&["share", "own/a.md", "-o", "a.zip", "--allow-read"]).succeeded();
    std::fs::remove_file(lab.path("far.txt")).unwrap();
    lab.run(&["check", "a.zip"]).succeeded();
}

#[test]
fn a_copy_that_is_spoiled_says_how_and_none_is_rewritten() {
    let lab = with_week();
    let files = shared(&lab, "own/week1.md");
    let sealed = String::from_utf8_lossy(&files[0].1);
    let whole = zip(&files);
    // The writer would mend such a name.
    let mut climbing = zip(&[("__/a.md", WEEK), ("b.txt", "")]);
    while let Some(at) = climbing.windows(3).position(|bytes| bytes == b"__/") {
        climbing[at..at + 2].copy_from_slice(b"..");
    }
    for (bytes, cause) in [
        (sealed[..sealed.len() - 40].into(), "cut short or changed"),
        (sealed.replacen("H4sI", "H4sJ", 1).into(), "cut short or changed"),
        (whole[..whole.len() / 2].to_vec(), "was cut short"),
        (climbing, "has no lesson in it"),
        (zip(&[("a.md", task_with("")), ("b.md", WEEK.into())]), "several lessons, such as a.md and b.md"),
    ] {
        lab.write("bad.zip", bytes);
        assert_error(&lab.error("learn bad.zip"), "bad_file", cause);
    }
    lab.write("stale.zip", zip(&[("a.md", "```hanoi\nnew 1\n```\n\n```output\n```\n")]));
    lab.run(&["check", "--update", "stale.zip"]).failed_with("cannot be rewritten");
}

#[test]
fn a_student_loads_a_graph_that_came_with_the_lesson_unless_they_have_their_own() {
    let lab = with_week();
    shared(&lab, "own/week1.md");
    let typed = "learn week1.zip; graph load towns.txt";
    lab.write("own/week1.md", "Type `graph load towns.txt`.").run(&[
        "share",
        "own/week1.md",
        "-o",
        "week1.zip",
    ]);
    assert_has(&lab.last(typed), json!({"node_count": 2}));
    lab.write("towns.txt", "X Y\nY Z\n");
    assert_has(&lab.last(typed), json!({"node_count": 3}));
}

#[test]
fn large_files_lie_only_beside_the_lesson() {
    let lab = Lab::new();
    let edges = String::from_iter((0..60_000).map(|node| format!("n{node} n{}\n", node + 1)));
    lab.write("own/a.md", task_with("setup: graph load long.txt\nshow: nothing"))
        .write("own/long.txt", edges);
    let files = shared(&lab, "own/a.md");
    assert!(files[0].1.len() < 1_000);
    lab.run(&["check", "week1.zip"]).succeeded();
}
