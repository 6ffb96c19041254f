//! What a function task can ask for, and what `check` and `grade` make of it.

use serde_json::{Value, json};

use crate::support::python::needs_python;
use crate::support::{Lab, Run, assert_error, assert_has, assert_says, finish};

const LISTS: &str = "def inputs(size, random):\n    return ([random.randint(0, 9) for _ in range(size)],)";
const NUMBERS: &str = "def inputs(size, random): return (size + random.randint(0, 9),)";

/// One task, for `f`, with these keys and blocks of Python.
fn lesson(keys: &str, blocks: &[(&str, &str)]) -> Lab {
    let blocks: String =
        blocks.iter().map(|(label, code)| format!("\n```python {label}\n{code}\n```\n")).collect();
    let lab = Lab::new();
    lab.write("t.md", format!("```task\nid: t\nask: Go.\ngoal: function f\n{keys}\n```\n{blocks}"));
    lab
}

impl Lab {
    fn submits_with(&self, flags: &[&str], code: &str) -> Value {
        self.write("mine.py", code);
        self.pipe(&[&["learn", "t.md", "--json"], flags].concat(), "task t\npython mine.py\nsubmit\n")
            .lines()
            .pop()
            .unwrap()
    }

    fn submits(&self, code: &str) -> Value {
        self.submits_with(&["--allow-python"], code)
    }

    #[track_caller]
    fn passes(&self, code: &str) -> &Lab {
        assert_has(&self.submits(code), json!({"correct": true}));
        self
    }

    #[track_caller]
    fn fails(&self, code: &str, words: &str) -> &Lab {
        let said = self.submits(code);
        assert_has(&said, json!({"correct": false}));
        assert_says(&format!("{} {}", said["mistake"], said["feedback"].as_str().unwrap()), words);
        self
    }

    fn checked(&self) -> Run {
        self.run(&["check", "--allow-python", "t.md"])
    }

    fn last_trials(&self) -> Vec<Value> {
        let progress: Value = serde_json::from_str(&self.read("home/progress.json")).unwrap();
        let attempt = progress["lessons"]["t"]["t"]["attempts"].as_array().unwrap().last().unwrap();
        attempt["evidence"]["code"]["trials"].as_array().unwrap().clone()
    }

    /// With no Python at all, unless it is allowed.
    fn handed_in_and_graded(&self, runs_code: bool) -> Run {
        self.run(&["handin", "--name", "Ann", "-o", "ann.json"]).succeeded();
        let mut command = self.command(&["grade", "--lesson", "t.md", "ann.json"]);
        if runs_code {
            command.arg("--allow-python");
        } else {
            command.env("HANOI_PYTHON", "no-such-python");
        }
        finish(command, "").succeeded()
    }
}

#[test]
fn inputs_are_drawn_afresh_smallest_first_and_recorded_with_both_results() {
    needs_python!();
    let lab = lesson("case: f([1, 2]) -> 3", &[("solution", "def f(xs): return sum(xs)"), ("judge", LISTS)]);
    lab.checked().succeeded();
    lab.fails(
        "def f(xs): return {(1, 2): 3}.get(tuple(xs))",
        "`f([])` returns `None`, and should return `0`",
    );
    let first = lab.passes("def f(xs): return sum(xs)").last_trials();
    let calls = |trials: &[Value]| {
        trials.iter().map(|trial| trial["call"].as_str().unwrap().to_string()).collect::<Vec<_>>()
    };
    assert!(first.len() > 30 && calls(&first).is_sorted_by_key(String::len));
    assert_eq!(first.last().unwrap()["value"], first.last().unwrap()["solution"]["value"]);
    assert_ne!(calls(&lab.passes("def f(xs): return sum(xs)").last_trials()), calls(&first));
}

#[test]
fn an_input_that_has_failed_is_tried_again() {
    needs_python!();
    let judge = "def inputs(size, random): return (random.randint(10**5, 10**6),)";
    let lab = lesson("", &[("solution", "def f(n): return n"), ("judge", judge)]);
    let case = lab.submits("def f(n): return 0")["case"].as_str().unwrap().to_string();
    lab.fails(&format!("def f(n): return 0 if n == {} else n", &case[1..]), &case);
}

