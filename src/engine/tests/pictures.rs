//! What the stage shows of graphs and traces, and what drawing on it does.

use serde_json::Value;

use super::{enter, host, late_host, options};
use crate::engine::{Engine, TextOutput};

const ROOM: &str = "graph maze 5 7; maze clear";

fn engine() -> Engine {
    Engine::new(host(&[]), options(false))
}

fn stage(engine: &Engine) -> Value {
    serde_json::to_value(engine.stage()).unwrap()
}

fn stage_after(engine: &mut Engine, script: &str) -> Value {
    assert_eq!(enter(engine, script).complaints, "", "{script}");
    stage(engine)
}

fn picture(stage: &Value) -> &str {
    stage["pane"]["figure"]["forms"][0]["svg"].as_str().unwrap()
}

#[test]
fn a_flood_stays_on_the_stage_until_the_graph_changes_or_is_asked_for() {
    let is_flooded = |stage: &Value| picture(stage).contains("data-distance=\"2\"");
    for flood in
        [&format!("{ROOM}; show; layers S"), "graph example; layers A", "graph hanoi 2; layers 01/-/-"]
    {
        let (mut first, mut second) = (engine(), engine());
        assert!(is_flooded(&stage_after(&mut first, flood)), "{flood}");
        let _ = second.restore(first.export().unwrap(), &mut TextOutput::default());
        assert!(is_flooded(&stage(&second)), "{flood}");
        assert!(!is_flooded(&stage_after(&mut first, "graph")), "{flood}");
    }
    assert!(!is_flooded(&stage_after(&mut engine(), &format!("{ROOM}; layers S; maze wall r2c2"))));
    assert!(!is_flooded(&stage_after(&mut engine(), &format!("{ROOM}; layers S; undo"))));
}

#[test]
fn a_lessons_own_flood_does_not_answer_its_task() {
    let lesson = "```hanoi\ngraph example\nlayers A\n```\n\n```task\nid: t\nask: Well?\nsetup: graph example\n\
                  goal: list of layers A\nsolution: auto\n```";
    let mut engine = Engine::new(host(&[("l.md", lesson)]), options(false));
    assert!(!picture(&stage_after(&mut engine, "learn l.md")).contains("data-distance"));
}

#[test]
fn a_stroke_builds_or_rubs_out_by_where_it_begins() {
    let mut engine = engine();
    enter(&mut engine, ROOM);
    for (stroke, open) in [
        ("r0c3 r1c3 r2c3", ""),
        ("r2c3 r1c3 r0c3", "r2c3 r1c3"),
        ("r2c3 r1c3", ""),
        ("r0c3 r1c3 r2c3 r3c3", ""),
        ("r0c3", "r0c3"),
        ("r0c3", ""),
    ] {
        let stage = stage_after(&mut engine, &format!("maze draw {stroke}"));
        let is_open = |cell: &&str| picture(&stage).contains(&format!("data-node=\"{cell}\""));
        assert_eq!(stroke.split(' ').filter(is_open).collect::<Vec<_>>().join(" "), open, "{stroke}");
    }
}

#[test]
fn words_on_any_other_graph_get_the_way_back_even_before_the_word_graph_has_come() {
    for graph in ["example", "random", "hanoi 3", "maze 5 7", "knight", "jugs 3 5", "{'x': ['y']}"] {
        for host in [host(&[]), late_host(&[])] {
            let script = format!("graph {graph}\npath Jewish Jamaican");
            let said = enter(&mut Engine::new(host, options(false)), &script).complaints;
            assert!(said.contains("graph words"), "{graph}: {said}");
        }
    }
    for slip in ["graph maze 5 7\npath S exit", "graph {'Lucea': ['Negril']}\npath Lucea Negrl"] {
        for host in [host(&[]), late_host(&[])] {
            let said = enter(&mut Engine::new(host, options(false)), slip).complaints;
            assert!(said.contains("no node") && !said.contains("graph words"), "{said}");
        }
    }
}

#[test]
fn the_stepper_says_what_has_just_happened_and_is_only_beside_its_trace() {
    let mut engine = engine();
    for (line, caption) in [
        ("trace solve; step", "Call tower(3, 0, 2): move 3 disks from peg 0 to peg 2."),
        ("step 3", "Move disk 0 from peg 0 to peg 2."),
        ("finish", "The run is over, after 7 moves."),
        ("trace bfs A H; step 2", "Take B from the queue. C and D join."),
        ("finish", "BFS explored 8 nodes, and found a path of 4 steps."),
        ("trace dfs A E; step 2", "Visit B."),
        ("finish", "DFS explored 8 nodes. There is no path."),
    ] {
        assert_eq!(stage_after(&mut engine, line)["stepper"]["caption"], caption);
    }
    assert!(stage_after(&mut engine, "show")["stepper"].is_null());
}

#[test]
fn the_solvers_tree_keeps_its_shape_and_has_a_much_smaller_form() {
    let mut engine = engine();
    let mut widths_after = |line| {
        let forms = stage_after(&mut engine, line)["pane"]["tree"]["forms"].take();
        Vec::from_iter(forms.as_array().unwrap().iter().map(|form| form["width"].as_f64().unwrap()))
    };
    let widths = widths_after("new 4; trace solve");
    assert!(widths[widths.len() - 1] < widths[0] / 3.0, "{widths:?}");
    for line in ["step 9", "step 20", "finish"] {
        assert_eq!(widths_after(line), widths);
    }
}
