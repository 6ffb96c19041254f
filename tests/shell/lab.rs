//! A lesson as a notebook: what is handed out, what its cells say, and what comes back.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::class::{utf16, zip};
use crate::support::lab_notebook::{LabNotebook, source_of};
use crate::support::python::needs_python;
use crate::support::{Lab, assert_has, assert_says, fixture};

const TOTAL: &str = "def total(n):\n    return 0 if n == 0 else add(total(n - 1), n)";

struct Graded {
    student: String,
    /// As status/attempts/hints, for each task that was touched.
    tasks: BTreeMap<String, String>,
    notes: String,
}

impl Graded {
    fn of(teacher: &Lab, file: &Value, flags: &[&str]) -> Graded {
        teacher.write("back.ipynb", file.to_string());
        let arguments = [&["grade", "--lesson", "sums.md", "back.ipynb"], flags].concat();
        let run = teacher.run(&arguments).succeeded();
        let mut graded = Graded { student: String::new(), tasks: BTreeMap::new(), notes: run.err };
        for row in csv::Reader::from_reader(run.out.as_bytes()).deserialize::<BTreeMap<String, String>>() {
            let row = row.unwrap();
            graded.student.clone_from(&row["student"]);
            let mark = format!("{}/{}/{}", row["status"], row["attempts"], row["hints"]);
            graded.tasks.extend((mark != "open/0/0").then(|| (row["task"].clone(), mark)));
        }
        graded
    }

    fn marks(&self) -> String {
        Vec::from_iter(self.tasks.iter().map(|(task, mark)| format!("{task} {mark}"))).join(", ")
    }
}

fn begun(name: &str) -> (Lab, LabNotebook) {
    let teacher = Lab::with_sums();
    let notebook = LabNotebook::of("sums.md", &teacher, name);
    (teacher, notebook)
}

/// The n of "What is twice n?".
fn own_number(said: &str) -> u32 {
    said.split("twice ").nth(1).unwrap()[..3].parse().unwrap()
}

fn written_answer(teacher: &Lab, file: &Value) -> Value {
    let student = Lab::new();
    student.write("mine.ipynb", file.to_string()).run(&["restore", "mine.ipynb"]).succeeded();
    student.run(&["handin", "--name", "Ann Lee", "-o", "out.json"]).succeeded();
    teacher.write("out.json", student.read("out.json"));
    let hand_in: Value = serde_json::from_str(&student.read("out.json")).unwrap();
    let attempts = hand_in["lessons"]["sums"]["why"]["attempts"].as_array().unwrap();
    attempts.iter().max_by_key(|attempt| attempt["time"].as_u64()).unwrap()["evidence"]["written"].clone()
}

#[test]
fn what_is_handed_out_shows_no_answer_and_the_text_after_a_task_comes_when_it_is_done() {
    let (teacher, mut notebook) = begun("Ann Lee");
    let cells = notebook.cells().iter().enumerate().filter(|(index, _)| *index != 1);
    let seen: String = cells.map(|(_, cell)| source_of(cell)).collect();
    for secret in ["1023", "Gauss", "3003", "total(77)", "add(total", "Three take 7", "That is all"] {
        assert!(!seen.contains(secret), "{secret}");
    }
    for shown in ["Small jobs first.", "def add(a, b):", "return ___ +", "data:image/svg+xml", "= 2n$"] {
        assert_says(&seen, shown);
    }
    assert!(!notebook.answer("ten", 1024).contains("So ten disks take"));
    assert_says(&notebook.answer("ten", "2^10 - 1"), "So ten disks take 1023 moves.");

    teacher.write("ann.ipynb", notebook.file.to_string());
    teacher.run(&["share", "sums.md", "-o", "ann.ipynb"]).failed_with("already exists");
    teacher.run(&["share", "sums.md", "-o", "shared.ipynb"]).succeeded();
}