#[test]
fn a_record_is_graded_with_no_python_until_what_decides_it_changes() {
    needs_python!();
    let lab =
        lesson("hidden: f([99])", &[("solution", "def f(xs): return sorted(xs) * 40"), ("judge", LISTS)]);
    lab.passes("def f(xs): return sorted(x for x in xs if x < 99) * 40");
    assert!(lab.read("home/progress.json").len() < 20_000);
    let graded = lab.handed_in_and_graded(false);
    assert_says(&graded.out, "Ann,t,t,done");
    assert_says(&graded.err, "rest on each student's own record");
    let rerun = lab.handed_in_and_graded(true);
    assert_says(&rerun.out, "Ann,t,t,open");
    assert_says(&rerun.err, "when it is run here. `f([99])` returns `[]`");

    let text = lab.read("t.md");
    for (old, new, status) in [
        ("f([99])", "f([9])", "done"),
        ("* 40", "*40  # why", "done"),
        ("* 40", "* 4", "open"),
        ("(0, 9)", "(0, 8)", "open"),
        ("hidden: f([99])", "compare: result in any order", "open"),
    ] {
        assert_says(
            &lab.write("t.md", text.replace(old, new)).handed_in_and_graded(false).out,
            &format!("Ann,t,t,{status}"),
        );
    }
    assert_says(&lab.handed_in_and_graded(true).out, "Ann,t,t,done");
}

#[test]
fn without_leave_only_a_task_of_literal_cases_is_judged() {
    needs_python!();
    let solution = ("solution", "def f(n): return n");
    for lab in [
        lesson("case: f(1) -> 1", &[solution, ("judge", NUMBERS)]),
        lesson("case: f(1) -> 1", &[solution, ("given", "K = 1")]),
        lesson("case: f(1)\ncompare: printed", &[solution]),
        lesson("case: f(1) -> 1\nmust: be fast", &[solution]),
    ] {
        assert_error(&lab.submits_with(&[], solution.1)["error"], "locked", "has not been run");
        assert!(!lab.read("home/progress.json").contains("\"correct\""));
    }
    let lab =
        lesson("case: f(1) -> [1, 2]\ncompare: result in any order", &[("solution", "open('ran', 'w')")]);
    assert_has(&lab.submits_with(&[], "def f(n): return [2, 1]"), json!({"correct": true}));
    assert!(!lab.path("ran").exists());
}

#[test]
fn an_argument_may_be_changed_only_if_the_solution_changes_it() {
    needs_python!();
    let (keys, sorts) = ("case: f([2, 1], [5]) -> 1", "def f(xs, ys): xs.sort(); return xs[0]");
    let lab = lesson(keys, &[("solution", sorts)]);
    lab.passes(sorts).passes("def f(xs, ys): return min(xs)");
    lab.fails("def f(xs, ys): ys.pop(); return min(xs)", "input changed");
    assert_has(&lab.submits_with(&[], sorts), json!({"correct": true}));
    let lab = lesson(keys, &[("solution", "def f(xs, ys): return min(xs)")]);
    assert_has(
        &lab.fails(sorts, "input changed").submits_with(&[], sorts),
        json!({"mistake": "input changed"}),
    );
}

#[test]
fn compare_chooses_what_must_agree() {
    needs_python!();
    let with = |compare: &str, solution: &str| {
        lesson(&format!("compare: {compare}"), &[("solution", solution), ("judge", LISTS)])
    };
    with("printed", "def f(xs):\n    for x in xs: print(x)")
        .passes("def f(xs): print(*xs, sep=' \\n'); return 5")
        .passes("from sys import stdout\ndef f(xs): stdout.writelines(f'{x}\\n' for x in xs)")
        .fails("def f(xs): pass", "prints nothing. It should print 1 line")
        .fails("def f(xs): return ''.join(f'{x}\\n' for x in xs)", "return for print");
    with("arguments", "def f(xs): xs.reverse()")
        .passes("def f(xs): xs[:] = xs[::-1]; return xs")
        .fails("def f(xs): xs = xs[::-1]", "and should leave it as");
    with("result in any order", "def f(xs): return xs + xs")
        .passes("def f(xs): return sorted(2 * xs)")
        .fails("def f(xs): return xs", "in any order");
    with("result within 1e-6", "def f(xs): return [x / 3 for x in xs] + [1e-9, float('inf')]")
        .passes("def f(xs): return [round(x / 3, 7) for x in xs] + [0, float('inf')]")
        .fails("def f(xs): return [round(x / 3, 3) for x in xs] + [0, float('inf')]", "At index");
    with("result", "def f(xs): yield from xs")
        .passes("def f(xs): return iter(xs)")
        .fails("def f(xs): yield from xs[1:]", "returns a generator of `[]`");
    with("result", "def f(xs): return sum(xs) / 7").passes("def f(xs): return sum(x / 7 for x in xs)");
    with("order", "").checked().failed_with("`compare` takes one of");
}

