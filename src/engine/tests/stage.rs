//! What is in view, and what is being asked.

use serde_json::{Value, json};

use super::{enter, host, options};
use crate::engine::Engine;
use crate::render::stage::PaneKind;

fn engine() -> Engine {
    Engine::new(host(&[]), options(false))
}

fn stage_after(engine: &mut Engine, script: &str) -> Value {
    assert_eq!(enter(engine, script).complaints, "", "{script}");
    serde_json::to_value(engine.stage()).unwrap()
}

fn pane_after(script: &str) -> Value {
    stage_after(&mut engine(), script)["pane"].take()
}

fn in_task(task: &str) -> Engine {
    let lesson = format!("```task\nid: t\nask: Well?\n{task}\nsolution: auto\n```");
    let mut engine = Engine::new(host(&[("l.md", &lesson)]), options(false));
    enter(&mut engine, "learn l.md");
    engine
}

#[test]
fn the_focus_follows_what_each_reply_is_about_even_if_nothing_has_changed() {
    let mut engine = engine();
    for (line, pane) in [
        ("path cat dog", "path"),
        ("count 3", "path"),
        ("show", "board"),
        ("path cat dog", "path"),
        ("graph example", "graph"),
        ("move 0 1", "board"),
        ("graph", "graph"),
        ("bfs A H", "path"),
        ("trace dfs A H", "search"),
        ("stop", "graph"),
        ("step", "solver"),
        ("prove 2^n > n", "proof"),
        ("show", "board"),
        ("prove", "proof"),
        ("stop", "board"),
        // The triangle has the board beside it.
        ("graph hanoi 3; reset; move 0 1", "graph"),
        ("new 4", "board"),
    ] {
        assert_eq!(stage_after(&mut engine, line)["pane"]["kind"], pane, "{line}");
    }
}

#[test]
fn the_focus_outlasts_a_checkpoint() {
    let (mut first, mut second) = (engine(), engine());
    enter(&mut first, "graph example; path A H; show");
    let _ = second.restore(first.export().unwrap(), &mut crate::engine::TextOutput::default());
    assert_eq!(second.stage().focus, PaneKind::Board);
}

#[test]
fn there_are_tabs_unless_the_focus_is_on_what_is_being_asked_about() {
    let mut engine = in_task("option: yes\noption: no\ngoal: choice a");
    let stage = stage_after(&mut engine, "task");
    assert_eq!(
        [&stage["focus"], &stage["tabs"], &stage["question"]["form"]],
        [&json!("task"), &json!([]), &json!("one_option")]
    );
    assert_eq!(stage_after(&mut engine, "show")["tabs"], json!(["task", "board", "graph"]));

    let stage = stage_after(&mut engine, "new 1; quiz solve");
    assert_eq!([&stage["tabs"], &stage["question"]["form"]], [&json!([]), &json!("move")]);
    let stage = stage_after(&mut engine, "0 2");
    assert_eq!(
        [&stage["tabs"][0], &stage["buttons"][0]["command"], &stage["question"]["form"]],
        ["task", "stop", "one_option"]
    );
}

#[test]
fn huge_numbers_are_exact() {
    let stage = stage_after(&mut engine(), "new 64; trace solve; finish");
    assert_eq!(stage["pane"]["board"]["moves_made"], "18446744073709551615");
    assert_eq!(stage["stepper"]["events"], "55340232221128654845");
}

#[test]
fn a_search_is_marked_as_far_as_it_has_got() {
    let search = pane_after("trace bfs A H; step 2");
    assert_eq!(
        search["waiting"],
        json!({"label": "Queue", "names": ["C", "D"], "hidden": 0, "is_stack": false})
    );
    assert_eq!(search["layers"][2]["nodes"], json!([["C", "B"], ["D", "B"]]));
    let svg = search["figure"]["forms"][0]["svg"].as_str().unwrap();
    for title in
        ["A, done, distance 0", "B, current, distance 1, from A", "D, waiting, distance 2, from B", "H"]
    {
        assert!(svg.contains(&format!("<title>{title}</title>")), "{title}");
    }
}

#[test]
fn a_pane_does_not_answer_the_quiz() {
    let search = pane_after("quiz bfs A H; A; B; B");
    assert_eq!(
        search["waiting"],
        json!({"label": "Queue was", "names": ["B"], "hidden": 0, "is_stack": false})
    );
    assert!(search["figure"]["forms"][0]["svg"].as_str().unwrap().contains("<title>C</title>"));
    let search = pane_after("quiz dfs A H; A; A; B");
    let svg = search["figure"]["forms"][0]["svg"].as_str().unwrap();
    assert!(search["waiting"].is_null() && !svg.contains("from A") && !svg.contains("on the stack"));
    let solver = pane_after("quiz solve");
    assert!(solver["tree"].is_null() && solver["code"].is_null());
    assert!(pane_after("trace solve")["tree"]["forms"][0]["svg"].is_string());
}

#[test]
fn a_task_that_refuses_the_lists_shows_none_in_any_pane() {
    let mut engine = in_task("setup: graph example\ngoal: list of neighbors B");
    assert!(stage_after(&mut engine, "task")["pane"]["lists"].is_null());
    engine.show_pane(PaneKind::Graph);
    let pane = serde_json::to_value(engine.stage().pane).unwrap();
    assert!(pane["figure"].is_object() && pane["lists"].is_null(), "{pane}");
}

#[test]
fn unsent_typing_is_stored_under_the_keys_that_releases_have_used() {
    assert_eq!(engine().stage().question_key, "[null,null,null,null,null]");
    let key_after = |script| stage_after(&mut engine(), script)["question_key"].take();
    assert_eq!(key_after("quiz bfs A H; A"), r#"[null,null,null,["bfs","8","1","queue"],null]"#);
    assert_eq!(key_after("prove 2^n > n; 2, 1"), "[null,null,null,null,1]");
}

#[test]
fn the_task_and_the_progress_follow_the_student_even_in_another_engine() {
    let snapshot_after = |engine: &mut Engine, script| {
        enter(engine, script);
        serde_json::to_value(engine.snapshot()).unwrap()
    };
    let shared = host(&[]);
    let (mut engine, mut other) =
        (Engine::new(shared.clone(), options(false)), Engine::new(shared, options(false)));
    assert_eq!(snapshot_after(&mut engine, "learn game")["task"]["id"], "two");
    assert_eq!(snapshot_after(&mut other, "show")["lessons"][1]["done"], 0);

    let snapshot = snapshot_after(&mut engine, "0 1; 0 2; 1 2; skip");
    assert_eq!(
        [0, 1, 2].map(|task| &snapshot["lesson"]["tasks"][task]["status"]),
        ["done", "skipped", "open"]
    );
    assert_eq!(snapshot_after(&mut other, "show")["lessons"][1]["done"], 1);
}