#[test]
fn the_notebook_carries_the_lessons_files_and_a_starter_with_a_slip_is_judged_for_nothing() {
    needs_python!();
    let teacher = Lab::new();
    let lesson = "# Towns\n\n![A map](map.png) <b>Bold</b>\n\n\
        ```task\nid: way\nask: How far?\nsetup: graph load roads.csv\ngoal: number of distance Kingston Negril\nsolution: auto\n```\n\n\
        ```task\nid: mend\nask: Mend it.\ngoal: function f\ncase: f(1) -> 2\n```\n\n\
        ```python starter\ndef f(n):\n    return n\n```\n\n```python solution\ndef f(n):\n    return n + 1\n```\n";
    teacher.write("sums.md", lesson).write("roads.csv", "from,to\nKingston,Mandeville\nMandeville,Negril\n");
    teacher.write("map.png", b"\x89PNG\r\n");
    let mut notebook = LabNotebook::of("sums.md", &teacher, "Ann Lee");
    let seen: String = notebook.cells().iter().map(source_of).collect();
    for shown in ["![A map](data:image/png;base64,", "&lt;b>Bold", "See it in text", "Mandeville"] {
        assert_says(&seen, shown);
    }
    assert_says(&notebook.answer("way", 2), "Correct!");
    assert_says(&notebook.run("mend"), "`f(1)` returns `1`");
    assert_eq!(Graded::of(&teacher, &notebook.file, &["--allow-python"]).marks(), "way done/1/0");
}

#[test]
fn every_kind_of_task_is_done_in_its_cell_in_any_order_and_running_again_costs_nothing() {
    needs_python!();
    let (teacher, mut notebook) = begun("Ann Lee");
    let all = ["count", "route", "two", "side", "double", "why", "twice", "total", "ten"];
    for task in all {
        assert_says(&notebook.run(task), "Not begun.");
    }
    assert_eq!(Graded::of(&teacher, &notebook.file, &[]).marks(), "");

    assert_says(&notebook.answer("count", "0"), "What must the step show?");
    notebook.answer("count", "0\nS(k+1) = 2(k+1)\n= S(k) + 2\n= 2k + 2\n= 2(k+1)");
    notebook.check("route", "answer = ['A', 'B', 'C']");
    assert_says(&notebook.answer("two", "0 1\n0 1\n1 2"), "It stopped at this line: 0 1");
    notebook.answer("two", "move 0 1; move 0 2\n1 2");
    let side = if notebook.run("side").contains("left") { ("left", 0) } else { ("right", 2) };
    notebook.answer("side", side.1);
    let own = own_number(&notebook.run("double"));
    assert_eq!(own_number(&notebook.answer("double", 1)), own);
    notebook.answer("double", 2 * own);
    notebook.answer("why", "idk");
    assert_says(&notebook.check("total", "def total(n):\n    return n"), "`total(3)`");
    notebook.check("total", TOTAL);
    notebook.check("twice", "def twice(n):\n    return 2 * total(n)");
    notebook.answer("ten", 5);

    let graded = Graded::of(&teacher, &notebook.file, &[]);
    let mut expected = vec![
        "count done/1/0",
        "double done/2/0",
        "route done/1/0",
        "ten open/1/0",
        "total done/2/0",
        "twice done/1/0",
        "two done/1/0",
        "why written/1/0",
    ];
    let pooled = format!("{} done/1/0", side.0);
    expected.push(&pooled);
    expected.sort_unstable();
    assert_eq!(graded.marks(), expected.join(", "));
    assert!(!graded.notes.contains("back.ipynb"), "{}", graded.notes);
    for task in all.into_iter().rev() {
        notebook.run(task);
    }
    assert_eq!(Graded::of(&teacher, &notebook.file, &[]).marks(), graded.marks());
    assert!(notebook.file.to_string().len() < 80_000);
}

