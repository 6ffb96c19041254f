//! Each kind of goal: the ways that a right answer is typed, and what is said of a wrong one.

use serde_json::{Value, json};

use crate::support::student::Student;
use crate::support::{assert_error, assert_has, assert_says};

const SQUARE: &str =
    "setup: graph {'A': ['C', 'B'], 'B': ['A', 'D'], 'C': ['A', 'D'], 'D': ['B', 'C', 'E'], 'E': ['D']}";
const ONE_WAY: &str = "setup: graph {'B': ['A'], 'A': ['C'], 'C': [], 'Z': []}";
const OPTIONS: &str =
    "option: Two\nwhy: It is even.\noption: Three\noption: Four\nwhy: So is this.\noption: Five";

fn answer(task: &str, typed: &str) -> Value {
    Student::doing(&[task]).say(typed)
}

#[track_caller]
fn check(task: &str, right: &[&str], wrong: &[(&str, &str)]) {
    for typed in right.iter().flat_map(|text| [format!("answer {text}"), text.to_string()]) {
        assert_eq!(answer(task, &typed)["task_done"], true, "{typed}: {}", answer(task, &typed));
    }
    for (text, diagnosis) in wrong {
        let result = answer(task, &format!("answer {text}"));
        assert_has(&result, json!({"correct": false, "task_done": false}));
        assert_says(result["feedback"].as_str().unwrap(), diagnosis);
    }
}

#[test]
fn a_number_is_any_exact_expression() {
    check(
        "goal: number 31",
        &["2 x 15 + 1", "2×15+1", "T(5) = 2 x 15 + 1 = 31", "31.", "62/2"],
        &[("-31", "not it")],
    );
    check("goal: number -3/4", &["-0.75", "-.75", "1/4 - 1", "−6/8"], &[("3/4", "not it")]);
    check("goal: number of count 5", &["31 moves"], &[("32", "one disk"), ("63", "another height")]);
    let unreachable = "setup: graph example\ngoal: number of distance A E";
    check(
        unreachable,
        &["unreachable", "Infinity", "∞", "there is no path", "None", "-1"],
        &[("3", "No path")],
    );
}

#[test]
fn a_wrong_number_does_not_say_which_way_to_go() {
    let feedback = |typed| answer("goal: number 500", typed)["feedback"].take();
    assert_eq!(feedback("499"), feedback("9000"));
}

#[test]
fn a_path_is_typed_in_many_ways() {
    let right = ["a-b-d-i-h", "ABDIH", "H <- I <- D <- B <- A", "(A, B, D, I, H)", "A to B to D to I to H"];
    check("setup: graph example\ngoal: path A H", &right, &[("A <- B <- D <- I <- H", "Turn it round")]);
    check("setup: graph example\ngoal: path A E", &["unreachable", "no path", "[]"], &[("AE", "no edge")]);
    let positions = "setup: graph hanoi 2\ngoal: path 1/-/0 -/0/1";
    check(positions, &["1/-/0->1/0/-->-/0/1", "1/-/0 1/0/- -/0/1", "1 - 0 -> 1 0 - -> - 0 1"], &[]);
}

#[test]
fn a_value_is_equal_as_in_python() {
    let wrong = [
        ("3 2 1", "backwards"),
        ("1 3 2", "order"),
        ("1 2", "more"),
        ("(1, 2, 3)", "a tuple"),
        ("['1', '2', '3']", "quotes"),
    ];
    check("goal: value [1, 2, 3]", &["1 2 3", "[1,2,3]", "1, 2.0, 6/2"], &wrong);
    check(
        "goal: value 'olleh'",
        &["olleh", "\"olleh\"", "‘olleh’"],
        &[("hello", "backwards"), ("Olleh", "capitals")],
    );
    check("goal: value True", &["True", "true"], &[("'True'", "quotes"), ("1", "a number")]);
    check(
        "goal: value {'a': 1, 'b': [2]}",
        &["{'b': [2], 'a': 1}", "{a: 1, b: [2]}"],
        &[("{'a': 1}", "keys")],
    );
    check(
        "goal: value 'this or that' or None or {1, 2}",
        &["this or that", "None", "{2, 1}", "2, 1"],
        &[("that", "not it")],
    );
    check("goal: value 'a;  #b'", &["'a;  #b'"], &[("'a; #b'", "spaces")]);
    check("setup: graph example\ngoal: value ['A', 'B']", &["a b", "AB", "A -> B"], &[]);
    assert_error(&answer("goal: value [1]", "answer [1")["error"], "syntax", "closing `]`");
}

