//! Each task's own code: what a run sees, what it borrows, and the way back to what was replaced.

use serde_json::{Value, json};

use crate::support::python::needs_python;
use crate::support::student::Student;
use crate::support::{Lab, assert_error, assert_has, assert_says};

/// A task for each function, with its one case and any starter.
fn lesson(tasks: &[(&str, &str)]) -> Lab {
    let task = |(number, (case, starter)): (usize, &(&str, &str))| {
        let name = case.split('(').next().unwrap();
        let starter =
            if starter.is_empty() { String::new() } else { format!("```python starter\n{starter}\n```\n\n") };
        format!(
            "```task\nid: t{number}\nask: Write it.\ngoal: function {name}\ncase: {case}\n```\n\n\
             {starter}```python solution\ndef {name}(): pass\n```\n\n"
        )
    };
    let lab = Lab::new();
    lab.write("own.md", (1..).zip(tasks).map(task).collect::<String>());
    lab
}

fn learn(lab: &Lab, typed: &str) -> Vec<Value> {
    lab.pipe(&["--json", "--allow-python", "learn", "own.md"], typed).lines()
}

fn verdicts(results: &[Value]) -> Vec<bool> {
    results.iter().filter_map(|result| result["correct"].as_bool()).collect()
}

fn texts(versions: &Value) -> Vec<&str> {
    versions["versions"].as_array().unwrap().iter().map(|version| version["text"].as_str().unwrap()).collect()
}

#[test]
fn a_gap_in_a_starter_does_not_block_the_right_def() {
    needs_python!();
    for starter in [
        "def half(n):\n    return n //  # a gap",
        "def half(n)\n    return (n",
        "BY =\n\ndef part(n):\n    return n +\n\ndef half(n):\n    ...\n\nprint(half(",
    ] {
        let results = learn(&lesson(&[("half(4) -> 2", starter)]), "def half(n): return n // 2\nsubmit");
        assert_eq!(verdicts(&results), [true], "{starter}");
    }
}

#[test]
fn an_earlier_function_hides_neither_a_starter_nor_its_helper() {
    needs_python!();
    let lab = lesson(&[
        ("links(1) -> 10", ""),
        ("degree(1) -> 2", "def links(n): return n + 1\n\ndef degree(n): ..."),
        ("links(1) -> 7", "table = {1: 7}\n\ndef links(n): ..."),
    ]);
    let typed = "def links(n): return 10\nsubmit\ndef degree(n): return links(n)\nsubmit\n\
                 submit\ndef links(n): return table[n]\nsubmit\ntask 1; call links(1)";
    let results = learn(&lab, typed);
    assert_eq!(verdicts(&results), [true, true, false, true]);
    assert_eq!(results.last().unwrap()["value"], "10");
}

#[test]
fn a_file_or_a_paste_without_the_starters_helper_still_has_it() {
    needs_python!();
    let lab = lesson(&[("f(1) -> 2", "def helper(n): return n + 1\n\ndef f(n): ...")]);
    lab.write("mine.py", "def f(n): return helper(n)").piped("def helper(n): return 99");
    assert_eq!(verdicts(&learn(&lab, "python mine.py\nsubmit")), [true]);
    assert_eq!(verdicts(&learn(&lab, "task 1; submit")), [true]);
    // Nobody has vouched for this starter, so it is not run.
    let untrusted = lab.pipe(&["--json", "learn", "own.md"], "task 1; call f(1)").lines();
    assert_eq!(untrusted[1]["value"], "99");
}