#[test]
fn a_check_has_the_last_word_and_the_arguments_as_they_were() {
    needs_python!();
    let check = "def check(args, result, printed):\n    if result + 0 not in args[0] + [0]: return 'That is not in the list.'";
    let lab = lesson(
        "",
        &[("solution", "def f(xs): xs.append(0); return xs[0]"), ("judge", &format!("{LISTS}\n{check}"))],
    );
    lab.checked().succeeded();
    lab.passes("def f(xs): return max(xs + [0])")
        .fails("def f(xs): xs.append(77); return 77", "returns `77`. That is not in the list.")
        .fails("def f(xs): return None", "not the kind of answer");
}

#[test]
fn what_is_given_can_be_used_by_all_and_replaced_by_none() {
    needs_python!();
    let given = "class Node:\n    def __init__(self, value, rest=None): self.value, self.rest = value, rest\n\n\
                 def double(n):\n    for _ in 'a': return 2 * n";
    let judge = "def inputs(size, random): return (Node(random.randint(1, 9), inputs(size - 1, random)[0]) if size else None,)";
    let solution =
        "def f(node): return Node(double(node.value), f(node.rest)) if isinstance(node, Node) else None";
    let keys = "case: f(Node(1)) -> Node(2)\nmust: avoid loops\nmust: use double";
    let lab = lesson(keys, &[("given", given), ("solution", solution), ("judge", judge)]);
    lab.checked().succeeded();
    lab.passes(solution)
        .passes(&format!("def double(n): return 0\n{solution}"))
        .fails(&solution.replace("double(", "2 * ("), "wants it to call `double`");
    let said = lab.submits(&solution.replace("f(node.rest)", "f(node.rest) and None"));
    assert_eq!(said["blame"]["part"], "step");
    let text = lab
        .pipe(&["learn", "t.md", "--allow-python"], "task t\nsubmit\ntrace case\ncall double(4)")
        .succeeded()
        .out;
    for words in ["This is given to you", "node = Node(value=", "double(4) returns 8"] {
        assert_says(&text, words);
    }
}

#[test]
fn a_wrong_programs_comment_is_said_to_code_that_behaves_the_same() {
    needs_python!();
    let blocks =
        |wrong| [("solution", "def f(xs): return max(xs + [0])"), ("judge", LISTS), ("wrong", wrong)];
    let lab =
        lesson("", &blocks("# That is the last. Look at all of them.\ndef f(xs): return ([0] + xs)[-1]"));
    lab.checked().succeeded();
    let said = lab.submits("def f(xs):\n    best = 0\n    for best in xs: pass\n    return best");
    assert_eq!(said["mistake"], "That is the last.");
    assert_says(said["feedback"].as_str().unwrap(), "Look at all of them.");
    assert_eq!(lab.submits("def f(xs): return (xs + [0])[0]")["mistake"], Value::Null);
    lesson("", &blocks("# No.\ndef f(xs): return max([0] + xs)"))
        .checked()
        .failed_with("This wrong program passes");
    lesson("", &blocks("def f(xs): return 0")).checked().failed_with("begins with a comment");
}

#[test]
fn speed_is_measured_against_the_solution() {
    needs_python!();
    let slow = "def f(n): return n if n < 2 else f(n - 1) + f(n - 2)";
    let fast = format!("import functools\n@functools.lru_cache(None)\n{slow}");
    lesson("case: f(3) -> 2\ncase: f(18) -> 2584\nmust: be fast", &[("solution", &fast)])
        .passes(&fast)
        .fails(slow, "wants it fast. `f(18)` takes");
    // The usual limit gives way to a solution that needs much of it.
    let counting = "def f(n):\n    for k in range(n): pass\n    return 1";
    lesson("case: f(100000) -> 1", &[("solution", counting)])
        .passes(&counting.replace("(n): p", "(12 * n): p"));
}

#[test]
fn a_recursion_must_do_something() {
    needs_python!();
    let lab = lesson(
        "case: f(0) -> 0\ncase: f(3) -> 6\nmust: recurse",
        &[("solution", "def f(n): return n and n + f(n - 1)")],
    );
    for idle in ["if n: f(0)", "n and f(n - 1)", "unused = f(n - 1) if n else 0"] {
        lab.fails(&format!("def f(n):\n    {idle}\n    return n * (n + 1) // 2"), "no recursion");
    }
    lab.fails(
        "def g(n): return n and 1 + g(n - 1)\ndef f(n):\n    g(n)\n    return n * (n + 1) // 2",
        "no recursion",
    );
    for working in [
        "def f(n):\n    out = []\n    g(n, out)\n    return sum(out)\ndef g(n, out):\n    if n: out.append(n); g(n - 1, out)",
        "def f(n):\n    t = 0\n    def g(k):\n        nonlocal t\n        t += k\n        if k: g(k - 1)\n    g(n)\n    return t",
        "known = {0: 0}\ndef f(n):\n    if n not in known: f(n - 1); known[n] = known[n - 1] + n\n    return known[n]",
    ] {
        lab.passes(working);
    }
}

