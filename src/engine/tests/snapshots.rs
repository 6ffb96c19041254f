//! What a front end is told of the state.

use serde_json::{Value, json};

use super::{enter, host, options};
use crate::engine::Engine;

fn snapshot_after(engine: &mut Engine, script: &str) -> Value {
    enter(engine, script);
    serde_json::to_value(engine.snapshot()).unwrap()
}

#[test]
fn the_board_graph_and_trace_are_given_with_their_numbers_exact() {
    let mut engine = Engine::new(host(&[]), options(false));
    let snapshot = snapshot_after(&mut engine, "move 0 1");
    assert_eq!(snapshot["board"]["pegs"], json!([[1, 2], [0], []]));
    assert_eq!([&snapshot["graph"], &snapshot["activity"], &snapshot["task"]], [&Value::Null; 3]);

    let snapshot = snapshot_after(&mut engine, "new 64; graph hanoi 2; trace solve; finish");
    assert_eq!(snapshot["board"]["moves_made"], "18446744073709551615");
    assert_eq!(snapshot["graph"]["name"], "hanoi 2");
    assert_eq!(snapshot["activity"]["events"], "55340232221128654845");
}

#[test]
fn the_task_and_the_progress_follow_the_student_even_in_another_engine() {
    let shared = host(&[]);
    let (mut engine, mut other) =
        (Engine::new(shared.clone(), options(false)), Engine::new(shared, options(false)));
    let snapshot = snapshot_after(&mut engine, "learn game");
    assert_eq!([&snapshot["task"]["id"], &snapshot["task"]["form"]], ["two", "moves"]);
    assert_eq!(snapshot_after(&mut other, "show")["lessons"][1]["done"], 0);

    let snapshot = snapshot_after(&mut engine, "0 1; 0 2; 1 2; skip");
    assert_eq!(
        [0, 1, 2].map(|task| &snapshot["lesson"]["tasks"][task]["status"]),
        ["done", "skipped", "open"]
    );
    assert_eq!(snapshot_after(&mut other, "show")["lessons"][1]["done"], 1);
}
