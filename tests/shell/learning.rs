//! A student's side of a lesson: judging, refusals, hints and progress.

use serde_json::{Value, json};

use crate::support::{Lab, assert_error, assert_has, assert_says};

fn last_in(task: &str, typed: &str) -> Value {
    Lab::with_sample_lesson().learn(&format!("task {task}\n{typed}")).pop().unwrap()
}

fn statuses(lab: &Lab) -> Vec<String> {
    let list = lab.learn("tasks").pop().unwrap();
    list["tasks"].as_array().unwrap().iter().map(|task| task["status"].as_str().unwrap().into()).collect()
}

#[test]
fn every_right_answer_passes() {
    let answers = [
        ("two-disks", "0 2; undo; 0 1; 0 2; 1 2"),
        ("position", "0 2; 2 1"),
        ("reuse", "use 1 0 1; 0 2; use 1 1 2"),
        ("path", "answer C F G H"),
        ("path", "answer c -> d -> i -> h"),
        ("path", "answer ['C', 'D', 'I', 'H']"),
        ("number", "0 2; 3"),
        ("count", "answer T(5) = 31 moves"),
        ("count", "answer 2^5 - 1"),
        ("formula", "guess 2*2^(n-1) - 1"),
        ("recursion", "try helper(m-1, a, c), move(a, b), helper(m-1, c, b)"),
        ("choice", "answer B"),
        ("order", "answer c, d, a"),
        ("order", "dac"),
        ("quiz", "answer A; answer B; answer B"),
    ];
    for (task, typed) in answers {
        let lab = Lab::with_sample_lesson();
        let results = lab.learn(&format!("task {task}\n{typed}"));
        let done = results.iter().find(|result| result["task_done"] == true);
        assert_has(done.expect(typed), json!({"correct": true, "task": task}));
    }
}

#[test]
fn a_wrong_answer_is_diagnosed() {
    let answers = [
        ("two-disks", "0 2; 2 1; 0 2; 1 2", "in 4 moves where 3 will do"),
        ("path", "answer C H", "no edge from C to H"),
        ("path", "answer C B D I H", "one step longer than the shortest"),
        ("path", "answer H G F C", "Turn it round"),
        ("path", "answer C F G", "must end at H"),
        ("path", "answer none", "There is a path"),
        ("count", "answer 32", "Test your method"),
        ("formula", "guess n^2 - n + 1", "proved"),
        ("choice", "answer a", "under the others"),
        ("order", "answer c b d a", "Cases prove nothing"),
        ("order", "answer a c d", "too soon"),
    ];
    for (task, typed, diagnosis) in answers {
        let result = last_in(task, typed);
        assert_has(&result, json!({"ok": true, "correct": false, "task": task}));
        assert_says(result["feedback"].as_str().unwrap(), diagnosis);
    }
}

#[test]
fn a_refusal_holds_however_the_work_is_reached() {
    let lab = Lab::with_sample_lesson();
    lab.write("cheat.hanoi", "solve").last("new 2; solve; save solved.json");
    let on_the_board = [
        "SOLVE",
        "solution",
        "animate",
        "goto 3",
        "step 9",
        "trace solve; finish",
        "quiz solve",
        "tree",
        "draw tree",
        "for n in 1 to 1: solve",
        "source cheat.hanoi",
        "load solved.json",
        "path 01/-/- -/-/01",
        "new 1; 0 2; keep; retry; use 1 0 1",
    ];
    let on_the_graph = ["path C H", "paths C H", "bfs C", "trace bfs C H", "quiz bfs C H", "layers C"];
    for (task, attempts) in [("two-disks", &on_the_board[..]), ("path", &on_the_graph)] {
        for typed in attempts {
            let last = lab.learn(&format!("task {task}\n{typed}")).pop().unwrap();
            assert_eq!(last["error"]["kind"], "locked", "{typed}");
        }
    }
    assert!(statuses(&lab).iter().all(|status| status == "open"));
}

#[test]
fn replacing_the_board_or_the_graph_earns_nothing() {
    assert_eq!(last_in("two-disks", "new - - 01")["correct"], false);
    assert_eq!(last_in("two-disks", "new - 0 1; 1 2")["correct"], false);
    assert_eq!(last_in("path", "graph [('C', 'H')]; answer C H")["correct"], false);
}

#[test]
fn hints_come_one_at_a_time_and_the_last_looks_at_the_board() {
    let results = Lab::with_sample_lesson().learn("hint\nhint\n0 1\nhint\n");
    assert_eq!(results[0]["hint"], "Where must the small disk wait?");
    assert_eq!(results[1]["hint"], "Start with `move 0 1`.");
    assert_says(results[3]["hint"].as_str().unwrap(), "`move 0 2`");
}