#[test]
fn hints_are_counted_once_and_a_task_that_varies_is_worked_out_with_other_values() {
    let (teacher, mut notebook) = begun("Ann Lee");
    assert_says(&notebook.run("ten"), r#"lab.check("ten", hints=1)"#);
    notebook.cell("ten")["source"] = "answer = ''\nlab.check(\"ten\", hints=1)".into();
    for _ in 0..2 {
        let said = notebook.run("ten");
        assert!(said.contains("Three take 7.") && !said.contains("Four"), "{said}");
    }
    let own = own_number(&notebook.run("double"));
    notebook.cell("double")["source"] = "answer = ''\nlab.check(\"double\", hints=1)".into();
    let said = notebook.run("double");
    assert!(said.contains("to itself") && !said.contains(&format!("Add {own}")), "{said}");
    notebook.answer("double", 2 * own);
    assert_eq!(Graded::of(&teacher, &notebook.file, &[]).marks(), "double done/1/1, ten open/0/1");
    notebook.cell("ten")["source"] = "answer = ''\nlab.check(\"ten\", then='skip')".into();
    assert_says(&notebook.run("ten"), "So ten disks take");
}

#[test]
fn help_and_errors_name_nothing_that_a_cell_lacks() {
    needs_python!();
    let (_teacher, mut notebook) = begun("Ann Lee");
    notebook.cell("twice")["source"] = "def twice(n):\n    return n\nlab.check(\"twice\", hints=2)".into();
    let said = notebook.run("twice")
        + &notebook.answer("ten", "(")
        + &notebook.answer("two", "0 2; 0 1; 2 0; 0 2; 2 0; 1 2; 0 2");
    for wanted in ["Put the lines of a solution in order", "and run the cell", r#"then="trace case""#] {
        assert_says(&said, wanted);
    }
    for command in ["letters in order", "`submit`", "`hint`", "`retry`", "`undo`", "`answer", "`help"] {
        assert!(!said.contains(command), "{command} in {said}");
    }
}

#[test]
fn work_outlasts_the_kernel_and_the_machine() {
    let (teacher, mut notebook) = begun("Ann Lee");
    let own = own_number(&notebook.run("double"));
    notebook.answer("double", 2 * own);
    notebook.answer("ten", 1023);
    notebook.restart_kernel();
    assert_says(&notebook.start("Ann Lee", false), "2 of 9 tasks done");
    assert_says(&notebook.answer("ten", 7), "that still counts");

    notebook.replace_machine();
    assert_says(&notebook.start("Ann Lee", true), "2 of 9 tasks done");
    notebook.run("ten");
    notebook.replace_machine();
    notebook.start("ann  lee", false);
    assert_says(&notebook.run("double"), "Correct!");
    assert_eq!(Graded::of(&teacher, &notebook.file, &[]).marks(), "double done/1/0, ten done/2/0");
}

#[test]
fn what_a_cell_holds_is_judged_if_it_was_changed_or_never_checked() {
    needs_python!();
    let (teacher, mut notebook) = begun("Ann Lee");
    let own = own_number(&notebook.run("double"));
    notebook.check("total", "def total(n):\n    return n");
    notebook.answer("why", "First thoughts.");
    notebook.write("total", TOTAL);
    notebook.write("twice", "def twice(n):\n    return both(n) * 2");
    notebook.add_cell("code", "!pip list\ndef both(n):\n    return n * (n + 1) // 2\nboth(3)");
    notebook.write("why", "answer = \"\"\"It says \"stop\" at 0;\n\n  # and n \\le falls.\"\"\"");
    notebook.write("double", &format!("answer = {own} * 2"));
    assert_eq!(written_answer(&teacher, &notebook.file), "It says \"stop\" at 0;\n\n  # and n \\le falls.");

    let graded = Graded::of(&teacher, &notebook.file, &[]);
    assert_eq!(graded.marks(), "double done/1/0, total open/1/0, why written/2/0");
    assert_says(&graded.notes, "The code for total and twice was not checked");
    notebook.clear_outputs();
    let graded = Graded::of(&teacher, &notebook.file, &["--allow-python"]);
    assert_eq!(graded.marks(), "double done/1/0, total done/1/0, twice done/1/0, why written/1/0");
    notebook.write("total", "def total(n):\n    return {0: 0, 3: 6}.get(n)");
    assert_eq!(Graded::of(&teacher, &notebook.file, &["--allow-python"]).tasks["total"], "open/1/0");
}

#[test]
fn writing_outside_the_quotes_is_not_lost_and_nor_is_that_of_a_second_copy() {
    let (teacher, mut notebook) = begun("Ann Lee");
    assert_eq!(Graded::of(&teacher, &notebook.file, &[]).marks(), "");
    notebook.write("why", "# So that it stops.\nanswer = \"\"\"\n\"\"\"");
    notebook.write("double", "answer = \"\" 14");
    assert_eq!(written_answer(&teacher, &notebook.file), "So that it stops.");
    assert_says(
        &Graded::of(&teacher, &notebook.file, &[]).notes,
        "has writing for double outside the quotes",
    );

    notebook.write("why", "answer = \"It ends at 0.\"");
    teacher.write("back (1).ipynb", notebook.file.to_string());
    let run =
        teacher.run(&["grade", "--lesson", "sums.md", "--by", "answer", "back (1).ipynb", "back.ipynb"]);
    assert_says(&run.out, "It ends at 0. [In another copy of the notebook:] So that it stops.");
}

#[test]
fn the_instructor_reads_all_of_a_cell_and_each_copy_of_it() {
    let (teacher, mut notebook) = begun("Ann Lee");
    notebook.check("why", "answer = \"It falls\"\n\"to 0.\"");
    assert_eq!(written_answer(&teacher, &notebook.file), "It falls\n\n[Outside the quotes:]\nto 0.");
    notebook.answer("why", "It falls.");
    let copy = notebook.cell("why").clone();
    notebook.cells().extend([copy.clone(), copy]);
    notebook.answer("why", "Better.");
    assert_eq!(written_answer(&teacher, &notebook.file), "Better.\n\n[In another cell:]\nIt falls.");
}

#[test]
fn what_python_made_of_an_answer_counts_unless_it_is_right_as_typed() {
    let (teacher, mut notebook) = begun("Ann Lee");
    for (task, typed, computed) in [
        ("ten", "answer = 1000\nanswer += 23", "1023"),
        ("route", "answer = A, B, C", "(1, 2, 3)"),
        ("why", "t = 'It falls.'\nanswer = t", "It falls."),
    ] {
        notebook.write(task, typed);
        notebook.run_computing(task, Some(computed));
    }
    assert_eq!(
        Graded::of(&teacher, &notebook.file, &[]).marks(),
        "route done/1/0, ten done/1/0, why written/1/0"
    );
    assert_eq!(written_answer(&teacher, &notebook.file), "It falls.");

    notebook.clear_outputs();
    let graded = Graded::of(&teacher, &notebook.file, &[]);
    assert_eq!(graded.marks(), "route done/1/0, why written/1/0");
    assert_says(&graded.notes, "The answer to ten was not checked");
}

#[test]
fn the_value_that_a_loop_starts_from_is_never_judged() {
    let (teacher, mut notebook) = begun("Ann Lee");
    notebook.write("ten", "answer = 1023\nfor n in range(3):\n    answer += n");
    let said = notebook.run_computing("ten", None);
    assert!(said.contains("could not work out") && !said.contains("Not begun"), "{said}");
    assert_eq!(Graded::of(&teacher, &notebook.file, &[]).marks(), "");
    notebook.run_computing("ten", Some("1026"));
    assert_eq!(Graded::of(&teacher, &notebook.file, &[]).marks(), "ten open/1/0");
}

#[test]
fn the_first_cell_hands_in_all_that_it_says_is_done() {
    let (teacher, mut notebook) = begun("Ann Lee");
    notebook.answer("ten", 1023);
    notebook.answer("why", "It falls.");
    notebook.restart_kernel();
    notebook.clear_outputs();
    for task in ["ten", "why"] {
        notebook.write(task, "");
    }
    assert_says(&notebook.start("Ann Lee", false), "1 of 9 tasks done");
    assert_eq!(Graded::of(&teacher, &notebook.file, &[]).marks(), "ten done/1/0, why written/1/0");
}

#[test]
fn a_function_may_use_one_beside_an_answer_and_an_old_copy_of_its_cell_does_no_harm() {
    needs_python!();
    let (teacher, mut notebook) = begun("Ann Lee");
    notebook.write("ten", "def half(n):\n    return n // 2\nanswer = 1023");
    notebook.write("total", "def total(n):\n    return half(n * n + n)");
    notebook.write("twice", "def twice(n):\n    return 2 * total(n)");
    notebook.add_cell("code", "def total(n):\n    return n\nlab.check('total')");
    let graded = Graded::of(&teacher, &notebook.file, &["--allow-python"]);
    assert_eq!(graded.marks(), "ten done/1/0, total done/1/0, twice done/1/0");
}

#[test]
fn an_answer_is_never_run_as_other_commands() {
    let (teacher, mut notebook) = begun("Ann Lee");
    notebook.write("two", "answer = 'save taken.json'");
    notebook.write("ten", "answer = '5; def f(): open(\"taken.json\", \"w\")'");
    notebook.cell("route")["source"] = "answer = ''\nlab.check(\"route\", then='save taken.json')".into();
    let graded = Graded::of(&teacher, &notebook.file, &["--allow-python"]);
    assert_says(&graded.notes, "`save` cannot be part of an answer");
    assert!(!teacher.path("taken.json").exists());
}

#[test]
fn a_name_may_come_late_and_with_none_the_work_goes_under_the_files() {
    let (teacher, mut notebook) = begun("");
    assert_says(&notebook.answer("ten", 1023), "no name on it yet");
    assert!(!notebook.run("double").contains("What is twice"));
    let graded = Graded::of(&teacher, &notebook.file, &[]);
    assert_eq!((&*graded.student, &*graded.marks()), ("No name in back.ipynb", "ten done/1/0"));

    notebook.start("Ann", false);
    let own = own_number(&notebook.run("double"));
    notebook.start("Ann Lee", false);
    assert_eq!(own_number(&notebook.run("double")), own);
    notebook.write("double", &format!("answer = {}", 2 * own));
    notebook.type_name("Ann B. Lee");
    let graded = Graded::of(&teacher, &notebook.file, &[]);
    assert_eq!((&*graded.student, &*graded.marks()), ("Ann B. Lee", "double done/1/0, ten done/1/0"));
}

#[test]
fn a_friends_verdict_is_not_counted_and_nor_is_the_last_students_at_the_machine() {
    let (teacher, mut ann) = begun("Ann Lee");
    let anns = own_number(&ann.run("double"));
    ann.answer("double", 2 * anns);
    let mut bob = LabNotebook::of("sums.md", &teacher, "Bob Ray");
    assert_ne!(own_number(&bob.run("double")), anns);
    *bob.cell("double") = ann.cell("double").clone();
    let graded = Graded::of(&teacher, &bob.file, &[]);
    assert_eq!(graded.marks(), "double open/1/0");
    assert_says(&graded.notes, "was checked under the name Ann Lee");

    let said = ann.start("Bob Ray", true);
    assert!(said.contains("stays under that name") && !said.contains("done"), "{said}");
}

#[test]
fn cells_may_be_copied_moved_and_deleted() {
    needs_python!();
    let (teacher, mut notebook) = begun("Ann Lee");
    notebook.answer("ten", 1023);
    let copy = notebook.cell("ten").clone();
    notebook.cells().insert(0, copy);
    notebook.cell("total")["source"] = TOTAL.into();
    notebook.cell("route")["source"] = "answer = 'A B C'".into();
    notebook.add_cell("markdown", "It ends since n falls.");
    notebook.add_cell("code", "answer = 1\nlab.check(\"q1\")");
    let graded = Graded::of(&teacher, &notebook.file, &["--allow-python"]);
    assert_eq!(graded.marks(), "ten done/1/0, total done/1/0");
    for note in ["has an answer but no `lab.check`", "may be in a cell of text", "no task \"q1\""] {
        assert_says(&graded.notes, note);
    }

    notebook.cells().remove(2);
    let graded = Graded::of(&teacher, &notebook.file, &[]);
    assert_eq!((&*graded.student, &*graded.tasks["ten"]), ("Ann Lee", "done/1/0"));
    notebook.clear_outputs();
    teacher.write("back.ipynb", notebook.file.to_string());
    teacher.run(&["grade", "--lesson", "sums.md", "back.ipynb"]).failed_with("lost its first cell");
}

#[test]
fn a_cell_from_another_lab_does_not_answer_this_ones_task_of_that_name() {
    let (teacher, mut notebook) = begun("Ann Lee");
    teacher.write("other.md", "```task\nid: why\nask: Why is it fast?\ngoal: text\n```\n");
    let mut other = LabNotebook::of("other.md", &teacher, "Ann Lee");
    other.answer("why", "It halves.");
    *notebook.cell("why") = other.cell("why").clone();
    let graded = Graded::of(&teacher, &notebook.file, &[]);
    assert_eq!(graded.marks(), "");
    assert_says(&graded.notes, "is from another lab, other");
}

#[test]
fn an_answer_to_a_question_that_has_since_changed_is_not_counted_for_the_new_one() {
    let (teacher, mut notebook) = begun("Ann Lee");
    notebook.write("ten", "answer = 1023");
    notebook.write("why", "answer = 'It gets smaller.'");
    let lesson = teacher.read("sums.md").replace("do ten disks take", "are made before the largest of 11");
    teacher.write("sums.md", lesson.replace("does `total` end", "is `total` slow"));
    let graded = Graded::of(&teacher, &notebook.file, &[]);
    assert_eq!(graded.marks(), "");
    assert_says(&graded.notes, "sums/why was answered only when it had another wording");
}

#[test]
fn the_first_format_opens_however_it_is_saved_or_packed_and_other_notebooks_are_passed_over() {
    let (teacher, saved) = (Lab::with_sums(), fixture("stored/notebook-1.ipynb"));
    let mut file: Value = serde_json::from_slice(&saved).unwrap();
    let marks = "count done/1/0, double done/1/0, right done/1/0, route done/1/0, ten done/2/1, total done/1/0, \
                 two done/1/0, why written/1/0";
    assert_eq!(Graded::of(&teacher, &file, &[]).marks(), marks);
    assert_eq!(written_answer(&teacher, &file), "Each call has a smaller n.\nAt 0 it stops.");
    for cell in file["cells"].as_array_mut().unwrap() {
        cell["source"] = source_of(cell).replace('\n', "\r\n").into();
        cell["metadata"] = json!({"id": "x"});
    }
    assert_eq!(Graded::of(&teacher, &file, &[]).marks(), marks);

    let other = json!({"cells": [{"cell_type": "code", "source": "answer = 7"}], "nbformat": 4}).to_string();
    let (renamed, cut) = (utf16(&file.to_string()), saved[..5000].to_vec());
    teacher.write(
        "all.zip",
        zip(&[("ann.txt", renamed), ("notes.ipynb", other.clone().into()), ("cut.ipynb", cut)]),
    );
    let run = teacher.run(&["--json", "grade", "--lesson", "sums.md", "all.zip"]);
    for said in ["Ann Lee", "notes.ipynb", "cut short"] {
        assert_says(&format!("{}{}", run.out, run.err), said);
    }
    teacher.write("notes.ipynb", other);
    for command in ["grade", "restore"] {
        teacher.run(&[command, "notes.ipynb"]).failed_with("not made by `hanoi share`");
    }
}

#[test]
fn restoring_brings_back_the_lesson_and_the_code_and_twice_adds_nothing() {
    needs_python!();
    let lab = Lab::new();
    lab.write("ann.ipynb", fixture("stored/notebook-1.ipynb"));
    let restore = || lab.run(&["--json", "restore", "ann.ipynb"]).succeeded().lines().pop().unwrap();
    assert_has(&restore(), json!({"student": "Ann Lee", "done": 7}));
    assert_has(&restore(), json!({"restored": 0}));
    assert_says(&lab.text("learn sums; task twice; python"), "return n * (n + 1)");

    let (_teacher, mut nameless) = begun("");
    nameless.answer("ten", 1023);
    lab.write("whose.ipynb", nameless.file.to_string());
    lab.run(&["restore", "whose.ipynb"]).failed_with("an unnamed student");
}

#[test]
fn a_written_answer_keeps_its_lines_at_the_prompt() {
    let lab = Lab::with_sums();
    let typed = "task why\nanswer\nFirst; n falls.\n  def is = no # code\n\ntask why\nversions\n";
    assert_says(&lab.pipe(&["learn", "sums.md"], typed).out, "Your answer now: First; n falls.\n");
    lab.run(&["handin", "--name", "Ann", "-o", "ann.json"]).succeeded();
    assert_says(&lab.read("ann.json"), r#""written":"First; n falls.\n  def is = no # code""#);
}
