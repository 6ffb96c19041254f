//! A trace of a student's code shows what really happened.

use serde_json::json;

use crate::support::python::needs_python;
use crate::support::{Lab, assert_error, assert_has, assert_says};

fn with_code(code: &str) -> Lab {
    let lab = Lab::new();
    lab.write("mine.py", code).last("python mine.py");
    lab
}

#[test]
fn a_generator_is_one_call_with_its_yields() {
    needs_python!();
    let lab = with_code("def down(n):\n    if n:\n        yield n\n        yield from down(n - 1)");
    let tree = lab.text_after("trace call list(down(2)); finish", "tree");
    assert_eq!(tree, "down(2)  yields 2, 1  done\n+- down(1)  yields 1  done\n   +- down(0)  done\n");
    assert_has(&lab.last("trace call list(down(2)); step 2"), json!({"returned": null, "stack": []}));
    assert_says(&lab.text("trace call list(down(2)); step 2; step"), "down(2) yields 2, and waits.");
    assert_says(&lab.text("trace call down(2); finish"), "down(2) returns generator([2, 1])");
    assert_says(&lab.text("trace call 1; tree"), "no call of your functions");
    assert_says(&lab.text("quiz call list(down(1))"), "What does down(1) yield next?");
}

#[test]
fn only_the_same_function_is_called_again() {
    needs_python!();
    let lab = with_code("def times(c):\n    def by(x): return c * x\n    return by\ntriple = times(3)");
    let marks = |call: &str| lab.text_after(&format!("trace call {call}"), "tree").matches("(again)").count();
    assert_eq!([marks("triple(2), times(5)(2)"), marks("triple(2), triple(2)")], [0, 1]);
}

#[test]
fn a_call_is_shown_and_answered_with_its_keywords() {
    needs_python!();
    let lab = with_code(
        "def f(n, k=0): return n and f(n=n - 1)\ndef g(*xs, by=1, **more): return g(7, 8, by=2, z=3) if by == 1 else 0",
    );
    for (call, answer, is_right) in [
        ("f(2)", "f(n=1)", true),
        ("f(2)", "f(k=0, n=1)", true),
        ("f(2)", "1, 0", true),
        ("f(2)", "f(k=1)", false),
        ("f(2)", "f(1, m=0)", false),
        ("g()", "g(7, 8, z=3, by=2)", true),
    ] {
        assert_eq!(lab.last(&format!("quiz call {call}; answer {answer}"))["correct"], is_right, "{answer}");
    }
    assert_says(&lab.text("trace call g(); tree"), "g(7, 8, by=2, z=3)");
}

#[test]
fn a_queue_and_a_small_object_show_what_they_hold() {
    needs_python!();
    let lab = with_code(
        "import queue\nclass P:\n    __slots__ = 'x', 'y'\ndef f():\n    q, p = queue.Queue(), P()\n    q.put('A'); p.x = [p]",
    );
    let locals = lab.last("trace call f(); finish")["locals"].take();
    assert_eq!(locals["q"], "Queue(['A'])");
    assert_says(locals["p"].as_str().unwrap(), "P(x=[P(x=");
}

#[test]
fn a_runaway_can_be_stepped_outside_a_task() {
    needs_python!();
    let lab = with_code("def f(n): return n * f(n - 1)");
    assert_eq!(lab.last("trace call f(3); step 5")["stack"][4]["args"], json!(["-1"]));
    assert_says(&lab.text("trace call f(3); finish"), "The run goes on and on");
    assert_error(&lab.error("call f(3)"), "limit", "inside each other");
}

#[test]
fn a_search_shows_its_queue_before_and_after_it_takes_a_node() {
    needs_python!();
    let lab = with_code("def walk(graph):\n    todo = ['A', 'B']\n    while todo: len(graph[todo.pop(0)])");
    assert_says(
        &lab.text("trace call walk(graph); step 2"),
        "todo was ['A', 'B']. Taking a node left ['B'].",
    );
}

#[test]
fn a_method_is_answered_without_its_object() {
    needs_python!();
    let lab = with_code(
        "class S:\n    def __init__(self): self.n = 0\n    def add(self, k): self.n += k\ndef f(): S().add(3)",
    );
    for answer in ["add(3)", "S().add(3)"] {
        assert_eq!(lab.last(&format!("quiz call f(); answer {answer}"))["correct"], true);
    }
}
