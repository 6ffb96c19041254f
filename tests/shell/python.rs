//! Defining, running, tracing and predicting a student's own Python.

use serde_json::json;

use crate::support::python::needs_python;
use crate::support::student::Student;
use crate::support::{Lab, assert_error, assert_has, assert_says, finish};

const FIB: &str = "def fib(n):\n    if n < 2:\n        return n\n    return fib(n-1) + fib(n-2)\n\n";
const HELPER: &str = "def helper(hanoi, m, a, b):\n    '''Move m disks.\n\n    All of them.'''\n    if m == 0:\n        \
                      return\n    c = 3 - a - b\n    helper(hanoi, m - 1, a, c)\n    hanoi.move(a, b)\n    \
                      helper(hanoi, m - 1, c, b)\n\n";
const BFS: &str = "from collections import deque\ndef bfs(graph, start):\n    seen, queue = [start], deque([start])\n    \
                   while queue:\n        for other in graph[queue.popleft()]:\n            if other not in seen:\n                \
                   seen.append(other); queue.append(other)\n    return seen\n\n";

#[test]
fn a_call_gives_its_value_what_it_printed_and_its_size() {
    needs_python!();
    let results = Lab::new()
        .piped(&format!("{FIB}def say(x): print(x); return [c for c in x]\ncall fib(6)\ncall say('a;#')"));
    assert_has(&results[1], json!({"functions": ["fib", "say"]}));
    assert_has(&results[2], json!({"value": "8", "printed": "", "calls": 25, "depth": 6, "raised": null}));
    assert_has(&results[3], json!({"value": "['a', ';', '#']", "printed": "a;#\n", "calls": 1, "depth": 1}));
}

#[test]
fn a_function_is_replaced_in_its_place_and_outlasts_the_shell() {
    needs_python!();
    let lab = Lab::new();
    lab.piped("def f(): return 1\ndef g(): return f() + 1\ndef f(): return 10");
    assert_has(&lab.last("call g()"), json!({"value": "11"}));
    assert_eq!(lab.text("python"), "  1 def f(): return 10\n  2\n  3 def g(): return f() + 1\n");
    assert_has(&lab.last("learn counting; task 3; leave; call g()"), json!({"value": "11"}));
}

#[test]
fn a_fault_points_at_the_students_line() {
    needs_python!();
    let lab = Lab::new();
    let raised = lab
        .last_piped("import json\ndef f(n):\n    n += 1\n    return json.loads('x')\n\ncall f(1)")["raised"]
        .take();
    assert_has(&raised, json!({"type": "JSONDecodeError", "line": 5}));
    let results = lab.piped("def f(n):\n    return n +\n\ncall f(\ncall f.__code__.co_argcount");
    assert_error(&results[0]["error"], "syntax", "That line is `return n +`");
    assert_error(&results[1]["error"], "syntax", "cannot read that call");
    assert_has(&results[2], json!({"value": "1"}));
}

#[test]
fn a_file_is_read_afresh_however_it_was_saved() {
    needs_python!();
    let lab = Lab::new();
    lab.write("json.py", "raise SystemExit");
    lab.write("my code.py", "\u{feff}def f():\r\n\treturn 'é'\r\n\r\nprint(f()); move(0, 1)\r\n");
    let rewrite = r"call open('my code.py', 'w').write('def f(): return 2')";
    let results = lab.piped(&format!("python my code.py\ncall f()\n{rewrite}\ncall f()\nshow"));
    assert_has(&results[1], json!({"value": "'é'", "printed": ""}));
    assert_has(&results[3], json!({"value": "2"}));
    assert_has(&results[4], json!({"moves_made": 0}));
}

#[cfg(unix)]
#[test]
fn edit_keeps_what_was_written_even_if_python_cannot_read_it() {
    needs_python!();
    let lab = Lab::new();
    let edit_to = |code: &str| {
        lab.write("written.py", code);
        let mut command = lab.command(&["--json", "-c", "edit"]);
        command.env("VISUAL", "cp written.py");
        finish(command, "").lines().remove(0)
    };
    assert_error(&edit_to("def precious(:\n")["error"], "syntax", "line 1");
    assert_says(&lab.read("home/progress.json"), "def precious(:");
    assert_has(&edit_to("def f(): pass\n"), json!({"functions": ["f"]}));
}

#[test]
fn moves_play_on_the_live_board_until_one_breaks_the_rules() {
    needs_python!();
    let lab = Lab::new();
    let solved = lab.last_piped(&format!("{HELPER}new 4; call helper(hanoi, hanoi.num_disks, 0, 2)"));
    assert_has(&solved, json!({"solved": true, "moves_made": 15, "calls": 31, "depth": 5}));
    let stuck = lab.last_piped("def f():\n    while True:\n        print('go'); move(0, 1)\n\ncall f()");
    assert_has(&stuck, json!({"position": "12 0 -", "printed": "go\ngo\n", "value": null}));
    assert_has(&stuck["raised"], json!({"type": "IllegalMove", "line": 14}));
    assert_says(
        lab.last("call move(0, 3)")["raised"]["message"].as_str().unwrap(),
        "The pegs are 0, 1 and 2",
    );
}

