//! Exporting and restoring. `sequences` holds that a restored engine behaves as the first would have.

use std::rc::Rc;

use super::{enter, host, options};
use crate::engine::{Checkpoint, Engine, Host, Job, Outcome, TextOutput};

const TOWNS_LESSON: &str =
    "```task\nid: t\nask: Search.\nsetup: graph load towns.csv\ngoal: quiz bfs A C\nsolution: auto\n```";

fn restored(checkpoint: Checkpoint) -> Engine {
    let mut engine = Engine::new(host(&[]), options(false));
    assert_eq!(engine.restore(checkpoint, &mut TextOutput::default()), Outcome::Done);
    engine
}

#[test]
fn a_task_outlives_the_files_that_it_came_from() {
    let mut engine =
        Engine::new(host(&[("t.md", TOWNS_LESSON), ("towns.csv", "A,B\nB,C\n")]), options(false));
    enter(&mut engine, "learn t.md; A; B");
    let output = enter(&mut restored(engine.export().unwrap()), "B; C; C");
    assert!(output.results.contains("Correct!") && output.complaints.is_empty(), "{output:?}");
}

#[test]
fn a_graph_is_packed_once_and_dropped_when_nothing_uses_it() {
    let mut engine = Engine::new(host(&[]), options(false));
    enter(&mut engine, "graph [(0, 1), (1, 2)]; trace bfs 0 2");
    let first = engine.export().unwrap().graphs;
    enter(&mut engine, "step");
    let second = engine.export().unwrap().graphs;
    assert_eq!(first.len(), 1);
    assert!(first.values().zip(second.values()).all(|(first, second)| Rc::ptr_eq(first, second)));
    enter(&mut engine, "graph example");
    assert_eq!(engine.export().unwrap().graphs, first, "`undo` can still bring it back");
    enter(&mut engine, "for n in 1 to 101: graph knight 1");
    assert!(first.keys().all(|key| !engine.export().unwrap().graphs.contains_key(key)));
}

#[test]
fn progress_that_could_not_be_saved_is_carried_along() {
    let mut engine = Engine::new(Host { home: None, ..host(&[]) }, options(false));
    enter(&mut engine, "learn game; 0 1; 0 2; 1 2");
    assert!(enter(&mut restored(engine.export().unwrap()), "learn").results.contains("1 of "));
}

#[test]
fn a_checkpoint_that_cannot_be_opened_changes_nothing() {
    let mut engine = Engine::new(host(&[]), options(false));
    enter(&mut engine, "learn game; graph [(0, 1)]; step 0; new 2; trace bfs 0");
    let sound = engine.export().unwrap();
    let state = String::from_utf8(sound.state.clone()).unwrap();
    let edited = |old: &str, new: &str| Checkpoint { state: state.replace(old, new).into(), ..sound.clone() };
    for (spoiled, cause) in [
        (edited(r#""format":3"#, r#""format":99"#), "newer version"),
        (edited(r#""at":"0""#, r#""at":"99""#), "past its end"),
        (edited(r#""leaps":[]"#, r#""leaps":[["0","1"],["0","0"]]"#), "past its end"),
        (edited(r#""next_block":"#, r#""next_block":99"#), "outside its lesson"),
        (Checkpoint { graphs: Default::default(), ..sound.clone() }, "a graph or a run is missing"),
    ] {
        let outcome = engine.restore(spoiled, &mut TextOutput::default());
        assert!(
            matches!(&outcome, Outcome::Failed(error) if error.to_string().contains(cause)),
            "{outcome:?}"
        );
        assert!(engine.export().unwrap() == sound);
    }
}

fn stored(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/stored/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn a_checkpoint_of_format_1_opens_whole() {
    const KEY: &str = "f527090ccb7b2ff000ff6d90e0900ee3";
    let graphs = [(KEY.to_string(), stored(&format!("checkpoint-1-{KEY}.bin")).into())].into();
    let mut engine = restored(Checkpoint { state: stored("checkpoint-1.json"), graphs });

    let snapshot = serde_json::to_value(engine.snapshot()).unwrap();
    let stage = serde_json::to_value(engine.stage()).unwrap();
    assert_eq!([&snapshot["task"]["id"], &stage["pane"]["board"]["position"]], ["three", "12 - 0"]);
    let output = enter(&mut engine, "leave; step; show");
    assert!(output.results.contains("Linstead") && output.results.contains("123 0 -"), "{output:?}");
}

#[test]
fn a_checkpoint_of_format_2_opens_whole() {
    let mut engine = restored(Checkpoint { state: stored("checkpoint-2.json"), graphs: Default::default() });
    let task = enter(&mut engine, "task").results;
    assert!(
        task.contains("Practice, 0 right") && task.contains("Which is 644?\n  a) 644\n  b) 2\n  c) 3"),
        "{task}"
    );
    assert!(enter(&mut engine, "leave; show").results.contains("12 0 -"));
}

#[test]
fn a_kept_path_or_search_that_would_be_declined_is_dropped() {
    let mut engine = Engine::new(host(&[]), options(false));
    enter(&mut engine, "path Cajun gumbo; trace bfs Cajun gumbo");
    let sound = engine.export().unwrap();
    let state = String::from_utf8(sound.state.clone()).unwrap().replace("gumbo", "shrimp").into();
    let output = enter(&mut restored(Checkpoint { state, ..sound }), "draw path; finish");
    assert!(output.complaints.contains("no path to draw") && output.complaints.contains("No trace is open"));
}

#[test]
fn a_waiting_job_is_read_under_the_name_that_it_was_stored_with() {
    let job = |stored: &str| serde_json::from_str::<Job>(stored).unwrap();
    let graded = job(r#"{"job": "grade", "lessons": ["words"], "files": ["a.json"]}"#);
    assert!(matches!(graded, Job::Gradebook(grading) if grading.paths == ["a.json"]));
    let test = job(r#"{"job": "test", "lesson": "words", "file": "t.html", "versions": 2, "answers": true}"#);
    assert!(matches!(test, Job::Handout { versions: Some(2), .. }));
    let worksheet = job(r#"{"job": "handout", "lesson": "words", "file": "t.html", "answers": true}"#);
    assert!(matches!(worksheet, Job::Handout { versions: None, .. }));
}