#[test]
fn a_list_is_what_the_command_gives() {
    let bfs = [
        ("A C D B E", "depth first"),
        ("A B C D E", "tie"),
        ("A C B", "goes on"),
        ("A C A", "already seen"),
        ("C B D E", "begins with the start"),
    ];
    check(
        &format!("{SQUARE}\ngoal: list of bfs A"),
        &["A C B D E", "acbde", "['A', 'C', 'B', 'D', 'E']"],
        &bfs,
    );
    check(&format!("{SQUARE}\ngoal: list of bfs A B"), &["A, C, B"], &[("A C B D", "stops once")]);
    check(
        &format!("{SQUARE}\ngoal: list of dfs A"),
        &["A C D B E"],
        &[("A C B D E", "breadth first"), ("A C D E", "tie")],
    );
    let layers = [
        ("2 1 1", "layer 0"),
        ("1 3 4 5", "running totals"),
        ("1 2 2 1", "Count each once"),
        ("1 2", "further"),
    ];
    check(&format!("{SQUARE}\ngoal: list of layers A"), &["1 2 1 1", "[1, 2, 1, 1]"], &layers);
    check(
        &format!("{SQUARE}\ngoal: list of neighbors D"),
        &["E B C", "{B, C, E}"],
        &[("B C", "one more"), ("A B C E", "D to A")],
    );
    check(&format!("{ONE_WAY}\ngoal: list of neighbors C"), &["none", "[]"], &[("A", "only that way")]);
}

#[test]
fn choices_are_exactly_those_options() {
    let wrong =
        [("a b d", "Option a does not belong. It is even."), ("b", "left out"), ("none", "At least one")];
    check(&format!("{OPTIONS}\ngoal: choices b d"), &["b d", "D, B", "db", "b and d"], &wrong);
    check(&format!("{OPTIONS}\ngoal: choices none"), &["none"], &[("c", "So is this")]);
}

#[test]
fn an_option_can_be_given_by_its_words() {
    check(
        "option: False\noption: `True`\ngoal: choice b",
        &["True", "true", "option b", "B"],
        &[("False", "again")],
    );
    check("option: 7\noption: 15\ngoal: choice a", &["7"], &[("15", "again")]);
    check("option: B\noption: A\ngoal: choice b", &["A", "b"], &[("a", "again")]);
}

#[test]
fn a_nodes_name_is_not_taken_for_an_options_letter() {
    let task = "setup: graph example\noption: Take F.\noption: Take any.\noption: Take D.\noption: Stop.\ngoal: choice c";
    let mut student = Student::doing(&[task]);
    assert_error(&student.say("D")["error"], "syntax", "D is a node");
    assert_eq!(student.say("C")["correct"], true);
    assert_eq!(student.grades(&["own.md"])[0]["attempts"], 1);
}

#[test]
fn a_graph_is_written_down_from_its_picture() {
    let lists = [
        "{'A': ['B', 'C'], 'B': ['D', 'A'], 'C': ['A', 'D'], 'D': ['B', 'C', 'E'], 'E': ['D']}",
        "A: B C, B: A D, C: A D, D: B C E, E: D",
    ];
    let wrong = [
        ("A: B C, B: D, C: A D, D: B C E, E: D", "both ways"),
        ("A: B C D, B: A", "A to D"),
        ("[('A', 'B')]", "each node"),
    ];
    check(&format!("{SQUARE}\ngoal: graph as adjacency"), &lists, &wrong);
    let edges = ["[(A,B), (C,A), (B,D), (D,C), (D,E), (E,D)]", "A-B-D-C-A, D-E"];
    check(
        &format!("{SQUARE}\ngoal: graph as edges"),
        &edges,
        &[("A-B, A-C, B-D, C-D", "from D is missing"), ("A-Q", "no node")],
    );
    check(&format!("{ONE_WAY}\ngoal: graph as edges"), &["B->A, A->C"], &[("A-B, A-C", "only that way")]);
    check(
        &format!("{ONE_WAY}\ngoal: graph as adjacency"),
        &["{B: [A], A: [C], Z: []}"],
        &[("B: A, A: C", "still a node")],
    );
    let rows = ["[[0,0,1,0], [1,0,0,0], [0,0,0,0], [0,0,0,0]]", "0010 1000 0000 0000"];
    check(
        &format!("{ONE_WAY}\ngoal: graph as matrix"),
        &rows,
        &[("0100 0000 1000 0000", "only that way"), ("011 101 110", "4 rows")],
    );
    check(
        "setup: graph [[1], [0, 2], [1]]\ngoal: graph as adjacency",
        &["[[1], [2, 0], [1]]", "{0: [1], 1: [0, 2], 2: [1]}"],
        &[],
    );
}

#[test]
fn an_answer_may_run_over_several_lines() {
    let mut student = Student::doing(&[&format!("{ONE_WAY}\ngoal: graph as adjacency")]);
    for line in ["answer {", "  'B': ['A'],", "  'A': ['C'], 'Z': [],"] {
        assert_eq!(student.say(line), Value::Null);
    }
    assert_eq!(student.say("}")["correct"], true);
}