#[test]
fn a_trace_goes_both_ways_and_drives_the_board() {
    needs_python!();
    let results = Lab::new().piped(&format!(
        "{HELPER}trace call helper(hanoi, 2, 0, 2); step 2; step over; step; back; finish; step to 0"
    ));
    let frames = [["hanoi", "2", "0", "2"], ["hanoi", "1", "0", "1"]]
        .map(|args| json!({"function": "helper", "args": args}));
    assert_has(&results[2], json!({"stack": frames, "event": 2}));
    assert_has(&results[3], json!({"stack": frames, "event": 4, "returned": "None"}));
    let positions: Vec<_> = results[4..].iter().map(|result| result["position"].as_str().unwrap()).collect();
    assert_eq!(positions, ["12 0 -", "012 - -", "2 - 01", "012 - -"]);
}

#[test]
fn a_search_shows_each_look_at_the_graph_beside_its_own_queue() {
    needs_python!();
    let lab = Lab::new();
    lab.piped(BFS);
    let frame = lab.text_after("trace call bfs(graph, 'A')", "step 4");
    for phrase in
        ["> 6 for other in graph[queue.popleft()]:", "queue = deque(['D'])", "graph['C'] is ['B', 'D', 'F']"]
    {
        assert_says(&frame, phrase);
    }
    assert_has(&lab.last("graph [(1, 2)]; call bfs(graph, '2')"), json!({"value": "['2', '1']"}));
}

#[test]
fn the_tree_points_out_repeated_calls_and_stays_small() {
    needs_python!();
    let lab = Lab::new();
    lab.piped(&format!("{FIB}def down(n): return n and down(n - 1)"));
    let tree = lab.text_after("trace call fib(6); finish", "tree");
    assert_eq!((tree.matches("fib(").count(), tree.matches("(again)").count()), (25, 18), "{tree}");
    for opening in ["trace call fib(18); step to 5000", "trace call down(900); step to 800"] {
        assert!(lab.text_after(opening, "tree").lines().count() < 30, "{opening}");
    }
    assert_has(&lab.last("trace call fib(3); draw tree t.svg"), json!({"file": "t.svg"}));
}

#[test]
fn a_quiz_asks_for_calls_and_values_and_names_a_slip() {
    needs_python!();
    let lab = Lab::new();
    let results =
        lab.piped(&format!("{FIB}quiz call fib(2); answer fib(2); answer fib(0); fib(1); 1; 0; 0; 0; 1"));
    let said = |index: usize| results[index]["feedback"].as_str().unwrap();
    assert_says(said(2), "the call that is running");
    assert_says(said(3), "but later");
    assert_has(&results[4], json!({"correct": true, "asks": "value"}));
    assert_says(said(8), "what a smaller call gave");
    assert_has(&results[9], json!({"correct": true, "done": true}));
    assert_eq!(lab.text_after("quiz call fib(5)", "tree").matches("fib(").count(), 1);
}

#[test]
fn nothing_that_runs_away_costs_the_game_or_the_code() {
    needs_python!();
    let lab = Lab::new();
    lab.piped(
        "def down(n): return down(n - 1)\ndef stubborn():\n    move(0, 2)\n    while True:\n        try: print('x' * 99)\n        \
         except BaseException: pass\n",
    );
    let mut runaways = vec![
        ("down(3)", "It was stopped in down(-997)"),
        ("stubborn()", "characters printed"),
        ("[0 for _ in iter(int, 1) if False]", "one run of Python"),
        ("9**9**9", "seconds"),
        ("__import__('os')._exit(0)", "gave no reason"),
    ];
    runaways.extend(cfg!(target_os = "linux").then_some(("[0] * 10**9", "memory")));
    for (call, cause) in runaways {
        let results = lab.piped(&format!("move 0 1\ncall {call}\nshow\npython"));
        assert_error(&results[1]["error"], "limit", cause);
        assert_eq!(results[2], results[0]);
        assert_has(&results[3], json!({"functions": ["down", "stubborn"]}));
    }
    assert_has(&lab.last("call input()")["raised"], json!({"type": "EOFError"}));
    assert_has(&lab.last("call exit()")["raised"], json!({"type": "SystemExit"}));
}

#[test]
fn printed_text_cannot_pass_for_an_answer_or_drive_the_terminal() {
    needs_python!();
    let lab = Lab::new();
    let forged = r#"call [__import__('os').write(1, b'{"value": "9"}\n'), print('\x1b[2J')][1]"#;
    assert_has(&lab.last(forged), json!({"value": "None"}));
    assert!(!lab.text(forged).contains('\x1b'));
}