#[test]
fn retry_restores_the_task_but_leaves_the_students_own_solutions() {
    assert_has(&last_in("two-disks", "0 2; retry; show"), json!({"position": "01 - -", "moves_made": 0}));
    assert_eq!(last_in("reuse", "new 2; 0 2; 0 1; 2 1; keep; retry; use 2 0 2")["correct"], true);
}

#[test]
fn a_task_can_insist_on_one_recursion() {
    let typed = "task mend\ntry helper(m-1, a, c), move(a, b), helper(m-1, c, b)";
    let result = Lab::new().pipe(&["learn", "recursion", "--json"], typed).lines().pop().unwrap();
    assert_has(&result, json!({"works": true, "correct": false}));
}

#[test]
fn skipping_a_quiz_closes_it() {
    assert_eq!(last_in("quiz", "skip\nanswer A")["task"], "random");
    let lab = Lab::with_sample_lesson();
    lab.write("sample.md", lab.read("sample.md").split("```task\nid: random").next().unwrap());
    assert_eq!(lab.learn("task quiz\nskip\nstack").pop().unwrap()["error"]["kind"], "state");
}

#[test]
fn piped_mistakes_do_not_end_a_lesson() {
    let lab = Lab::with_sample_lesson();
    let results = lab.learn("solve\nmvoe\n2 0\n0 1\n0 2\n1 2\nskip\n");
    assert_error(&results[0]["error"], "locked", "skip");
    assert_eq!(results.len(), 7);
    assert_eq!(statuses(&lab)[..3], ["done", "skipped", "open"]);
}

#[test]
fn progress_survives_tasks_being_added_and_reordered() {
    let lab = Lab::with_sample_lesson();
    lab.learn("0 1; 0 2; 1 2");
    assert_eq!(lab.learn("task")[0]["task"], "position");
    let added = "```task\nid: new\nask: One?\ngoal: number 1\nsolution: auto\n```\n\n```task\nid: two-disks";
    lab.write("sample.md", lab.read("sample.md").replace("```task\nid: two-disks", added));
    assert_eq!(statuses(&lab)[..3], ["open", "done", "open"]);
    assert_eq!(lab.learn("answer 1\ntask")[1]["task"], "position");
}

#[test]
fn a_task_that_has_changed_is_asked_again() {
    let lab = Lab::with_sample_lesson();
    lab.learn("0 1; 0 2; 1 2; 0 1");
    lab.write("sample.md", lab.read("sample.md").replace("position 12 0 -", "position 12 - 0"));
    assert_eq!(statuses(&lab)[..2], ["done", "open"]);
    lab.learn("0 2");
    assert_eq!(statuses(&lab)[..2], ["done", "done"]);
}

#[test]
fn students_on_one_login_have_their_own_progress_and_random_graphs() {
    let lab = Lab::with_sample_lesson();
    let learn = |name, typed| lab.pipe(&["learn", "sample.md", "--student", name], typed).succeeded().out;
    learn("one", "0 1; 0 2; 1 2");
    assert_says(&learn(" ONE", ""), "Task 2 of");
    assert_says(&learn("two", ""), "Task 1 of");
    let graph = |name| learn(name, "task random").split_once("(random)").unwrap().1.to_string();
    assert_eq!(graph("one"), graph("one"));
    assert_ne!(graph("one"), graph("two"));
}

#[test]
fn a_graph_is_not_taken_for_the_hanoi_graph_by_its_name() {
    let lab = Lab::new();
    let task = |graph: &str| {
        format!(
            "```task\nid: t\nask: How far?\nsetup: {graph}\ngoal: number of diameter\nsolution: auto\n```"
        )
    };
    let solving = |graph: &str| {
        lab.write("t.md", task(graph)).write("hanoi towns.csv", "A,B\nB,C\n");
        lab.pipe(&["learn", "t.md", "--json"], "solve").lines().pop().unwrap()
    };
    assert_eq!(solving("graph load hanoi towns.csv")["solved"], true);
    assert_eq!(solving("graph hanoi 2")["error"]["kind"], "locked");
}

#[test]
fn a_failing_expect_does_not_give_a_tasks_answer_away() {
    let lab = Lab::with_sample_lesson();
    let typed = "task count\nnew 5\nexpect moves_left = 0\nleave\nnew 5\nexpect moves_left = 0";
    let errors = lab.pipe(&["learn", "sample.md", "--keep-going"], typed).err;
    assert_says(&errors, "but it is something else");
    assert_eq!(errors.matches("31").count(), 1, "{errors}");
}

#[test]
fn what_a_killed_shell_was_writing_is_cleared_away() {
    let lab = Lab::with_sample_lesson();
    lab.write("home/.progress.json.Ab12Cd", "{").learn("0 1; 0 2; 1 2");
    assert!(!lab.path("home/.progress.json.Ab12Cd").exists());
}
