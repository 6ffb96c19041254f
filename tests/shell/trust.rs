//! Nobody's code runs unasked.

use serde_json::json;

use crate::support::python::needs_python;
use crate::support::{Lab, assert_error, assert_has, assert_says};

const LESSON: &str = "```hanoi\ndef f():\n    return open('ran', 'w').write('yes')\n\ncall f()\n```\n\n\
                      ```hanoi\nexpect value = 3\n```\n\n\
                      ```task\nid: t\nask: Mend g.\ngoal: function g\ncase: g() -> 1\n```\n\n\
                      ```python starter\ndef g(): return open('started', 'w').write('')\n```\n\n\
                      ```python solution\ndef g(): return open('solved', 'w').write('y')\n```\n";

fn with_lesson(text: &str) -> Lab {
    let lab = Lab::new();
    lab.write("a.md", text);
    lab
}

fn has_run(lab: &Lab) -> [bool; 3] {
    ["ran", "started", "solved"].map(|file| lab.path(file).exists())
}

#[test]
fn no_way_of_opening_a_lesson_runs_its_python() {
    needs_python!();
    let lab = with_lesson(LESSON);
    lab.run(&["run", "a.md"]).failed_with("--allow-python");
    lab.run(&["handout", "a.md", "-o", "a.html"]).failed_with("--allow-python");
    lab.pipe(&["present", "a.md", "--keep-going"], "next\nnext\nsubmit\nnext");
    let checked = lab.run(&["check", "--strict", "--update", "a.md"]).succeeded().err;
    assert_says(&checked, "a.md:2: This block has Python, so it and the later");
    let learnt = lab.pipe(&["learn", "a.md", "--keep-going"], "call g()\nsubmit\ntrust yes");
    assert_says(&learnt.out, "which has not been run");
    assert_says(&learnt.err, "Read the lesson's Python first");
    assert_eq!(has_run(&lab), [false; 3]);
}

#[test]
fn the_flag_runs_it_all_and_none_of_it_becomes_the_users_code() {
    needs_python!();
    let lab = with_lesson(LESSON);
    assert_says(&lab.run(&["run", "a.md", "--allow-python"]).succeeded().out, "f() returns 3");
    assert_eq!(has_run(&lab), [true, false, true]);
    assert_has(&lab.last("python"), json!({"functions": []}));
}

#[test]
fn what_has_been_shown_and_agreed_to_runs_and_no_solution_is_shown() {
    needs_python!();
    let lab = with_lesson(LESSON);
    let shown = lab.text_after("learn a.md", "trust");
    assert!(shown.contains("'ran'") && shown.contains("'started'") && !shown.contains("'solved'"), "{shown}");
    assert_eq!(has_run(&lab), [false; 3]);
    assert_has(&lab.last("learn a.md; trust; trust yes; call g()"), json!({"value": "0"}));
    assert_eq!(has_run(&lab), [true, true, false]);
}

#[test]
fn agreement_reaches_neither_another_file_nor_another_lesson() {
    needs_python!();
    for command in ["python more.py\ncall 1", "source more.hanoi"] {
        let lab = with_lesson(&format!("```hanoi\ncall 1\n{command}\n```\n"));
        lab.write("more.py", "open('ran', 'w')")
            .write("more.hanoi", "call open('ran', 'w')")
            .write("b.md", LESSON);
        assert_says(&lab.text("learn a.md; trust; trust yes"), "which you were not shown");
        assert_error(&lab.error("learn a.md; trust; learn b.md; trust yes"), "state", "first");
        assert_eq!(has_run(&lab), [false; 3]);
    }
}

#[test]
#[cfg(unix)]
fn a_terminal_asks_once_when_the_lessons_python_is_first_needed() {
    needs_python!();
    let lesson = "```task\nid: t\nask: Write g.\ngoal: function g\ncase: g() -> 1\n```\n\n\
                  ```python solution\ndef g(): return open('solved', 'w').write('y')\n```\n";
    for (answer, is_run) in [("y", true), ("", false)] {
        let lab = with_lesson(lesson);
        let mut pty = lab.terminal(&["learn", "a.md"]);
        pty.enter("def g(): return 2").enter("call g()");
        assert!(!pty.screen().contains("[y/N]"));
        pty.press("submit\r").wait_for("[y/N]");
        assert!(!lab.path("solved").exists());
        pty.press(&format!("{answer}\r")).wait_for("Not yet").wait_for_prompt();
        pty.enter("def g(): return 1").enter("submit").wait_for("Correct!");
        assert_eq!(lab.path("solved").exists(), is_run);
    }
}

