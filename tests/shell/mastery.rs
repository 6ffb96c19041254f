//! Tasks that vary, fresh instances, practice, and coming back to work half done.

use std::collections::BTreeSet;

use hanoi_shell::Job;
use serde_json::{Value, json};

use crate::support::student::Student;
use crate::support::{Lab, assert_has, assert_says};

pub const DOUBLE: &str = "vary: n = 20 to 99\nask: Double $n\ngoal: number 2 x $n\nmastery: yes\n\
                      wrong: $n + 2\nwhy: That adds 2. You had $n.\nhint: Add $n to itself.";
const COLOUR: &str = "option: red\nwhy: Too warm.\noption: green\noption: blue\noption: pink\noption: grey\n\
                      goal: choice c\nmastery: yes\nsolution: answer c";

fn number_asked(student: &mut Student) -> u32 {
    student.ask().rsplit(' ').next().unwrap().parse().unwrap()
}

/// Gives whether the task is then done.
pub fn double(student: &mut Student, is_right: bool) -> bool {
    let number = number_asked(student);
    let result = student.say(&format!("answer {}", 2 * number + u32::from(!is_right)));
    assert_eq!(result["correct"], is_right);
    result["task_done"] == true
}

fn letter_of(student: &mut Student, text: &str) -> char {
    let options = student.say("task")["options"].take();
    (b'a' + options.as_array().unwrap().iter().position(|option| option == text).unwrap() as u8) as char
}

#[test]
fn only_declared_names_are_replaced() {
    let task = "vary: w = cat\nvary: n, m = 3 \"4, 5\"\nlet: half = $n / 2\nask: $w ${w}s $wide $m $half, pay $5\ngoal: value $w";
    assert_eq!(Student::doing(&[task]).ask(), "cat cats $wide 4, 5 1.5, pay $5");
}

#[test]
fn from_the_second_miss_on_it_takes_two_right_in_a_row() {
    for answers in ["R", "WR", "WWRR", "WWRWRR", "WWWRWRWRR"] {
        let mut student = Student::doing(&[DOUBLE]);
        for (index, answer) in answers.chars().enumerate() {
            let is_last = index + 1 == answers.len();
            assert_eq!(double(&mut student, answer == 'R'), is_last, "{answers}");
            assert_eq!(student.grades(&["own.md"])[0]["status"] == "done", is_last, "{answers}");
            // Neither leaving nor reloading starts the count again.
            student.come_back();
            student.say("learn own.md");
            student.reload();
            assert_eq!(student.statuses()[0] == "done", is_last, "{answers}");
        }
    }
}

#[test]
fn a_full_log_does_not_put_two_right_answers_in_a_row() {
    let mut student = Student::doing(&[DOUBLE]);
    double(&mut student, false);
    for _ in 0..60 {
        assert!(!double(&mut student, false) && !double(&mut student, true));
    }
    assert_has(&student.grades(&["own.md"])[0], json!({"status": "open", "attempts": 121}));
    assert!(double(&mut student, true));
    assert_eq!(student.grades(&["own.md"])[0]["status"], "done");
}

#[test]
fn a_miss_is_explained_and_brings_another_instance_which_is_kept() {
    let mut student = Student::doing(&[DOUBLE]);
    let first = number_asked(&mut student);
    let result = student.say(&format!("answer {}", first + 2));
    assert_has(&result, json!({"feedback": format!("That adds 2. You had {first}."), "worked": null}));
    let second = number_asked(&mut student);
    assert!(second != first && result["ask"] == format!("Double {second}"));
    student.say("retry; skip");
    student.come_back();
    student.say("learn own.md");
    assert_eq!(number_asked(&mut student), second);
    assert_says(student.say("answer 0")["worked"].as_str().unwrap(), &format!("`answer {}`", 2 * second));
}

#[test]
fn when_hints_run_out_the_instance_is_worked_and_replaced() {
    let mut student = Student::doing(&[DOUBLE]);
    let first = number_asked(&mut student);
    assert_eq!(student.say("hint")["hint"], format!("Add {first} to itself."));
    assert_says(student.say("hint")["hint"].as_str().unwrap(), &format!("`answer {}`", 2 * first));
    assert_eq!(student.say(&format!("answer {}", 2 * first))["correct"], false);
}