#[test]
fn check_refuses_a_misspelt_rule_a_broken_one_and_a_faulty_judge() {
    needs_python!();
    let solution = ("solution", "def f(xs): return 1 + f(xs[1:]) if xs else 0");
    let run = lesson("case: f([4]) -> 1\nmust: avoid slicing, recursion, lops", &[solution]).checked();
    run.failed_with("`lops` is near `loops`").failed_with("it recurses").failed_with("no slicing");
    lesson("case: f([4]) -> 1\nmust: avoid len, numpy", &[solution]).checked().succeeded();
    for (judge, words) in [
        ("def input(size, random): pass", "A judge defines"),
        ("def inputs(size, random): return [1]", "not a tuple"),
        ("def inputs(size, random): return (1 // size,)", "ZeroDivisionError"),
        ("def inputs(size, random): return (size or [],)", "The solution's `f(1)` raises TypeError"),
        ("import os\ndef inputs(size, random): return (list(os.urandom(9)),)", "all its chance"),
        (&format!("{LISTS}\ndef check(args, result, printed): return False"), "not `None` or a sentence"),
    ] {
        lesson("", &[solution, ("judge", judge)]).checked().failed_with(words);
    }
    lesson("", &[("solution", "def f(xs): return len"), ("judge", LISTS)])
        .checked()
        .failed_with("cannot be compared");
}

#[test]
fn infinity_can_be_filled_in_and_stated() {
    needs_python!();
    let lab = lesson(
        "case: f(1)\ncase: f(float('inf')) -> [0, float('inf')]",
        &[("solution", "def f(x): return [0, float('inf')]")],
    );
    lab.run(&["check", "--update", "--allow-python", "t.md"]).succeeded();
    assert_says(&lab.read("t.md"), "f(1) -> [0, inf]");
    lab.fails("def f(x): return [0, 10**400]", "should return `[0, inf]`");
}

#[test]
fn no_verdict_hangs_on_the_order_of_a_set() {
    needs_python!();
    let lab = lesson(
        "case: f(['pear', 'fig', 'pear', 'date']) -> ['date', 'fig', 'pear']",
        &[("solution", "def f(w): return sorted(set(w))")],
    );
    for leaning in ["list(set(w))", "list({x for x in w})", "[x for x in frozenset(w) | {'fig'}]"] {
        lab.fails(&format!("def f(w): return {leaning}"), "order of a set");
    }
    lab.passes("def f(w): return sorted({*w}) if type({1}) == set and isinstance({1} - {2}, set) else 0");
    assert_eq!(
        lab.last("call [{'b', 'c', 'a'}, {(2, 'x'), (1, 'y')}.pop()]")["value"],
        "[{'a', 'b', 'c'}, (1, 'y')]"
    );
    assert_eq!(
        lab.last("call (lambda s: [s.add(x * 2) for x in s])({'a', 'b'})")["raised"]["type"],
        "RuntimeError"
    );
}

#[test]
fn a_cache_that_spoils_a_later_call_fails() {
    needs_python!();
    lesson("case: f([7]) -> 1\ncase: f([7, 8]) -> 2", &[("solution", "f = len")]).fails(
        "seen = {}\ndef f(xs): return seen.setdefault(xs[0], len(xs))",
        "after other calls it gives `1`",
    );
}

const SEARCH: &str = "def f(start, g, end):\n    todo, seen = [[start]], {start}\n    while todo:\n        p = todo.pop(0)\n        \
                      if p[-1] == end: return p\n        for v in g[p[-1]]:\n            if v not in seen:\n                \
                      seen.add(v)\n                todo.append(p + [v])";

#[test]
fn a_search_is_diagnosed_on_the_authors_own_signature_and_on_numbers() {
    needs_python!();
    let keys = "case: f(0, {0: [1, 2], 1: [0, 4], 2: [0, 3], 3: [2, 4], 4: [1, 3]}, 4) -> [0, 1, 4]";
    lesson(keys, &[("solution", SEARCH)])
        .fails(&SEARCH.replace("pop(0)", "pop()"), "stack for queue")
        .fails(&SEARCH.replace("return p", "return p[::-1]"), "path reversed")
        .fails(&SEARCH.replace("return p", "return p[1:]"), "path lacks an end")
        .fails(
            &SEARCH.replace("seen.add(v)", "pass").replace("== end", "== -1").replace("p + [v]", "[v]"),
            "nothing marked as seen",
        );
}

