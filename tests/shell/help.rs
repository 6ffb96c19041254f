//! Help that steps down in a function task: hints, the solution's lines mixed up, and then the solution.

use serde_json::{Value, json};

use crate::notebook::Cells;
use crate::support::answers::{ModelAnswer, course_answers};
use crate::support::python::needs_python;
use crate::support::student::Student;
use crate::support::{Lab, assert_error, assert_has, assert_says};

const FACTORIAL: &str =
    "def factorial(n):\n    if n == 0:\n        return 1\n    return factorial(n - 1) * n";

/// `$k` may be in the solution, or only in the cases.
fn varied_lesson(body: &str) -> String {
    format!(
        "```task\nid: t\nvary: k = 2 to 9\nask: Multiply by $k.\ngoal: function times\ncase: times(1, $k) -> $k\n```\n\n\
         ```python starter\ndef times(n, by):\n    ...\n```\n\n```python solution\ndef times(n, by):\n    return {body}\n```\n"
    )
}

fn at_factorial() -> Student {
    let mut student = Student::new(1);
    student.say("learn writing; task factorial");
    student
}

/// Asks for hints until one has this key.
fn help_with(student: &mut Student, key: &str) -> Value {
    (0..10).map(|_| student.say("hint")).find(|reply| reply.get(key).is_some()).unwrap()[key].clone()
}

fn texts(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|text| text.as_str().unwrap()).collect()
}

/// The answer that makes this code from these lines, and the lines that it leaves over.
fn arrangement<'a>(code: &str, lines: &'a Value) -> (String, Vec<&'a str>) {
    let mut unused = Vec::from_iter(('a'..).zip(texts(lines)));
    let mut answer = String::from("answer");
    for line in code.lines().filter(|line| !line.is_empty()) {
        let (letter, text) =
            unused.remove(unused.iter().position(|(_, text)| *text == line.trim()).expect(line));
        answer += &format!(" {}{letter}", ">".repeat((line.len() - text.len()) / 4));
    }
    (answer, unused.into_iter().map(|(_, text)| text).collect())
}

fn row(student: &mut Student, task: &str) -> Value {
    student.grades(&["writing"]).into_iter().find(|row| row["task"] == task).unwrap()
}

#[test]
fn every_function_of_the_course_can_be_put_together_from_its_lines() {
    needs_python!();
    let mut count = 0;
    for (lesson, tasks) in course_answers().iter().filter(|(lesson, _)| *lesson != "final") {
        let mut student = Student::new(1);
        student.say(&format!("learn {lesson}"));
        for ModelAnswer { task: id, .. } in tasks.iter().filter(|answer| answer.code().is_some()) {
            student.say(&format!("task {id}"));
            let (lines, solution) = (help_with(&mut student, "lines"), help_with(&mut student, "solution"));
            let solution = solution.as_str().unwrap();
            let is_mixed =
                |definition: &&str| texts(&lines).contains(&definition.trim().lines().next().unwrap());
            let mixed = Vec::from_iter(solution.split("\n\n").filter(is_mixed)).join("\n");
            let (answer, strays) = arrangement(&mixed, &lines);
            assert!((1..=2).contains(&strays.len()), "{id}: {strays:?}");
            assert!(solution.lines().all(|line| !strays.contains(&line.trim())), "{id}: {strays:?}");
            assert_has(&student.say(&answer), json!({"task": id, "correct": true}));
            count += 1;
        }
    }
    assert!(count >= 80);
}

#[test]
fn each_step_counts_once_and_the_gradebook_has_the_furthest() {
    let mut student = at_factorial();
    for (key, hints, help) in [
        ("hint", 1, "hints"),
        ("hint", 2, "hints"),
        ("lines", 3, "lines"),
        ("solution", 4, "solution"),
        ("solution", 4, "solution"),
    ] {
        assert!(student.say("hint").get(key).is_some(), "{key}");
        assert_has(&row(&mut student, "factorial"), json!({"hints": hints, "help": help}));
    }
    assert_eq!(row(&mut student, "towers")["help"], Value::Null);
}

#[test]
fn the_step_outlasts_a_reload_a_new_visit_and_another_tab() {
    let mut student = at_factorial();
    let mut other = student.other_tab();
    other.say("learn writing; task factorial");
    student.say("hint");
    student.reload();
    student.say("hint");
    let lines = other.say("hint")["lines"].clone();

    student.come_back_for_text();
    let posed = student.read("learn writing; task factorial");
    for text in texts(&lines).into_iter().chain(["Hint 2 of 2", "answer c >a"]) {
        assert_says(&posed, text);
    }
    assert_says(&student.read("hint"), "Worked out");
}

#[test]
fn an_arrangement_takes_the_place_of_the_code_which_is_kept() {
    needs_python!();
    let mut student = at_factorial();
    student.say("def factorial(n): return 'mine'");
    let lines = help_with(&mut student, "lines");
    let wrong = "def factorial(n):\n    return 1";
    assert_has(&student.say(&arrangement(wrong, &lines).0), json!({"correct": false, "code": wrong}));
    assert_eq!(student.live_text(), wrong);
    assert_says(&student.read("versions"), "mine");

    let loosely =
        arrangement(FACTORIAL, &lines).0.replace("answer ", "").replace(' ', ", ").replace('>', "> ");
    assert_has(&student.say(&loosely.to_uppercase()), json!({"correct": true}));
    assert_has(&row(&mut student, "factorial"), json!({"status": "done", "attempts": 2, "help": "lines"}));
}

