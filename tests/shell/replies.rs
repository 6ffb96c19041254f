//! What the teaching commands say, and that it fits a screen of 80 by 24.

use serde_json::json;

use crate::support::{Lab, assert_has, assert_says};

const BEST: &str = "helper(m-1, a, c), move(a, b), helper(m-1, c, b)";

#[track_caller]
fn assert_fits(text: &str, rows: usize) {
    assert!(text.lines().count() <= rows && text.lines().all(|line| line.len() <= 80), "\n{text}");
}

#[test]
fn try_proves_a_body_by_induction() {
    let lab = Lab::new();
    assert_has(&lab.last(&format!("try {BEST}")), json!({"works": true, "proved": true}));
    let text = lab.text(&format!("try {BEST}"));
    assert_says(&text, "helper(m-1, a, c) on c on a by the hypothesis move(a, b) on c on b legal");
    assert_says(&text, "is called a proof by induction");

    let longest = lab.text(&format!("try {}{BEST}", "helper(m-1, a, b), helper(m-1, b, a), ".repeat(4)));
    assert_says(&longest, "Proved.");
    assert!(!longest.contains('?'));
    assert_fits(&longest, 19);
}

#[test]
fn try_claims_no_proof_from_cases() {
    let (lab, command) = (Lab::new(), format!("try {BEST}, move(b, c), move(c, b)"));
    assert_has(&lab.last(&command), json!({"works": true, "proved": false}));
    assert_says(&lab.text(&command), "Not proved.");
}

#[test]
fn try_names_the_pegs_and_the_jump_that_break_a_body() {
    let lab = Lab::new();
    let through_peg_1 = "try helper(m-1,a,b),move(a,1),helper(m-1,b,a),move(1,b),helper(m-1,a,b)";
    assert_has(&lab.last(through_peg_1), json!({"works": false, "proved": false, "disks": 1}));
    assert_says(&lab.text(through_peg_1), "It goes wrong with 1 disk, from peg 0 to peg 1.");
    let jumping = lab.text("try helper(m-2, a, c), move(a, b), helper(m-2, c, b)");
    assert_says(&jumping, "jumps over the base case: m goes from 1 straight to -1");
    assert_fits(&jumping, 19);
}

#[test]
fn a_small_graph_is_drawn_above_its_lists() {
    let text = Lab::new().text_after("graph {'A': ['B'], 'B': []}", "draw graph");
    assert!(text.starts_with("A--->B\n\n2 nodes"), "{text}");
}

#[test]
fn draw_path_follows_a_trace_or_a_quiz() {
    let lab = Lab::new();
    assert_says(&lab.text_after("trace bfs A H; finish", "draw path"), "A -> B -> D -> I -> H");
    let quiz = "quiz dfs A B; answer A; answer A; answer B";
    assert_says(&lab.text_after(quiz, "draw path"), "A -> B");
    assert_eq!(lab.error("quiz bfs A H; draw path")["kind"], "state");
}

#[test]
fn draw_path_takes_names_and_then_a_file() {
    let lab = Lab::new();
    assert_says(&lab.text("draw path A H"), "A -> B -> D -> I -> H");
    assert_has(&lab.last("draw path A H 'a h.svg'"), json!({"picture": "path", "file": "a h.svg"}));
    assert_says(&lab.read("a h.svg"), "The path from A to H takes 4 steps.");
    assert_has(
        &lab.last("graph example; draw path A to H; draw path my own path.svg"),
        json!({"file": "my own path.svg"}),
    );
    assert_eq!(lab.error("graph example; draw path A Z z.svg")["kind"], "unknown_name");
    assert_says(&lab.error("draw path A E")["message"].to_string(), "There is no path from A to E");
}

#[test]
fn a_task_that_refuses_searching_refuses_draw_path_with_names() {
    let lab = Lab::new();
    lab.write(
        "a.md",
        "```task\nid: t\nask: Go.\nsetup: graph example\ngoal: path A H\nsolution: auto\n```\n",
    );
    for command in ["draw path A H", "draw path A H a.svg"] {
        assert_says(&lab.pipe(&["learn", "a.md", "--json"], command).out, "it searches the graph for you");
    }
}

#[test]
fn a_search_says_that_it_stops_at_its_target() {
    let lab = Lab::new();
    for method in ["bfs", "dfs"] {
        let last = lab.text_after(&format!("trace {method} A D"), "finish");
        assert_says(&last, "It is the target, so the search stops.");
        assert!(!last.contains("leads to") && !last.contains("newly seen"), "{last}");
    }
    assert_says(&lab.text("bfs A D"), "4 D - F the target: stop");
}

#[test]
fn a_traced_search_marks_the_lines_that_have_run() {
    let lab = Lab::new();
    let marked = |text: &str| -> Vec<String> {
        text.lines()
            .filter_map(|line| Some(line.strip_prefix('>')?.split_whitespace().next()?.into()))
            .collect()
    };
    assert_eq!(marked(&lab.text_after("trace bfs A D", "step")), ["5", "8", "9", "10", "11"]);
    assert_eq!(marked(&lab.text_after("trace bfs A D", "finish")), ["5", "6", "7"]);
    assert_eq!(marked(&lab.text_after("trace bfs A E", "finish")), ["5", "8", "9", "12"]);
    assert!(!lab.text("quiz bfs A D").contains("def bfs"));
}

#[cfg(unix)]
#[test]
fn solving_and_tracing_never_scroll_the_command_away() {
    let lab = Lab::new();
    let towers = (1..=7).map(|disks| format!("new {disks}; solve"));
    let scrambled = (3..=6).flat_map(|disks| vec![format!("new {disks}; scramble; solve"); 3]);
    let traces = [
        "new 4; trace solve",
        "trace bfs A H",
        "trace bfs A H; step 3",
        "trace bfs A H; finish",
        "trace dfs A H",
    ];
    let mut pty = lab.terminal_with(&["--seed", "1"], (80, 24), &[("NO_COLOR", "1")]);
    for commands in towers.chain(scrambled).chain(traces.map(String::from)) {
        for command in commands.split("; ") {
            pty.enter(command);
        }
        let (last, screen) = (commands.rsplit("; ").next().unwrap(), pty.screen());
        assert!(screen.contains(&format!("hanoi> {last}\n")), "{commands}:\n{screen}");
    }
}

#[test]
fn the_lower_bound_says_why_the_hypothesis_applies() {
    assert_says(&Lab::new().text("proof"), "So those moves are a legal game of n disks");
}