#[test]
fn a_missing_name_is_the_newest_from_elsewhere_with_all_that_it_needs() {
    needs_python!();
    let lab = lesson(&[("first(1) -> 0", ""), ("f(16) -> 9.0", "")]);
    lab.piped("def root(n): return -1\ndef len(x): return -1\ndef unused(): pass");
    let paste = "import math\nEXTRA = [2]\nEXTRA.append(3)\ndef extra(): return sum(EXTRA)\n\
                 def root(n): return math.sqrt(n) + extra()\ndef first(n): return 0";
    learn(lab.write("first.py", paste), "python first.py");
    lab.piped("def extra(): return -1");

    let results = learn(&lab, "task 2\ndef f(n): return root(n) * len('a')\ncall f(16)\nsubmit");
    assert_eq!(verdicts(&results), [true], "{results:?}");
    let shown = lab.pipe(&["learn", "own.md"], "task 2; call f(4)").out;
    assert_says(&shown.replace('`', ""), "Borrowed from your other code: root.");

    // What it borrowed goes with it, so it can be run again on its own.
    lab.run(&["handin", "--name", "Ann", "-o", "ann.json"]).succeeded();
    let hand_in: Value = serde_json::from_str(&lab.read("ann.json")).unwrap();
    let source =
        hand_in["lessons"]["own"]["t2"]["attempts"][0]["evidence"]["code"]["source"].as_str().unwrap();
    assert!(
        source.contains("EXTRA.append(3)") && !source.contains("unused") && !source.contains("-1"),
        "{source}"
    );
    assert_says(&lab.run(&["grade", "--allow-python", "--lesson", "own.md", "ann.json"]).out, "own,t2,done");
}

#[test]
fn a_borrowed_function_works_as_it_did_where_it_was_written() {
    needs_python!();
    let own =
        "memo = {1: 100}\nmax = 0\ndef helper(a, b): return a + b\ndef f(n): return helper(two(n), memo[n])";
    for lent in [
        "memo = {1: 2}\ndef two(n): return memo[n]",
        "def helper(n): return max(n, 2)\ndef two(n): return helper(n)",
        "from math import *\ndef two(n): return floor(e)",
        "from math import floor as abs\ndef move(n): return abs(2.5)\ndef two(n): return move(n)",
        "T = []\nfor i in range(3): T.append(2 * i)\ndef two(n): return T[n]",
        "T = []\ndef fill():\n    T.extend([0, 2])\nfill()\ndef two(n): return T[n]",
        "class Two:\n    def get(self):\n        import math\n        return 2\ndef two(n): return Two().get()",
    ] {
        let lab = lesson(&[("f(1) -> 102", "")]);
        lab.write("lent.py", lent).write("own.py", own).piped("python lent.py");
        assert_eq!(verdicts(&learn(&lab, "python own.py\nsubmit")), [true], "{lent}");
    }
}

#[test]
fn an_import_of_everything_and_a_changing_variable_can_be_borrowed() {
    needs_python!();
    let lab = lesson(&[("f(4) -> 3.0", "")]);
    let lent = "from math import *\ncount = 0\ndef tick():\n    global count\n    count += 1";
    lab.write("lent.py", lent).piped("python lent.py");
    assert_eq!(verdicts(&learn(&lab, "def f(n): return tick() or sqrt(n) + min(count, 1)\nsubmit")), [true]);
}

#[test]
fn a_file_that_is_written_afresh_or_goes_takes_nothing_with_it() {
    needs_python!();
    let lab = lesson(&[("f() -> 2", "def broken(n)"), ("g() -> 2", "")]);
    lab.write("mine.py", "def f(): return 2");
    let typed = "python mine.py\nsubmit\ncall open('mine.py', 'w').write('def g(): return f()')\n\
                 python mine.py\ncall __import__('os').remove('mine.py')\ncall g()\nsubmit\ntask 1\nsubmit";
    let results = lab.pipe(&["--json", "--keep-going", "--allow-python", "learn", "own.md"], typed).lines();
    assert_eq!(verdicts(&results), [true; 3]);
}

#[test]
fn borrowed_code_is_loaded_before_the_lines_that_need_it_and_keeps_their_numbers() {
    needs_python!();
    let lab = lesson(&[("f(1) -> 3", "")]);
    lab.piped("from functools import lru_cache\ndef two(): return 2");
    lab.write("mine.py", "TWO = two()\n@lru_cache(None)\ndef f(n):\n    return TWO + 1 // n");
    let results = learn(&lab, "python mine.py\ncall f(0)\nsubmit");
    assert_has(&results[1]["raised"], json!({"type": "ZeroDivisionError", "line": 4}));
    assert_eq!(verdicts(&results), [true]);
}