#[test]
fn a_task_that_asks_for_lists_neither_shows_nor_gives_them() {
    for goal in ["graph as adjacency", "list of neighbors A"] {
        let mut student = Student::doing(&[&format!("{SQUARE}\ngoal: {goal}")]);
        for command in ["graph", "neighbors A", "bfs A", "draw graph", "graph save g.json", "trace dfs A"] {
            assert_eq!(student.say(command)["error"]["kind"], "locked", "{command}");
        }
        student.come_back_for_text();
        let shown = student.read("learn own.md");
        assert!(shown.contains("---") && !shown.contains("A: "), "{shown}");
    }
}

#[test]
fn any_graph_will_do_if_it_meets_the_conditions() {
    let right = [
        "A-C C-D D-B A-B",
        "{'A': ['x', 'B'], 'x': ['y'], 'y': ['B']}",
        "[('A', 1), (1, 2), (2, 'B'), ('B', 'A')]",
    ];
    let wrong = [
        ("A-B A-C C-D D-B", "`dfs A B` gives 1 step, and the task wants 3"),
        ("A-C", "include A and B"),
        ("A-C B-D", "no path"),
    ];
    check("goal: graph where distance A B = 1 and dfs A B = 3", &right, &wrong);
    check(
        "goal: graph where nodes = 3 and components = 2",
        &["{0: [1], 1: [0], 2: []}"],
        &[("0-1-2", "gives 1")],
    );
    check("goal: graph where distance A B = none", &["A-C, B-D"], &[("A-B", "wants no path")]);
}

#[test]
fn written_words_are_kept_whole_and_are_not_done() {
    let mut student = Student::doing(&["goal: text", "goal: text", "goal: number 1"]);
    let words = "It's 'smaller; quit # each {time";
    assert_has(&student.say(&format!("answer {words}")), json!({"status": "written", "task_done": false}));
    assert_eq!(student.say("Because it shrinks; always")["status"], "written");
    student.come_back();
    student.say("learn own.md");
    assert_eq!(student.say("task")["task"], "t3");
    assert_eq!(student.statuses(), ["written", "written", "open"]);
    assert_eq!(student.grades(&["own.md"])[0]["status"], "written");
    assert_says(&String::from_utf8(student.file("me.json")).unwrap(), words);
}

#[test]
fn a_formula_or_a_body_needs_no_command_word() {
    for typed in ["2^n-1", "T(n) = 2**n - 1", "2 x 2^(n-1) - 1"] {
        assert_eq!(answer("goal: formula", typed)["correct"], true, "{typed}");
    }
    assert_error(&answer("goal: formula", "2^k - 1")["error"], "syntax", "only letter is n");
    for typed in
        ["helper(m-1,a,c), move(a,b), helper(m-1,c,b)", "helper(m-1,a,c); move(a,b); helper(m-1,c,b)"]
    {
        assert_eq!(answer("goal: recursion", typed)["correct"], true, "{typed}");
    }
    assert_has(&answer("goal: recursion", "move(a, b)"), json!({"works": false, "correct": false}));
    assert_error(&answer("goal: recursion", "helper(m-1 a c)")["error"], "syntax", "comma");
    assert_eq!(answer("goal: recursion", "move(0, 1)")["moves_made"], 1);
}

#[test]
fn asking_for_help_brings_a_hint_and_is_no_attempt() {
    for goal in
        ["number 7", "value 'cat'", "text", "solved", "formula", "path A H", "quiz bfs A", "graph as edges"]
    {
        let mut student =
            Student::doing(&[&format!("setup: graph example\ngoal: {goal}\n{}", "hint: Think.\n".repeat(5))]);
        for request in ["idk", "?", "What do I do?", "answer I don't know", "help me"] {
            assert_eq!(student.say(request)["hint"], "Think.", "{request} in {goal}");
        }
        assert_has(&student.grades(&["own.md"])[0], json!({"attempts": 0, "status": "open"}));
    }
    assert!(Student::new(0).say("?")["commands"].is_array());
    assert_eq!(answer("goal: value 'lost'", "lost")["correct"], true);
}

#[test]
fn the_brisk_quiz_asks_only_who_joins() {
    let mut student = Student::doing(&[&format!("{SQUARE}\ngoal: quiz brisk A E")]);
    for (typed, feedback) in [
        ("B C", "order listed"),
        ("C", "is missing"),
        ("C B", ""),
        ("A D", "already seen"),
        ("D", ""),
        ("D", "already seen"),
        ("none", ""),
    ] {
        let result = student.say(typed);
        assert_has(&result, json!({"correct": feedback.is_empty(), "asks": "new"}));
        assert_says(result["feedback"].as_str().unwrap(), feedback);
    }
    assert_eq!(student.say("E")["task_done"], true);
}

#[test]
fn groups_that_are_run_together_cost_no_try() {
    let mut student = Student::doing(&["goal: value {(5, 0, 1), (0, 5, 1)} in any brackets"]);
    assert_says(&student.say("answer 5,0,1 or 0,5,1")["error"].to_string(), "brackets of its own");
}

#[test]
fn a_value_may_come_after_its_name() {
    let mut student = Student::doing(&["goal: value {3: 20}"]);
    assert_has(&student.say("answer memo = {3: 20}"), json!({"correct": true}));
}
