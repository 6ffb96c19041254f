//! A failing recursion is explained as an induction, and nothing false is said of it.

use std::io::Write;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::python::{PYTHON, needs_python};
use crate::support::{Lab, assert_has, assert_says, finish, fixture, in_project};

fn mutants_script(action: &str, input: impl Into<Vec<u8>>) -> String {
    let mut command = Command::new(PYTHON.as_ref().unwrap());
    command.arg("-B").arg(in_project("tests/shell/support/mutants.py")).arg(action);
    finish(command, input).succeeded().out
}

fn with_recursions() -> Lab {
    let lab = Lab::new();
    lab.write("r.md", fixture("recursions.md"));
    lab
}

fn typed(lab: &Lab, task: &str, code: &str, more: &str) -> String {
    lab.write("mine.py", code);
    format!("task {task}\npython mine.py\nsubmit\n{more}")
}

fn results(task: &str, code: &str, more: &str) -> Vec<Value> {
    let lab = with_recursions();
    let arguments = ["learn", "r.md", "--json", "--allow-python", "--seed", "1"];
    lab.pipe(&arguments, typed(&lab, task, code, more)).lines().split_off(2)
}

fn submitted(task: &str, code: &str) -> Value {
    results(task, code, "").remove(0)
}

#[test]
fn nine_in_ten_failing_mutants_are_explained_and_none_falsely() {
    needs_python!();
    let mutants: Vec<Value> =
        serde_json::from_str(&mutants_script("make", fixture("recursions.md"))).unwrap();
    let submit = |mutant: &Value| {
        (mutant.clone(), submitted(mutant["task"].as_str().unwrap(), mutant["code"].as_str().unwrap()))
    };
    let mut failing: Vec<(Value, Value)> = std::thread::scope(|scope| {
        let halves = mutants.chunks(mutants.len().div_ceil(2));
        let threads: Vec<_> =
            halves.map(|half| scope.spawn(|| half.iter().map(submit).collect::<Vec<_>>())).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    failing.retain(|(mutant, said)| !said["correct"].as_bool().unwrap_or_else(|| panic!("{mutant}: {said}")));
    let count = |has: &dyn Fn(&Value) -> bool| failing.iter().filter(|(_, said)| has(said)).count();
    let blamed = count(&|said| !said["blame"].is_null());
    let explained = count(&|said| !said["blame"].is_null() || !said["mistake"].is_null());
    let figures =
        format!("{} mutants, {} fail, {blamed} blamed, {explained} explained", mutants.len(), failing.len());
    writeln!(std::io::stderr(), "{figures}").unwrap();

    let falsehoods = mutants_script("audit", json!(failing).to_string());
    assert!(falsehoods.is_empty(), "{falsehoods}");
    assert!(failing.len() >= 200 && 10 * explained >= 9 * failing.len());
}

const LOSES_TWINS: &str = "def order(xs):\n    if not xs: return []\n    p = xs[0]\n    \
                           return order([x for x in xs if x < p]) + [p] + order([x for x in xs if x > p])";

#[test]
fn a_wrong_step_is_told_as_an_induction_drawn_and_opened_in_the_trace() {
    needs_python!();
    let lab = Lab::new();
    let solution = LOSES_TWINS.replace("in xs if x > p", "in xs[1:] if x >= p");
    let task = "```task\nid: t\nask: Sort.\ngoal: function order\ncase: order([0, 1, 1, 3, 2]) -> [0, 1, 1, 2, 3]\n```";
    lab.write("t.md", format!("{task}\n```python solution\n{solution}\n```\n"));
    let lines = typed(&lab, "t", LOSES_TWINS, "trace case");
    let results = lab.pipe(&["learn", "t.md", "--json", "--allow-python"], &*lines).lines();
    let smaller =
        json!([{"call": "order([])", "returned": "[]"}, {"call": "order([3, 2])", "returned": "[2, 3]"}]);
    assert_eq!(
        results[2]["blame"],
        json!({"part": "step", "call": "order([1, 1, 3, 2])", "returned": "[1, 2, 3]", "expected": "[1, 1, 2, 3]", "smaller": smaller})
    );
    assert_eq!(results[3]["stack"][1], json!({"function": "order", "args": ["[1, 1, 3, 2]"]}));

    let text = lab.pipe(&["learn", "t.md", "--allow-python"], &*lines).succeeded().out;
    assert_says(
        &text,
        "Your smaller calls were right: `order([])` gave `[]`, and `order([3, 2])` gave `[2, 3]`. From those, \
         `order([1, 1, 3, 2])` made `[1, 2, 3]`, and should make `[1, 1, 2, 3]`. So look at the step, on line 4.",
    );
    assert_says(&text, "= [1, 2, 3] <- wrong +- order([]) = [] right +- order([3, 2]) = [2, 3] right");

    // With no leave to run the solution, there is nothing to hold the calls against.
    assert_has(
        &lab.pipe(&["learn", "t.md", "--json"], lines).lines()[2],
        json!({"correct": false, "blame": null}),
    );
}

#[test]
fn each_part_is_blamed_for_results_printing_towers_and_helpers() {
    needs_python!();
    let between = "def find(xs, x): return seek(xs, x, 0, len(xs))\ndef seek(xs, x, a, b):\n    if a >= b: return 0\n    \
                   m = (a + b) // 2\n    return m if xs[m] == x else seek(xs, x, m + 1, b) if xs[m] < x else seek(xs, x, a, m)";
    for (task, code, blame) in [
        (
            "fib",
            "def fib(n): return 1 if n < 2 else fib(n-1) + fib(n-2)",
            json!({"part": "base", "call": "fib(0)", "expected": "0"}),
        ),
        (
            "fib",
            "def fib(n): return n if n < 1 else fib(n-1) + fib(n-2)",
            json!({"part": "step", "call": "fib(1)", "returned": "-1"}),
        ),
        (
            "fib",
            "def fib(n): return n if n < 2 else fib(n) + 1",
            json!({"part": "call", "call": "fib(2)", "returned": null}),
        ),
        (
            "total",
            "def total(xs): return xs[0] + total(xs[1:])",
            json!({"part": "base", "call": "total([])", "returned": null}),
        ),
        (
            "countdown",
            "def countdown(n):\n    if n: countdown(n - 1)\n    print(n or 'go')",
            json!({"part": "step", "call": "countdown(1)", "returned": r"'go\n1\n'", "expected": r"'1\ngo\n'"}),
        ),
        (
            "tower",
            "def tower(n, a, b):\n    if n: tower(n-1, a, 3-a-b); move(a, b); tower(n-1, 3-a-b, a)",
            json!({"part": "step", "call": "tower(2, 0, 2)", "returned": "[(0, 1), (0, 2), (1, 0)]"}),
        ),
        ("find", between, json!({"part": "base", "returned": "0", "expected": "None"})),
    ] {
        assert_has(&submitted(task, code)["blame"], blame);
    }
}

#[test]
fn calls_that_cannot_be_compared_are_not_blamed() {
    needs_python!();
    for (task, code) in [
        ("fact", "def fact(n, so_far=1): return so_far if n < 3 else fact(n - 1, so_far * n)"),
        ("fact", "def fact(n):\n    made = 1\n    for k in range(2, n): made *= k\n    return made"),
        (
            "total",
            "seen = []\ndef total(xs):\n    if xs: seen.append(xs[0] + len(seen)); total(xs[1:])\n    return sum(seen)",
        ),
        // Its `high` is the last index, where the solution's is one past it.
        (
            "find",
            "def find(xs, x): return between(xs, x, 0, len(xs) - 1)\ndef between(xs, x, a, b):\n    if a >= b: return None\n    \
             m = (a + b) // 2\n    return m if xs[m] == x else between(xs, x, m + 1, b) if xs[m] < x else between(xs, x, a, m - 1)",
        ),
    ] {
        assert_has(&submitted(task, code), json!({"correct": false, "blame": null}));
    }
}

#[test]
fn a_call_whose_smaller_ones_came_from_a_cache_is_no_base_case() {
    needs_python!();
    let code = "from functools import lru_cache\n@lru_cache(None)\n\
                def choose(n, k): return 1 if k in (0, n) else choose(n-1, k-1) + choose(n-1, k) + (n == 4)";
    let said = submitted("choose", code);
    assert_eq!(said["correct"], false);
    assert_ne!(said["blame"]["part"], "base");
}

#[test]
fn the_first_move_that_breaks_a_puzzles_rules_is_named() {
    needs_python!();
    let lesson =
        "```task\nid: t\nask: How far?\ngoal: function far\ncase: far(4) -> 2\ncase: far(7) -> 4\n```\n";
    let solution = "def hops(at):\n    n = at[0]\n    return [(m,) for m in (n + 1, n + 2) if m < 9]\n\n\
                    def far(goal):\n    layer, count = {(0,)}, 0\n    while (goal,) not in layer and count < 9:\n        \
                    layer, count = {m for n in layer for m in hops(n)}, count + 1\n    return count\n";
    for (new, mistake, words) in [
        ("n + 1, n + 2, n + 4", "illegal move", "which the rules do not allow"),
        ("n + 1,", "move left out", "which your `hops` leaves out"),
    ] {
        let lab = Lab::new();
        lab.write("own.md", format!("{lesson}\n```python solution\n{solution}```\n"));
        lab.write("mine.py", solution.replace("n + 1, n + 2", new));
        let said = lab
            .run(&["--allow-python", "--json", "-c", "learn own.md; python mine.py; submit"])
            .lines()
            .pop()
            .unwrap();
        assert_eq!(said["mistake"], mistake, "{said}");
        assert_says(said["feedback"].as_str().unwrap(), words);
    }
}

#[test]
fn slips_in_the_courses_recursions_are_blamed() {
    needs_python!();
    let slips: Value = serde_json::from_slice(&fixture("course-slips.json")).unwrap();
    for (lesson, tasks) in slips.as_object().unwrap() {
        for slip in tasks.as_array().unwrap() {
            let [task, typed] = ["task", "typed"].map(|key| slip[key].as_str().unwrap());
            let said = Lab::new().last_piped(&format!("learn {lesson}; task {task}\n{typed}"));
            assert!(said["blame"]["part"].is_string(), "{said}");
        }
    }
}
