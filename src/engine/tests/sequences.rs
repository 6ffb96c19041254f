//! What holds for any sequence of commands.

use proptest::prelude::*;
use proptest::sample::select;

use super::{enter, host, options, results};
use crate::base::Cancel;
use crate::engine::{Engine, Outcome, TextOutput};
use crate::formats::save::{Budget, Save};
use crate::hanoi::testing::{seeded, two_positions};

/// A command that opens a trace.
fn trace() -> impl Strategy<Value = String> {
    let solver = two_positions(5).prop_map(|(start, target)| format!("new {start}; trace solve to {target}"));
    let search = (select(&["bfs", "dfs"][..]), 4..12, select(&["", "D"][..]))
        .prop_map(|(method, nodes, target)| format!("graph random {nodes}; trace {method} A {target}"));
    prop_oneof![solver, search]
}

fn command() -> impl Strategy<Value = String> {
    let bare = [
        "undo",
        "redo",
        "reset",
        "hint",
        "scramble",
        "history",
        "solve",
        "solution",
        "animate",
        "trace solve",
        "quiz solve",
        "step",
        "step over",
        "back",
        "finish",
        "stack",
        "tree",
        "stop",
        "keep",
        "save game.json",
        "load game.json",
        "draw board",
        "draw tree",
        "draw graph",
        "draw path",
        "trace bfs A H",
        "quiz dfs A",
        "answer A",
        "graph hanoi",
        "graph example",
        "style classic",
        "style words",
        "learn game",
        "learn recursion",
        "skip",
        "retry",
        "leave",
        "",
        "new 1; 0 2; keep",
        "graph random 5",
        "graph maze",
        "#S.E#",
        "end",
        "graph maze 5 7; maze wall r2c1; trace bfs S E",
        "graph jugs 2 3; path 0/0 0/1",
        "graph [(0, 1),",
        "(1, 2)]",
        "path A D",
        "expect moves_made = 1",
        "learn bfs; task run-bfs",
        "answer P",
        "record draft.md",
    ];
    let counted =
        ["new", "undo", "redo", "step", "back", "goto", "solve to", "trace solve to", "task", "answer"];
    let with_pegs = ["move", "move", "move", "answer", "use 1", "use 2", "answer 2"];
    prop_oneof![
        select(bare.to_vec()).prop_map(String::from),
        (select(counted.to_vec()), 0..5).prop_map(|(name, count)| format!("{name} {count}")),
        (select(with_pegs.to_vec()), 0..3, 0..4).prop_map(|(name, from, to)| format!("{name} {from} {to}")),
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn step_n_equals_n_single_steps(trace in trace(), steps in 1..100) {
        let last = |script: String| results(host(&[]), &script).pop();
        prop_assert_eq!(last(format!("{trace}; step {steps}")), last(format!("{trace}; for n in 1 to {steps}: step")));
    }

    #[test]
    fn back_undoes_any_sequence(trace in trace(), steps in prop::collection::vec(select(&["step", "step over"][..]), 1..30)) {
        let forward = results(host(&[]), &format!("{trace}; {}", steps.join("; ")));
        let mut visited = forward[1..].to_vec();
        visited.dedup();
        let taken = visited.len() - 1;
        let script = format!("{trace}; {}{}", steps.join("; "), "; back".repeat(taken));
        let backward = results(host(&[]), &script).split_off(forward.len());
        prop_assert_eq!(backward, visited.into_iter().rev().skip(1).collect::<Vec<_>>());
    }

    #[test]
    fn the_board_stays_legal_and_a_failure_changes_nothing(commands in prop::collection::vec(command(), 1..40)) {
        let mut engine = Engine::new(host(&[]), options(false));
        for command in &commands {
            let before = Save::of(engine.session.shell.game(), []);
            let failed = engine.enter(command, &mut TextOutput::default()) != Outcome::Done;
            let after = Save::of(engine.session.shell.game(), []);
            prop_assert!(!failed || command.contains(';') || before == after, "{command}");
            // A replay puts every action through the rules, and checks the position and count that result.
            prop_assert_eq!(after.replay(&mut Budget::new(&Cancel::default())).err(), None, "{}", command);
        }
    }

    #[test]
    fn an_engine_that_is_replaced_after_every_line_says_the_same(commands in prop::collection::vec(command(), 1..25)) {
        let mut lasting = Engine::new(host(&[]), options(false));
        let shared = host(&[]);
        let mut checkpoint = Engine::new(shared.clone(), options(false)).export().unwrap();
        for command in &commands {
            let mut passing = Engine::new(shared.clone(), options(false));
            prop_assert_eq!(passing.restore(checkpoint, &mut TextOutput::default()), Outcome::Done);
            prop_assert_eq!(enter(&mut passing, command), enter(&mut lasting, command), "{}", command);
            checkpoint = passing.export().unwrap();
        }
        prop_assert!(checkpoint == lasting.export().unwrap());
    }
}