#[test]
fn the_function_being_judged_is_never_borrowed_but_can_be_fetched() {
    needs_python!();
    let lab = lesson(&[("f(1) -> 2", "")]);
    lab.piped("def one(): return 1\ndef other(): pass\ndef f(n): return n + one()");
    let results = learn(&lab, "submit\nversions\nrecover 1\nsubmit");
    assert_error(&results[0]["error"], "state", "`versions` shows your `f` from free play");
    assert_eq!(texts(&results[1]), ["def one(): return 1\n\ndef f(n): return n + one()"]);
    assert_eq!(verdicts(&results), [true]);
}

/// Has the student type this into the editor, as the page does.
fn typing(student: &mut Student, task: &str, code: &str) {
    student.say(task);
    student.type_code(code);
}

#[test]
fn broken_code_elsewhere_never_matters() {
    needs_python!();
    let mut student = Student::new(0);
    typing(&mut student, "show", "total = 1 // 0\nraise SystemExit\ndef n(:\nwhile True: pass");
    typing(&mut student, "learn searching; task way-back", "def same(word): return word");
    student.say("call same(1)");
    student.type_code("def same(word)\n    return word");
    typing(&mut student, "learn writing; task factorial", "def factorial(n)\n    return (");

    let code = "def skip_two(n):\n    total = same(n)\n    return total + skip_two(n - 2) if n > 0 else 0";
    typing(&mut student, "skip; task skip-two", code);
    assert_has(&student.say("submit"), json!({"correct": true, "task": "skip-two"}));
}

#[test]
fn practice_starts_afresh_borrows_nothing_and_leaves_the_tasks_code_alone() {
    needs_python!();
    let lab = lesson(&[("f(1) -> 2", "def f(n): ...")]);
    lab.piped("def two(): return 2");
    let typed = "def f(n): return two()\nsubmit\npractice\ncall f(1)\ndef f(n): return two() + 0\nsubmit\n\
                 def f(n): return 2\nsubmit\ncall f(1)\ntask 1; versions; call f.__code__.co_names";
    let results = learn(&lab, typed);
    assert_eq!(verdicts(&results), [true, false, true]);
    let values = Vec::from_iter(results.iter().filter_map(|result| result["value"].as_str()));
    assert_eq!(values, ["None", "None", "('two',)"]);
}

#[test]
fn retry_brings_back_the_starter_and_recover_the_code() {
    needs_python!();
    let lab = lesson(&[("f(1) -> 2", "def f(n): return 0"), ("g() -> 2", "")]);
    learn(&lab, "def f(n): return 2\nsubmit\ntask 1\nretry");
    assert_eq!(verdicts(&learn(&lab, "def g(): return f(1)\nsubmit")), [true]);
    let results = learn(&lab, "task 1; call f(1); versions; recover 2\nrecover 1; call f(1)");
    assert_eq!([&results[1]["value"], &results[5]["value"]], ["0", "2"]);
    assert_eq!(texts(&results[2]), ["def f(n): return 2"]);
    assert_says(results[2]["versions"][0]["about"].as_str().unwrap(), "passed");
    assert_error(&results[3]["error"], "state", "has 1 earlier version");
}

#[test]
fn what_a_file_held_at_its_last_run_is_kept_for_that_task_alone() {
    needs_python!();
    let lab = lesson(&[("f() -> 2", ""), ("g() -> 2", "")]);
    lab.write("mine.py", "def f(): return 1\ndef dropped(): pass");
    let rewrite = "call open('mine.py', 'w').write('def f(): return 2')";
    let results = learn(&lab, &format!("python mine.py\n{rewrite}\ncall f()\ntask 2; python"));
    assert_eq!(results.last().unwrap()["functions"], json!([]));
    let results = learn(&lab, "python; submit");
    assert_eq!((&results[0]["functions"], verdicts(&results)), (&json!(["f"]), vec![true]));
}