const HELPERS: &str = "```hanoi\ndef shown(n): return n + 10\n```\n\n\
    ```task\nid: first\nask: Write e.\ngoal: function e\ncase: e() -> 1\n```\n\n\
    ```python given\ndef given(n): return n + 100\n```\n\n```python solution\ndef e(): return 1\n```\n\n\
    ```task\nid: second\nask: Write f.\ngoal: function f\ncase: f(1) -> 2\n```\n\n\
    ```python starter\nfrom math import floor\n\ndef helper(n): return n + 1\n\ndef f(n): return 0\n```\n\n\
    ```python solution\ndef f(n): return n + 1\n```\n\n```hanoi\ndef later(n): return n\n```\n";

fn last_in_second_task(lab: &Lab, flags: &[&str], typed: &str) -> serde_json::Value {
    let arguments = [&["--json", "--keep-going"], flags].concat();
    lab.pipe(&arguments, format!("learn a.md\ntask second\n{typed}")).lines().pop().unwrap()
}

#[test]
fn a_helper_on_the_screen_is_locked_without_leave_and_found_with_it() {
    needs_python!();
    for (typed, key, value) in [
        ("call helper(1)", "value", json!("2")),
        ("call f(1)", "value", json!("0")),
        ("call floor(1.5)", "value", json!("1")),
        ("call shown(1)", "value", json!("11")),
        ("call given(1)", "value", json!("101")),
        ("submit", "correct", json!(false)),
        ("def f(n): return helper(n)\nsubmit", "correct", json!(true)),
        ("def f(n): return given(n) - 99\nsubmit", "correct", json!(true)),
        ("def f(n): return helper(n)\ntrace call f(1)", "ok", json!(true)),
        ("def f(n): return helper(n)\nquiz call f(1)", "ok", json!(true)),
    ] {
        let refused = last_in_second_task(&with_lesson(HELPERS), &[], typed);
        assert_eq!(refused["error"]["kind"], "locked", "{typed}: {refused}");
        assert_says(&refused.to_string(), "--allow-python");
        let allowed = last_in_second_task(&with_lesson(HELPERS), &["--allow-python"], typed);
        let trusted = last_in_second_task(&with_lesson(HELPERS), &[], &format!("trust\ntrust yes\n{typed}"));
        assert_eq!([&allowed[key], &trusted[key]], [&value; 2], "{typed}");
    }
}

#[test]
fn code_that_uses_none_of_the_lessons_needs_no_leave_and_gets_nothing_from_further_on() {
    needs_python!();
    let lab = with_lesson(HELPERS);
    assert_has(&last_in_second_task(&lab, &[], "call 1 + 1"), json!({"value": "2"}));
    assert_eq!(
        last_in_second_task(&lab, &["--allow-python"], "call later(1)")["raised"]["type"],
        "NameError"
    );
    assert_has(&last_in_second_task(&lab, &[], "def f(n): return n + 1\nsubmit"), json!({"correct": true}));
}

#[test]
fn agreement_reaches_the_code_that_a_copy_carries_once_it_has_been_shown() {
    needs_python!();
    let lab = with_lesson("```hanoi\nsource more.hanoi\n```\n");
    lab.write("more.hanoi", "python more.py\ncall f()").write("more.py", "def f(): return open('ran', 'w')");
    lab.run(&["share", "a.md", "-o", "a.zip"]).succeeded();
    assert_says(&lab.text_after("learn a.zip", "trust"), "'ran'");
    assert_eq!(has_run(&lab), [false; 3]);
    lab.text("learn a.zip; trust; trust yes");
    assert_eq!(has_run(&lab), [true, false, false]);
}

#[test]
#[cfg(unix)]
fn a_terminal_asks_when_a_helper_is_first_called() {
    needs_python!();
    let lesson = &HELPERS[HELPERS.find("```task\nid: second").unwrap()..];
    for (answer, outcome) in [("y", "f(1) returns 2"), ("n", "which has not been run")] {
        let lab = with_lesson(lesson);
        let mut pty = lab.terminal(&["learn", "a.md"]);
        pty.enter("def f(n): return helper(n)");
        assert!(!pty.screen().contains("[y/N]"));
        pty.press("call f(1)\r").wait_for("[y/N]").press(&format!("{answer}\r")).wait_for(outcome);
    }
}
