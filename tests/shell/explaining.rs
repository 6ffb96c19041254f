//! Python's errors are explained to a beginner, by `call` and by `submit` alike.

use crate::support::python::needs_python;
use crate::support::{Lab, assert_says};

const LESSON: &str =
    "```task\nid: t\nask: Go.\ngoal: function f\ncase: f(['a', 'b']) -> ['b', 'a']\nsolution: submit\n```\n";

/// All that is said of a file with this body for `f(xs)`.
fn said(body: &str, command: &str) -> String {
    let lab = Lab::new();
    lab.write("t.md", LESSON).write("mine.py", format!("def f(xs):\n    {}\n", body.replace('\n', "\n    ")));
    let run = lab.pipe(&["learn", "t.md"], format!("python mine.py; {command}"));
    (run.out + &run.err).replace('`', "")
}

#[test]
fn a_failure_is_told_with_its_line_and_the_values_at_hand() {
    needs_python!();
    for (body, phrases) in [
        (
            "return {xs}",
            &["on line 2", "xs is ['a', 'b']", "A list can be changed, so it cannot go in a set"][..],
        ),
        ("d = {}\nfor x in xs: d[x] += 1", &["on line 3", "d has no key 'a' yet", "d.get(x, 0)"]),
        ("return xs.append('c')", &["On line 2, xs.append('c') makes its change in place, and gives None"]),
        ("ys = xs[:].reverse()\nreturn ys[0]", &["On line 2, xs[:].reverse() makes its change in place"]),
        ("return xs[1:] + xs[0]", &["+ has a list on its left and text on its right"]),
        ("return xs[0] + xs[1:]", &["+ has text on its left and a list on its right"]),
        ("i = 1\nreturn xs[i + 1]", &["i is 1", "xs[i + 1] asks for index 2", "its last is 1"]),
        ("result = xs\nreturn reslut", &["Did you mean result?"]),
        ("xs.apend(1)", &["Did you mean append?"]),
        ("return true", &["Python writes it True"]),
        (
            "for x in xs:\n    return [x]",
            &["The return on line 3 ends the function in the first round of the loop on line 2"],
        ),
        ("return xs\nxs.reverse()", &["so line 3 never runs"]),
        (
            "i = 0\nwhile i < len(xs):\n    for x in xs: pass",
            &["the loop on line 3, where i is 0", "Nothing in the loop changes"],
        ),
        ("i = 1\nwhile i != 0:\n    i += 2", &["the loop on line 3", "What should make it end?"]),
    ] {
        for command in ["submit", "call f(['a', 'b'])"] {
            let text = said(body, command);
            for phrase in phrases {
                assert_says(&text, phrase);
            }
            assert!(!text.contains("missing?"), "{text}");
        }
    }
}

#[test]
fn a_line_that_cannot_be_read_is_explained() {
    needs_python!();
    for (body, phrase) in [
        ("return [“b”, “a”]", "curly quote"),
        ("if xs:\nreturn xs", "must be indented four spaces further"),
        ("x = 1\n  return x", "indented further than the line above"),
        ("if xs:\n    x = 1\n  return x", "matches no line above"),
        ("if xs\n    return xs", "needs a : at its end"),
        ("if xs = []:\n    return xs", "write =="),
    ] {
        assert_says(&said(body, "submit"), phrase);
    }
}

#[test]
fn what_a_student_brings_from_algebra_or_leaves_behind_is_explained() {
    needs_python!();
    for (body, words) in [
        ("return ...0", "delete its three dots"),
        ("return 2 total(n - 1)", "needs a `*`"),
        ("return n and n^2 + total(n - 1)", "`^` is not a power"),
        ("return [1, 2][n / 2]", "`//` does"),
        ("return [[1]][[0]]", "their positions"),
        ("return [].append(n, 1)", "`append((a, b))`"),
        ("return {}.add(n)", "An empty set is `set()`"),
    ] {
        let run = Lab::new()
            .pipe(&["--keep-going"], format!("learn writing; task total\ndef total(n): {body}\nsubmit"));
        assert_says(&(run.out + &run.err), words);
    }
    assert_says(&Lab::new().error("def").to_string(), "needs the rest of its line");
}