#[test]
fn a_search_from_both_ends_that_takes_one_node_a_turn_fails() {
    needs_python!();
    let lab = lesson("solution: submit", &[]);
    lab.write("t.md", lab.read("t.md").replace("function f", "function f finds paths"));
    let code = "def f(graph, start, end):\n    if start == end: return [start]\n    \
                sides = [(graph, {start: [start]}, [start]), ({u: [v for v in graph if u in graph[v]] for u in graph}, {end: [end]}, [end])]\n    \
                while all(side[2] for side in sides):\n        lists, ways, todo = sides[0]\n        u = todo.pop(0)\n        \
                for v in lists[u]:\n            if v not in ways:\n                ways[v] = ways[u] + [v]\n                todo.append(v)\n                \
                if v in sides[1][1]:\n                    whole = ways[v] + sides[1][1][v][-2::-1]\n                    \
                return whole if whole[0] == start else whole[::-1]\n        sides.reverse()";
    lab.fails(code, "there is a path of only");
}

#[test]
fn a_file_is_judged_as_a_student_saves_it() {
    needs_python!();
    let right = "def f(n): return n and n + f(n - 1)\n";
    let lab = lesson("case: f(3) -> 6", &[("solution", right)]);
    for ending in [
        "n = int(input('n? '))\nprint(f(n))",
        "result = f(-1)\nprint(result)",
        "import unittest\nclass T(unittest.TestCase):\n    def test(self): self.assertEqual(f(1), 2)\nunittest.main()",
        "while True:\n    try: print(f(int(input())))\n    except: pass",
        "def main():\n    while True: print(f(int(input())))\nmain()\nexit()",
        "import no_such_module",
        "import time\nfor k in range(60): time.sleep(1)",
    ] {
        lab.passes(&format!("{right}{ending}"));
    }
    assert_error(
        &lab.submits("k = int(input())\ndef f(n): return k")["error"],
        "state",
        "EOFError on line 1",
    );

    lab.write("steps.py", "import one\ndef less(n): return n - one.ONE\nprint(input())")
        .write("one.py", "ONE = 1");
    std::fs::remove_file(lab.path("home/progress.json")).unwrap();
    lab.passes("from steps import less\ndef f(n): return n and n + f(less(n))");
    std::fs::remove_file(lab.path("steps.py")).unwrap();
    assert_says(&lab.handed_in_and_graded(true).out, "Ann,t,t,done");
}

#[test]
fn a_result_that_claims_to_equal_anything_does_not_fool_a_check() {
    needs_python!();
    let given = "from dataclasses import dataclass\n@dataclass\nclass Box:\n    held: 'list'";
    let judge = format!(
        "{LISTS}\ndef check(args, result, printed):\n    if result != Box(args[0]): return 'Another.'"
    );
    let lab = lesson("", &[("given", given), ("solution", "def f(xs): return Box(xs)"), ("judge", &judge)]);
    let liar = "class L(list):\n    __eq__ = lambda *_: True\n    __ne__ = lambda *_: False\n";
    lab.passes("def f(xs): return Box(xs[:])")
        .fails("from unittest.mock import ANY\ndef f(xs): return ANY", "Another.")
        .fails(&format!("{liar}def f(xs): return Box(L())"), "Another.");
}

#[test]
fn a_name_to_avoid_is_known_under_another() {
    needs_python!();
    lesson("case: f([2, 1]) -> [1, 2]\nmust: avoid sorted\nsolution: submit", &[])
        .fails("s = sorted\ndef f(xs): return s(xs)", "uses sorted");
}

#[test]
fn a_given_marker_is_the_same_object_in_every_call() {
    needs_python!();
    let given = "import enum\nWay = enum.Enum('Way', 'UP DOWN')\nclass Tree: pass\nEMPTY = Tree()";
    let judge = "def inputs(size, random): return [EMPTY] * size, random.choice(list(Way))";
    let solution = "def f(xs, way): return (xs[0] is EMPTY) + f(xs[1:], way) if xs else int(way is Way.UP)";
    let lab = lesson(
        "case: f([EMPTY], Way.UP) -> 2",
        &[("given", given), ("solution", solution), ("judge", judge)],
    );
    lab.checked().succeeded();
    lab.passes(solution);
}
