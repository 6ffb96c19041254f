//! Mazes, the knight, the jugs and students' own puzzles. The known answers are those of networkx.

use serde_json::{Value, json};

use crate::support::answers::model_answer;
use crate::support::python::needs_python;
use crate::support::student::Student;
use crate::support::{Lab, assert_error, assert_has, assert_says};

const GARDEN: &str = "#######\n#S..#.#\n#.#.#.#\n#.#...#\n#...#E#\n#######\n";

/// Each state is the set of those on the near bank, and each move is told.
const FARMER: &str = "
def row(near):
    here = set(near) if 'F' in near else set('FWGC') - set(near)
    moves = {}
    for cargo in sorted(here):
        left = here - {'F', cargo}
        if not ({'W', 'G'} <= left or {'G', 'C'} <= left):
            after = left if 'F' in near else set('FWGC') - left
            moves[''.join(sorted(after)) or 'over'] = 'take ' + cargo
    return moves

";

fn with_garden() -> Lab {
    let lab = Lab::new();
    lab.write("garden.txt", GARDEN);
    lab
}

#[test]
fn the_puzzles_have_their_known_sizes_and_solutions() {
    let lab = with_garden();
    for (commands, keys) in [
        ("graph load garden.txt", json!({"node_count": 15, "arc_count": 30, "directed": false})),
        ("graph load garden.txt as maze; paths S E", json!({"distance": 7, "count": 1})),
        ("graph load garden.txt; neighbors r1c1", json!({"node": "S", "neighbors": ["r1c2", "r2c1"]})),
        ("graph knight", json!({"node_count": 64, "arc_count": 336})),
        ("graph knight; diameter", json!({"diameter": 6})),
        ("graph knight; paths a1 h8", json!({"distance": 6, "count": 108})),
        ("graph knight; distance A1 b2", json!({"distance": 4})),
        ("graph knight 3; components", json!({"count": 2})),
        ("graph jugs 3 5", json!({"node_count": 16, "arc_count": 58, "directed": true})),
        ("graph jugs 3 5; distance 0/0 3/4", json!({"distance": 6})),
    ] {
        assert_has(&lab.last(commands), keys);
    }
}