#[test]
fn shuffled_options_keep_their_meaning() {
    let mut student = Student::doing(&[COLOUR]);
    let mut right_letters = BTreeSet::new();
    for _ in 0..6 {
        right_letters.insert(letter_of(&mut student, "blue"));
        let red = letter_of(&mut student, "red");
        assert_has(&student.say(&format!("answer {red}")), json!({"feedback": "Too warm.", "worked": null}));
        student.reload();
    }
    assert!(right_letters.len() > 2);
    for _ in 0..2 {
        let blue = letter_of(&mut student, "blue");
        assert_eq!(student.say(&format!("answer {blue}"))["correct"], true);
    }
    assert_eq!(student.grades(&["own.md"])[0]["status"], "done");
}

#[test]
fn without_mastery_a_task_stays_as_it_is() {
    let mut student = Student::doing(&[&DOUBLE.replace("mastery: yes", "")]);
    let first = student.ask();
    assert!((0..3).all(|_| !double(&mut student, false) && student.ask() == first));
    assert!(double(&mut student, true));
}

#[test]
fn a_half_done_quiz_is_taken_up_with_its_mistakes() {
    let mut student = Student::doing(&["setup: graph example\ngoal: quiz bfs A C"]);
    student.say("answer A; answer C; answer B; answer B");
    student.come_back_for_text();
    assert_says(&student.read("learn own.md"), "B leads to A C D What is the queue");
    assert_says(&student.read("retry; A; B; B; C D; C"), "You put right 1 mistake.");
}

#[test]
fn kept_solutions_are_there_on_coming_back_and_on_another_machine() {
    let mut student = Student::doing(&["setup: new 2\nallow: use\ngoal: solved"]);
    student.say("new 1; move 0 2; keep");
    student.grades(&["own.md"]);
    let mut elsewhere = Student::doing(&["setup: new 2\nallow: use\ngoal: solved"]);
    elsewhere.write("me.json", &student.file("me.json"));
    elsewhere.start(Job::Restore { file: "me.json".into(), yes: false });
    for mut student in [student, elsewhere] {
        student.come_back();
        assert_eq!(student.say("learn own.md; use 1 0 1; move 0 2; use 1 1 2")["task_done"], true);
    }
}

#[test]
fn the_task_and_its_text_can_be_brought_back() {
    let mut student = Student::doing(&["goal: number 1", "setup: new \"1 0 -\"\ngoal: number 2"]);
    student.come_back_for_text();
    student.read("learn own.md; answer 1; new 5");
    assert_says(&student.read("task"), "Position: \"1 0 -\"");
    let again = student.read("reread");
    assert!(again.starts_with("Text 2.") && again.contains("Task 2 of 2"), "{again}");
    assert_says(&student.read("answer 2"), "Correct!");
}

#[test]
fn a_tower_on_the_wrong_peg_is_not_called_solved() {
    let mut student = Student::doing(&["setup: new 2\ngoal: position - 01 -\nhint: Begin with `move 0 2`."]);
    student.come_back_for_text();
    let played = student.read("learn own.md; 0 1; 0 2; 1 2");
    assert!(!played.contains("Solved") && played.contains("Peg 2 is not the goal this time"), "{played}");
    assert_says(
        &student.read("hint"),
        "disk 1 is the largest that is out of place. To move it to peg 1, get every smaller disk on to peg 0",
    );
}

fn lesson(lines: &str) -> String {
    format!("````task\nid: one\n{lines}\n````\n")
}

#[test]
fn check_tries_each_value_and_each_wrong_answer() {
    let faults = [
        ("vary: n = 1 to 9\ngoal: number $n^2\nsolution: answer $n x $n + 0/($n - 7)", 6, "with n = 7"),
        ("goal: number 4\nwrong: 2 + 2\nsolution: auto", 5, "is right"),
        ("goal: number 4\nwrong: four\nsolution: auto", 5, "no answer to the task"),
        ("goal: number 4\nwhy: No.\nsolution: auto", 5, "must follow"),
        ("vary: n = 9 to 4\ngoal: number 4\nsolution: auto", 4, "upwards"),
        ("vary: a b = 1 2, 3\ngoal: number 4\nsolution: auto", 4, "one for each name"),
        ("vary: 4 to 9\ngoal: number 4\nsolution: auto", 4, "needs a name"),
        ("mastery: perhaps\ngoal: number 4\nsolution: auto", 4, "`yes` or `no`"),
        ("goal: graph as edges\nsolution: auto", 4, "needs a `setup`"),
        ("goal: list of count 3\nsolution: auto", 4, "`bfs`"),
        ("goal: graph where nodes = 2 and diameter = 5\nsolution: auto", 5, "No such graph"),
    ];
    for (lines, line, cause) in faults {
        let run = Lab::new().write("a.md", lesson(&format!("ask: Do it.\n{lines}"))).run(&["check", "a.md"]);
        assert_says(&run.failed_with(cause).err, &format!("a.md:{line}:"));
    }
}