#[cfg(unix)]
mod editors {
    use std::os::unix::fs::PermissionsExt;

    use super::*;
    use crate::support::finish;

    const SAVES: &str = "for file; do :; done; echo 'def f(): return 7' > \"$file\"";

    fn edit_with(lab: &Lab, (program, script): (&str, &str), editor: &str, typed: &str) -> Vec<Value> {
        lab.write(program, format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(lab.path(program), std::fs::Permissions::from_mode(0o755)).unwrap();
        let mut command = lab.command(&["--json", "--keep-going"]);
        command.env("VISUAL", editor);
        finish(command, typed).lines()
    }

    #[test]
    fn what_was_saved_is_kept_when_the_editor_fails() {
        needs_python!();
        let lab = Lab::new();
        let results = edit_with(&lab, ("ed", &format!("{SAVES}; exit 1")), "./ed", "edit; call f(); edit");
        assert_eq!(results[1]["value"], "7");
        assert_error(&results[2]["error"], "unavailable", "did not finish");
    }

    #[test]
    fn a_file_takes_the_place_of_what_python_cannot_read() {
        needs_python!();
        let lab = Lab::new();
        lab.write("mine.py", "def g(): return 2");
        edit_with(&lab, ("ed", "echo 'def f(n)' > \"$1\""), "./ed", "edit; python mine.py");
        assert_eq!(lab.last("call g()")["value"], "2");
    }

    #[test]
    fn an_editor_that_returns_at_once_may_save_after_the_shell_has_closed() {
        needs_python!();
        let lab = Lab::new();
        edit_with(&lab, ("ed", "echo \"$1\" > opened"), "./ed", "def f(): return 1\nedit\ndef g(): return 2");
        std::fs::write(lab.read("opened").trim(), "\u{feff}def f(): return 10\r\n").unwrap();
        lab.run(&["handin", "--name", "Ann", "-o", "ann.json"]).succeeded();
        assert_says(&lab.read("ann.json"), "return 10");
        assert_eq!(lab.last("call f() + g()")["value"], "12");
    }

    #[test]
    fn an_unquoted_path_is_the_editor_and_one_that_is_missing_is_named() {
        needs_python!();
        for program in [r"C:\Program Files\Note pad\ed.exe", "my tools/ed"] {
            let results =
                edit_with(&Lab::new(), (program, SAVES), &format!("{program} -w"), "edit; call f()");
            assert_eq!(results[1]["value"], "7", "{program}");
        }
        let results = edit_with(&Lab::new(), ("ed", SAVES), r"C:\Tools\ed.exe", "edit");
        assert_error(&results[0]["error"], "unavailable", r"no program at C:\Tools\ed.exe");
    }

    #[test]
    fn it_works_where_progress_cannot_be_saved() {
        needs_python!();
        let lab = Lab::new();
        lab.write("home", "a file, and no folder");
        assert_eq!(edit_with(&lab, ("ed", SAVES), "./ed", "edit; call f()")[1]["value"], "7");
    }
}

#[test]
fn in_a_function_task_a_dict_that_is_given_a_name_is_code() {
    needs_python!();
    let results =
        Lab::new().piped("learn writing; task total\nmemo = {0: 7}\ncall memo[0]\ngraph = {'A': ['B']}");
    assert_eq!([&results[2]["value"], &results[3]["graph"]], ["7", "pasted"]);
}

#[test]
fn a_def_at_the_prompt_clears_away_a_stray_line_that_python_cannot_read() {
    needs_python!();
    let mut student = Student::new(1);
    student.say("learn writing; task total");
    student.type_code("LIMIT = 9\ndef total(n):\n    total(n - 1)\nreturn n\n");
    student.say("def total(n): return n and n + total(n - 1)");
    assert_eq!(student.say("call LIMIT")["value"], "9");
    assert_says(&student.read("versions"), "return n");
    assert_eq!(student.say("submit")["correct"], true);
}