#[test]
fn a_maze_is_read_however_it_was_saved() {
    let each_line = |change: fn(&str) -> String| GARDEN.lines().map(change).collect::<String>();
    let utf_16 = format!("\u{feff}{GARDEN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{}", GARDEN.replace('\n', "\r\n")),
        format!("\n```text\n{}```\n\n", GARDEN.to_lowercase()),
        GARDEN.replace('.', " "),
        GARDEN.replace("...", "…").replace('#', "█"),
        GARDEN.replace('\n', "\n\n"),
        GARDEN.replace("#E#", "#E"),
        each_line(|line| format!("    {line}  \n")),
        each_line(|line| format!("\t{line}\t\n")),
        each_line(|line| line.chars().map(|mark| format!("{mark} ")).collect::<String>() + "\n"),
        each_line(|line| {
            line.replace('.', " ").chars().map(|mark| format!(" {mark}")).collect::<String>() + "\n"
        }),
        each_line(|line| {
            line.chars().map(|mark| format!("{mark};")).collect::<String>().replace('.', "") + "\n"
        })
        .replace(";\n", "\n"),
    ];
    let lab = Lab::new();
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf_16]) {
        lab.write("in", &bytes).last("graph load in; graph save out.txt");
        assert_eq!(lab.read("out.txt"), GARDEN, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn trimmed_lines_are_open_where_spaces_are_the_floor() {
    let lab = Lab::new();
    lab.write("in", "####\n#S\n##\n##E#\n");
    assert_says(&lab.text("graph load in"), "Short rows, such as line 2, were filled out with open cells.");
    assert_has(&lab.last("graph load in; distance S E"), json!({"distance": 3}));
}

#[test]
fn open_cells_at_the_edge_of_a_maze_are_kept() {
    let lab = Lab::new();
    for (text, maze) in [
        ("S\t\t#\n\t#\t\n\t\tE\n", "S.#\n.#.\n..E\n"),
        ("\t\t\nS\t#\tE\n\t\t\n\n", "...\nS#E\n...\n"),
        ("S..\n...\n..E\n", "S..\n...\n..E\n"),
    ] {
        lab.write("in", text).last("graph load in as maze; graph save out.txt");
        assert_eq!(lab.read("out.txt"), maze);
        assert_eq!(
            lab.last("graph load out.txt; nodes")["nodes"],
            lab.last("graph load in as maze; nodes")["nodes"]
        );
    }
}

#[test]
fn a_file_that_is_another_kind_of_graph_stays_so() {
    let lab = Lab::new();
    lab.write("in", "#####\nS E\n#####\n");
    assert_has(&lab.last("graph load in"), json!({"arc_count": 2}));
    assert_has(&lab.last("graph load in as maze"), json!({"node_count": 5}));
}

#[test]
fn bad_input_is_explained_and_changes_nothing() {
    let lab = with_garden();
    lab.write("slip", GARDEN.replace("#.#...#", "#.#.x.#")).write("twice", GARDEN.replace('E', "S"));
    lab.write("wide", format!("#S{}E#\n", ".".repeat(2_000)));
    for (command, kind, phrase) in [
        ("graph load slip", "bad_file", "slip:4: 'x', at r3c4, is no part of a maze"),
        ("graph load twice", "bad_file", "second S"),
        ("graph load wide", "limit", "2,000 rows or columns"),
        ("graph load garden.txt directed", "bad_file", "both ways"),
        ("graph maze 9 99999", "limit", "2,000 rows or columns"),
        ("graph maze\nOOOOO\nOS.EO\nend", "bad_file", "'O', at r0c0, is no part of a maze"),
        ("graph maze\n#Q#\nend", "bad_file", "'Q', at r0c1"),
        ("graph maze 3 3", "syntax", "no room"),
        ("graph knight 27", "limit", "26 squares"),
        ("graph jugs 0 5", "syntax", "at least 1"),
        ("maze wall r1c2 r9c9", "unknown_name", "no cell \"r9c9\""),
        ("path S r0c0", "unknown_name", "no node \"r0c0\""),
    ] {
        let results = lab.results(&format!("graph load garden.txt\n{command}\ngraph"));
        assert_error(&results[1]["error"], kind, phrase);
        assert_has(&results[2], json!({"graph": "garden.txt", "node_count": 15}));
    }
    lab.run(&["-c", "graph jugs 3 5; path 0/0 1/1"]).failed_with("No moves lead to those amounts");
    assert_error(&lab.error("graph knight; maze clear"), "state", "not a maze");
}

#[test]
fn a_maze_with_no_size_is_typed_if_rows_follow_and_is_otherwise_random() {
    let lab = Lab::new();
    assert_has(&lab.last_piped(&format!("graph maze\n{GARDEN}end\ndistance S E")), json!({"distance": 7}));
    let seeded = |lines: &str| lab.pipe(&["--json", "--seed", "5"], lines).succeeded().lines();
    let sized = seeded("graph maze 9 17\nnodes");
    for lines in
        ["graph maze\nnodes", "graph maze\n\nnodes", "graph maze\n# look\nnodes", "graph maze; nodes"]
    {
        assert_eq!(seeded(lines), sized, "{lines}");
    }
    assert_ne!(seeded("graph maze 9 17; graph maze 9 17; nodes")[2], sized[1]);
    assert_has(&lab.last("graph maze = {'A': ['B']}"), json!({"node_count": 2}));
}

#[test]
fn a_typed_maze_is_recorded_with_its_rows() {
    let lab = Lab::new();
    lab.pipe(&[], format!("graph maze\n{GARDEN}end\ngraph maze\npath S E\nrecord draft.md\n")).succeeded();
    assert!(lab.read("draft.md").contains(&format!("graph maze\n{GARDEN}end\n")));
    lab.run(&["check", "draft.md"]).succeeded();
}

#[test]
fn a_maze_is_changed_cell_by_cell() {
    let lab = with_garden();
    let distance = |changes: &str| {
        lab.last(&format!("graph load garden.txt; {changes}; distance S E"))["distance"].take()
    };
    assert_eq!(distance("maze wall r2c3 S"), 9);
    assert_eq!(distance("maze wall r3c4"), Value::Null);
    assert_eq!(distance("maze wall r3c4; maze open r4c4"), 7);
    assert_eq!(distance("maze start r0c5; maze end r1c5"), 1);
    assert_has(&lab.last("graph load garden.txt; maze clear"), json!({"node_count": 20}));
}

#[test]
fn a_path_is_drawn_and_told_in_the_puzzles_words() {
    let lab = with_garden();
    let maze = lab.text_after("graph load garden.txt", "path S E");
    assert!(maze.contains("3 ###   ### *  *  * ###\n"), "{maze}");
    assert_says(&maze, "Go right 2, down 2, right 2, down 1.");
    assert_says(&lab.text("graph knight; path a1 b3"), "1 2 up, 1 right b3");
    assert_says(&lab.text("graph jugs 5 3; path 0/0 2/3"), "2 pour the big jug into the small jug 2/3");
    assert_says(&lab.text("graph load garden.txt; style words; layers S"), "Distance 7: r2c5 E");
}

#[test]
fn bfs_floods_a_maze_as_dfs_wanders_it() {
    let lab = with_garden();
    let frame = lab.text_after("graph load garden.txt; trace bfs S E", "step 5");
    assert_says(&frame, "BFS: 5 cells so far DFS: 5 cells so far");
    assert!(frame.contains("3 ### @ ###         ###  3 ###   ### @       ###\n"), "{frame}");
    assert_has(
        &lab.last("graph load garden.txt; race S E"),
        json!({"bfs": {"explored": 14, "steps": 7}, "dfs": {"explored": 10, "steps": 7}}),
    );
}

#[test]
fn a_quiz_keeps_the_new_queue_off_its_picture() {
    let asked = with_garden().text_after("graph load garden.txt; quiz bfs S E", "answer S");
    assert!(asked.contains("1 ### @       ###   ###\n2 ###   ###"), "{asked}");
}

#[test]
fn every_puzzle_is_saved_as_svg_with_its_own_cells() {
    let lab = with_garden();
    for (commands, cells) in [
        ("graph load garden.txt; draw path S E", 42),
        ("graph knight 5; draw graph", 25),
        ("graph jugs 3 5; draw graph", 16),
    ] {
        lab.last(&format!("{commands} out.svg"));
        let svg = lab.read("out.svg");
        let drawn = roxmltree::Document::parse(&svg).unwrap();
        assert_eq!(drawn.descendants().filter(|part| part.has_attribute("data-cell")).count(), cells);
    }
}

#[test]
fn a_puzzle_outlives_a_reload() {
    let mut student = Student::new(1);
    student.come_back_for_text();
    for (setup, question) in [
        ("graph maze 7 9; maze wall r1c2; trace bfs S E; step 3", "step 0; maze open r1c1; path S E"),
        ("graph knight 5", "path a1 e5"),
        ("graph jugs 3 5", "path 0/0 3/4"),
    ] {
        student.read(setup);
        let before = student.read(question);
        student.reload();
        assert!(before.ends_with(&student.read(question.rsplit("; ").next().unwrap())), "{before}");
    }
}

#[test]
fn a_students_function_becomes_a_graph_with_its_own_words() {
    needs_python!();
    let lines = format!("{FARMER}graph explore row from 'CFGW'\npaths CFGW over");
    let results = Lab::new().piped(&lines);
    assert_has(&results[1], json!({"graph": "row", "node_count": 10, "arc_count": 20, "directed": false}));
    assert_has(&results[2], json!({"distance": 7, "count": 2}));

    // A host that cannot block gets the same, and keeps it.
    let mut student = Student::new(0);
    student.come_back_for_text();
    student.read(FARMER.trim());
    student.read("graph explore row from 'CFGW'");
    student.reload();
    assert_says(&student.read("path CFGW over"), "1 take G CW 2 take F CFW");
}

#[test]
fn states_that_are_not_text_are_named_by_their_repr() {
    needs_python!();
    for (function, start, ends, path) in [
        ("[(s[1], s[0])]", "(0, 'a')", "(0,'a') ('a',0)", ["(0, 'a')", "('a', 0)"]),
        ("[s[::-1]]", "[1, 2]", "[1,2] to [2, 1]", ["[1, 2]", "[2, 1]"]),
        ("[s[::-1]]", "('L', 'R')", "(L,R) (R,L)", ["('L', 'R')", "('R', 'L')"]),
        ("[s | {1, 2}]", "set()", "set() {2,1}", ["set()", "{1, 2}"]),
        ("[s | {1, 2}]", "frozenset()", "set() frozenset({2, 1})", ["frozenset()", "frozenset({1, 2})"]),
        ("[(1, s[1] | {8, 1})]", "(0, {1})", "(0,{1}) (1,{1,8})", ["(0, {1})", "(1, {1, 8})"]),
        ("(n for n in [1 - s])", "0", "0 1", ["0", "1"]),
    ] {
        let lines = format!("def f(s): return {function}\ngraph explore f from {start}\npath {ends}");
        assert_has(&Lab::new().last_piped(&lines), json!({"path": path}));
    }
}

#[test]
fn objects_that_print_alike_are_not_taken_for_one_state() {
    needs_python!();
    let methods = " def __init__(p, n): p.n = n\n def __eq__(p, q): return p.n == q.n\n";
    for heading in ["class P:", "class P:\n __slots__ = ['n']"] {
        let lines = format!("{heading}\n{methods}\ndef f(p): return [P(1)]\ngraph explore f from P(0)");
        assert_eq!(Lab::new().last_piped(&lines)["node_count"], 2);
        let alike = lines
            .replace(methods, &format!("{methods} def __repr__(p): return 'P'\n __hash__ = lambda p: p.n\n"));
        assert_error(&Lab::new().piped(&alike)[2]["error"], "state", "both written P");
    }
}

#[test]
fn an_exploration_that_goes_wrong_says_where_and_keeps_the_graph() {
    needs_python!();
    for (body, command, kind, phrase) in [
        ("return [n + 1]", "f from 0", "limit", "500,000 states"),
        ("return [n + 'a' * 600]", "f from ''", "limit", "bytes in the name"),
        ("return [1 // (2 - n) + 1]", "f from 0", "state", "f(2) raises ZeroDivisionError on line 1"),
        ("print(n)", "f from 0", "state", "f(0) returns None"),
        ("return n", "f from 'ab'", "state", "not a list of states"),
        ("return [1, '1']", "f from 0", "state", "both written 1"),
        ("return []", "f from start", "syntax", "first state"),
        ("return []", "g from 0", "unknown_name", "no function called g"),
        ("return []", "f", "syntax", "`from`"),
    ] {
        let results =
            Lab::new().piped(&format!("graph knight\ndef f(n): {body}\ngraph explore {command}\ngraph"));
        assert_error(&results[2]["error"], kind, phrase);
        assert_has(&results[3], json!({"graph": "knight 8"}));
    }
}

#[test]
fn a_wrong_model_of_a_puzzle_is_told_which_move_breaks_which_rule() {
    needs_python!();
    for (task, old, new, words) in [
        ("jug-moves", "min(small, 7 - big)", "small", "breaks a rule: the big jug holds from 0 to 7"),
        (
            "locked-door",
            " and (new != 7 or has_key)",
            "",
            "`(6, False)` to `(7, False)` breaks a rule: you need the key",
        ),
        ("farmer", " and hen != corn", "", "breaks a rule: the hen is left with the corn"),
        (
            "river",
            " and is_safe(3 - near_t, 3 - near_p)",
            "",
            "breaks a rule: pupils outnumber teachers on bank 1",
        ),
        ("river", ", (1, 1)]", "]", "you may send a teacher and a pupil"),
    ] {
        let (lab, answer) = (Lab::new(), model_answer("puzzles", task));
        lab.write("mine.py", answer.code().unwrap().replace(old, new));
        let said = lab.last(&format!("learn puzzles; task {task}; python mine.py; submit"));
        assert_says(said["feedback"].as_str().unwrap(), words);
    }
}

#[test]
fn a_step_that_a_puzzle_forbids_gets_its_rule() {
    let mut student = Student::doing(&["setup: graph knight\ngoal: path a1 b2"]);
    assert_says(student.say("answer a1 b2")["feedback"].as_str().unwrap(), "two squares one way");
}

#[test]
fn a_knights_task_marks_the_two_ends_on_its_board() {
    let mut student = Student::doing(&["setup: graph knight 4\ngoal: path a1 b2"]);
    student.come_back_for_text();
    assert_says(&student.read("learn own.md"), "2 . E . . 1 S . . . S start; E end");
}