#[test]
fn solutions_are_worked_out_for_every_new_goal() {
    for goal in [
        "value {'a': (1, -2.5), 'b; #c': {None}}",
        "list of dfs A",
        "list of layers B",
        "list of neighbors A",
        "graph as matrix",
        "graph as edges",
        "graph as adjacency",
        "graph where distance A B = 1 and dfs A B = 4",
        "graph where paths S T = 4 and distance S T = 3",
        "graph where nodes = 6 and diameter = 3 and components = 1",
        "text",
    ] {
        let setup = if goal.contains("where") { "" } else { "setup: graph random 6\n" };
        let lab = Lab::new();
        lab.write("a.md", lesson(&format!("ask: Do it.\n{setup}goal: {goal}\nsolution: auto")));
        lab.run(&["handout", "a.md", "--answers", "-o", "a.html"]).succeeded();
        assert_says(&lab.read("a.html"), "<h4>Answer</h4>");
        assert_eq!(lab.run(&["check", "a.md"]).succeeded().err, "");
    }
}

#[test]
fn code_in_an_ask_keeps_its_lines() {
    let ask = "ask: What is\n  `f(2)`?\n  ```python\n  def f(n):\n      # twice\n\n      return 2*n*1\n  ```\n  Give a\n  number.";
    let expected =
        "What is `f(2)`?\n\n```python\ndef f(n):\n    # twice\n\n    return 2*n*1\n```\n\nGive a number.";
    assert_eq!(Student::doing(&[&format!("{ask}\ngoal: number 4")]).ask(), expected);
    let three_backticks = format!("```task\nid: one\n{ask}\ngoal: number 4\nsolution: auto\n```\n");
    Lab::new().write("a.md", three_backticks).run(&["check", "a.md"]).failed_with("four backticks");
}

#[test]
fn a_test_has_no_prose_and_its_key_fits_each_version() {
    let lab = Lab::new();
    let tasks = [DOUBLE, COLOUR].map(|lines| format!("The secret is out.\n\n```task\n{lines}\n"));
    lab.write(
        "a.md",
        format!("{}id: a\nsolution: auto\n```\n\n{}id: b\nask: Sky?\n```\n", tasks[0], tasks[1]),
    );
    let result: Value = lab
        .run(&["handout", "a.md", "--versions", "4", "-o", "test.html", "--json"])
        .succeeded()
        .lines()
        .remove(0);
    assert_eq!(result["versions"], 4);
    lab.run(&["handout", "a.md", "--test", "--versions", "4", "--answers", "-o", "key.html"]).succeeded();
    let (test, key) = (lab.read("test.html"), lab.read("key.html"));
    assert!(["secret", "Too warm", "itself", "Answer"].iter().all(|word| !test.contains(word)), "{test}");

    let between = |text: &str, start: &str, end: &str| {
        text.split_once(start).unwrap().1.split_once(end).unwrap().0.to_string()
    };
    let mut numbers = BTreeSet::new();
    for (paper, key) in test.split("<h1>").zip(key.split("<h1>")).skip(1) {
        let number: u32 = between(paper, "Double ", "<").parse().unwrap();
        assert_says(key, &format!("answer {}<", 2 * number));
        let place = between(paper, r#"<ol type="a">"#, "blue").matches("<li>").count();
        assert_says(key, &format!("answer {}<", (b'a' + place as u8 - 1) as char));
        numbers.insert(number);
    }
    assert_eq!(numbers.len(), 4);
    lab.run(&["handout", "a.md", "--versions", "1000", "-o", "test.html"]).failed_with("versions of a test");
}