#[test]
fn an_arrangement_that_cannot_be_read_changes_nothing() {
    needs_python!();
    let mut student = at_factorial();
    assert_error(&student.say("answer a >b")["error"], "state", "wants a function");
    let (lines, before) = (help_with(&mut student, "lines"), student.live_text());
    for (answer, phrase) in [
        ("answer a >z".into(), "no line z"),
        ("answer a >b A".into(), "Line a is there twice"),
        ("answer a b >".into(), "goes before"),
        ("answer 1 2".into(), "not the letter"),
        ("answer".into(), "the letters"),
        (arrangement("def factorial(n):\nreturn 1", &lines).0, "in that place: expected an indented block"),
        (arrangement("return 1", &lines).0, "not count as a try"),
    ] {
        assert_error(&student.say(&answer)["error"], "syntax", phrase);
    }
    assert_eq!((student.live_text(), &row(&mut student, "factorial")["attempts"]), (before, &json!(0)));
}

#[test]
fn after_the_solution_a_right_answer_is_no_first_try_but_a_look_afterwards_is_free() {
    needs_python!();
    let (lab, solve) = (Lab::new(), format!("{FACTORIAL}\n\nsubmit\n"));
    let hints = |count| "hint\n".repeat(count);
    for (name, typed) in [
        ("Ann", format!("{solve}task factorial\n{}", hints(4))),
        ("Ben", hints(3) + &solve),
        ("Cy", hints(4) + &solve),
    ] {
        lab.pipe(&["learn", "writing", "--student", name], format!("task factorial\n{typed}")).succeeded();
        lab.run(&["handin", "--student", name, "--name", name, "-o", &format!("{name}.json")]).succeeded();
    }
    let files = ["Ann.json", "Ben.json", "Cy.json"];
    let book = lab.run(&[&["grade", "--json"], &files[..]].concat()).lines().remove(0);
    let rows = book["rows"].as_array().unwrap().iter().filter(|row| row["task"] == "factorial");
    assert_eq!(Value::from_iter(rows.map(|row| row["help"].clone())), json!([null, "lines", "solution"]));
    assert_eq!([0, 1, 2].map(|student| &book["students"][student]["first_try"]), [1, 1, 0]);

    lab.run(&[&["grade", "-o", "report.html"], &files[..]].concat()).succeeded();
    for part in [">L</abbr></td>", ">S</abbr></td>", "<td>0</td><td>1</td><td>1</td></tr>", "furthest help"] {
        assert_says(&lab.read("report.html"), part);
    }
}

#[test]
fn a_task_that_varies_follows_its_solution_with_another_instance() {
    needs_python!();
    // Where the solution that was shown does for the next instance too, that is no first try.
    for (body, first_try) in [("n * $k", 1), ("n * by", 0)] {
        let lab = Lab::new();
        lab.write("own.md", varied_lesson(body));
        let typed = "def times(n, by): return by * n\ntask\nhint\nhint\npython\nhint\nsubmit\n";
        let replies = lab.pipe(&["--json", "learn", "own.md", "--allow-python"], typed).succeeded().lines();
        let [_, first, _, solution, _, again, submitted] = &replies[..] else { panic!("{replies:?}") };
        assert!(
            solution["solution"].is_string() && solution["ask"] != first["ask"] && again["lines"].is_array()
        );
        assert_has(submitted, json!({"correct": true}));
        lab.run(&["handin", "--name", "Ann", "-o", "ann.json"]).succeeded();
        let book = lab.run(&["grade", "--json", "--lesson", "own.md", "ann.json"]).lines().remove(0);
        assert_has(&book["rows"][0], json!({"hints": 3, "help": "solution"}));
        assert_eq!(book["students"][0]["first_try"], first_try);
    }
}

#[test]
fn a_lessons_lines_are_shown_without_trust_and_run_only_with_it() {
    needs_python!();
    let mut student = Student::new(1);
    student.write("own.md", varied_lesson("n * by").as_bytes());
    student.say("learn own.md");
    let lines = help_with(&mut student, "lines");
    let (answer, _) = arrangement("def times(n, by):\n    return n * by", &lines);
    assert_says(&student.read(&answer), "has not been run");
    student.say("trust; trust yes");
    assert_has(&student.say(&answer), json!({"correct": true}));
}

#[test]
fn a_notebook_goes_through_the_same_steps() {
    needs_python!();
    let lab = Lab::new();
    let mut cells = Cells::open(&lab);
    cells.html("learn writing; task factorial; hint; hint");
    let offered = cells.html("hint");
    let row = offered.split("<p").find(|row| row.contains("def factorial(n):")).unwrap();
    let def = ('a'..='z').find(|letter| row.contains(&format!("{letter}) <"))).expect(row);
    assert_says(&cells.html(&format!("answer {def}")), "Python cannot read");
    assert_says(&cells.html("hint"), "Worked out");
}