#[cfg(target_os = "linux")]
#[track_caller]
fn eventually(is_so: impl Fn() -> bool) {
    let wait = |_: &u32| std::thread::sleep(std::time::Duration::from_millis(10));
    assert!((0..3000).inspect(wait).any(|_| is_so()));
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_stops_a_run_and_leaves_no_process() {
    needs_python!();
    let lab = Lab::new();
    let code = "import os, time\ndef f():\n    child = os.fork()\n    if child:\n        \
                with open('pids', 'w') as file: file.write(f'{os.getpid()} {child} ')\n    time.sleep(60)\n";
    let mut pty = lab.write("a.py", code).terminal(&[]);
    pty.enter("python a.py").press("call f()\r");
    eventually(|| std::fs::read(lab.path("pids")).is_ok_and(|pids| !pids.is_empty()));
    assert_says(&pty.press_for_prompt("\x03").screen(), "Stopped");
    let is_gone = |pid: &str| {
        std::fs::read_to_string(format!("/proc/{pid}/stat")).map_or(true, |stat| stat.contains(") Z"))
    };
    eventually(|| lab.read("pids").split_whitespace().all(is_gone));
}

#[cfg(unix)]
#[test]
fn a_paste_is_taken_whole_and_a_command_after_it_is_run() {
    needs_python!();
    let lab = Lab::new();
    let paste =
        "# Mine\r  \rdef f(n):\r    m = n + 1\r\r    return g(m)\r\r\rdef g(m): return 2 * m\rcall f(1)";
    let mut pty = lab.terminal(&[]);
    pty.press(&format!("\x1b[200~{paste}\x1b[201~"))
        .wait_for("call f(1)")
        .press("\r")
        .wait_for("f(1) returns 4");
}

#[test]
fn a_notebooks_cells_are_watched_with_their_own_board_and_graph() {
    needs_python!();
    let lab = Lab::new();
    let cells = format!(
        "{HELPER}def solve(game):\n    helper(game, game.num_disks, 0, 2)\n\nhanoi = Hanoi(9)\nsolve(hanoi)\nprint(hanoi)\n\n\
         graph = {{1: [2],\n    2: [1, 3], 3: []}}\n\ndef walk(graph, node):\n    \
         if all(node not in graph[u] for u in graph):\n        return\n  \n    return graph[graph[node][0]]\n"
    );
    lab.write("cells.py", cells).run(&["-c", "python cells.py"]).succeeded();
    assert_has(&lab.last("call solve(hanoi)"), json!({"solved": true, "moves_made": 7}));
    assert_says(lab.last("call solve(Hanoi(4))")["raised"]["message"].as_str().unwrap(), "type new 4 first");
    let frame = lab.text_after("trace call walk(graph, 1)", "finish");
    assert_says(&frame, "1<-->2--->3 Explored: 1, 2");
    assert_says(&lab.text_after("trace call walk({'x': ['x']}, 'x')", "finish"), "Explored: x, x");
}

#[test]
fn an_import_comes_first_but_a_paste_that_begins_with_one_does_not() {
    needs_python!();
    let mut student = Student::new(0);
    for code in ["def f(): return math.floor(2.5)", "import math", "import json\ntwo = f()"] {
        student.say(code);
    }
    assert_has(&student.say("call two"), json!({"value": "2"}));
}

#[test]
fn a_trace_and_a_failed_case_outlast_a_reload() {
    needs_python!();
    let mut student = Student::new(0);
    student.say("learn writing; task skip-two; submit; trace case; step 2");
    student.reload();
    assert_has(&student.say("step")["stack"][2], json!({"args": ["-3"]}));
    assert_has(&student.say("trace case"), json!({"event": 2}));
}

#[test]
fn a_beginners_slips_at_the_prompt_are_met_half_way() {
    needs_python!();
    let lab = Lab::new();
    let results = lab.piped("learn writing\ngrow(5)\ntask factorial\ndef factorial(n):\n    return 1\nsubmit\nfactorial(4)\nreturn 1");
    assert_error(&results[0]["error"], "syntax", "That is a call");
    assert_has(&results[3], json!({"case": "factorial(2)"}));
    assert_error(&results[4]["error"], "syntax", "`call factorial(4)`");
    assert_error(&results[5]["error"], "syntax", "belongs in a function");
    assert_says(&lab.text_after("call move(0, 1)", "call move(0, 1)"), "`reset` puts them back");
    assert_says(&lab.text("learn searching; task chen; submit; trace case; finish"), "frontier = []");
}

#[test]
fn a_task_on_the_board_refuses_a_call() {
    assert_eq!(Lab::new().error("learn game; call move(0, 1)")["kind"], "locked");
}

#[test]
fn without_python_its_commands_are_unavailable_and_the_rest_works() {
    let lab = Lab::new();
    let results = lab
        .pipe_without_python(
            &["--json", "--keep-going"],
            "def f(): pass\ncall 1\ntrace call 1\npython\nmove 0 1",
        )
        .lines();
    for result in &results[..4] {
        assert_error(&result["error"], "unavailable", "HANOI_PYTHON");
    }
    assert_has(&results[4], json!({"ok": true}));
}

#[test]
fn the_examples_in_help_run() {
    needs_python!();
    let lab = Lab::new();
    for command in ["def", "python", "call", "trace call", "quiz call"] {
        let help = lab.text(&format!("help {command}"));
        let examples: Vec<&str> = help.split_once("Try:").unwrap().1.lines().map(str::trim).collect();
        lab.pipe(&[], examples.join("\n")).succeeded();
    }
}
