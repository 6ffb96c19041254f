//! What must hold of each parser for any bytes. The fuzz targets and the property tests below both call these.

use std::rc::Rc;

use crate::app::completion;
use crate::app::table::TABLE;
use crate::base::memory::MemoryStorage;
use crate::base::text::{decode, is_control, tidy};
use crate::base::{Cancel, Error};
use crate::engine::{Engine, Host, Options, Outcome, WordGraph};
use crate::formats::save::{Budget, Save};
use crate::formats::work::HandIn;
use crate::formats::{self, Stored};
use crate::hanoi::tower_moves;
use crate::induction::guess::Guess;
use crate::lesson::{Block, Lesson};
use crate::shell::Style;
use crate::syntax::{expression, position, python};
use crate::view::{Audience, Complaint, Transcript};

/// These can rightly run for minutes.
const UNPROBED: [&str; 3] = ["for", "diameter", "words"];

fn with_text(bytes: &[u8], probe: impl FnOnce(&str)) {
    if let Ok(text) = decode(bytes) {
        probe(&tidy(&text));
    }
}

fn assert_points_inside(error: Option<Error>, text: &str) {
    assert!(error.and_then(|error| error.span).is_none_or(|span| text.get(span).is_some()));
}

fn engine(json: bool) -> Engine {
    let host = Host { words: Some(WordGraph::embedded()), ..Host::new(Rc::new(MemoryStorage::default())) };
    Engine::new(host, Options { json, keep_going: true, ..Options::default() })
}

/// What a script prints. Whatever state it leaves must be restored as it was exported.
fn printed(script: &str, json: bool) -> String {
    let (mut first, mut transcript) = (engine(json), Transcript::new(Audience::File));
    for line in std::iter::once("graph example").chain(script.lines()) {
        if let Outcome::Failed(error) = first.enter(line, &mut transcript) {
            assert!(!Complaint::of_error(&error).to_text().contains(|c| c != '\n' && is_control(c)));
        }
    }
    if let Ok(checkpoint) = first.export() {
        let mut second = engine(json);
        assert_eq!(second.restore(checkpoint.clone(), &mut transcript), Outcome::Done);
        assert!(second.export() == Ok(checkpoint));
    }
    transcript.text
}

/// Lines can be coloured, completed and run, and print only text or only JSON.
pub fn line(bytes: &[u8]) {
    with_text(bytes, |text| {
        assert!(completion::roles(text, TABLE).into_iter().all(|(span, _)| text.get(span).is_some()));
        assert!(
            text.is_char_boundary(
                Engine::new(Host::new(Rc::new(MemoryStorage::default())), Options::default())
                    .complete(text)
                    .start
            )
        );
        if !UNPROBED.iter().any(|word| text.to_ascii_lowercase().contains(word)) {
            assert!(!printed(text, false).contains(|c| c != '\n' && is_control(c)));
            for line in printed(text, true).lines() {
                assert!(serde_json::from_str::<serde::de::IgnoredAny>(line).is_ok(), "{line}");
            }
        }
    });
}

/// What parses prints back to the same position.
pub fn position(bytes: &[u8]) {
    with_text(bytes, |text| match position::parse(text) {
        Some(Ok(read)) => assert_eq!(position::parse(&read.to_string()), Some(Ok(read))),
        other => assert_points_inside(other.and_then(Result::err), text),
    });
}

/// A formula that is proved has the right values.
pub fn expression(bytes: &[u8]) {
    with_text(bytes, |text| {
        assert_points_inside(expression::count(text).err(), text);
        match expression::formula(text) {
            Ok(formula)
                if Guess::check(&formula, &Cancel::default()).is_ok_and(|guess| guess.is_proved()) =>
            {
                for n in 1..20 {
                    let value = formula.value_at(n, &Default::default());
                    assert!(value.iter().all(|value| value.to_string() == tower_moves(n).to_string()));
                }
            }
            other => assert_points_inside(other.err(), text),
        }
    });
}

/// Python literals and every other graph file give a graph with nodes, or an error.
pub fn graph(bytes: &[u8]) {
    with_text(bytes, |text| assert_points_inside(python::parse(text).err(), text));
    let loaded = formats::graph::read(bytes, "probe", Default::default(), &Cancel::default());
    assert!(loaded.iter().all(|loaded| loaded.graph.node_count() > 0));
}

/// A lesson can be shown, or else its problems name lines that it has.
pub fn lesson(bytes: &[u8]) {
    with_text(bytes, |text| match Lesson::parse(text, "probe.md") {
        Ok(lesson) => {
            for block in &lesson.blocks {
                if let Block::Prose(prose) = block {
                    let _ = Transcript::of(Audience::File, Style::default(), |page| page.markdown(prose));
                }
            }
        }
        Err(problems) => {
            assert!(problems.iter().all(|problem| (1..=text.lines().count().max(1)).contains(&problem.line)))
        }
    });
}

/// A save that opens can be saved and opened again, and a hand-in that opens is written back the same.
pub fn stored(bytes: &[u8]) {
    let replay = |save: Save| save.replay(&mut Budget::new(&Cancel::default()));
    if let Ok((game, kept)) = Save::from_bytes(bytes).and_then(replay) {
        let again = replay(Save::of(&game, &kept));
        assert!(again.is_ok_and(|(again, _)| again.position() == game.position()));
    }
    if let Ok(hand_in) = HandIn::from_bytes(bytes) {
        assert_eq!(hand_in.to_bytes().and_then(|bytes| HandIn::from_bytes(&bytes)), Ok(hand_in));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;

    use crate::hanoi::testing::seeded;

    /// A sound input with a few stretches of it replaced.
    fn spoiled(sound: &'static str) -> impl Strategy<Value = Vec<u8>> {
        let edit = (any::<Index>(), 0..4usize, r#"[0-9nA ,;:#"'“é\n`^*()\[\]{}/\\-]{0,3}"#);
        prop::collection::vec(edit, 1..5).prop_map(move |edits| {
            let mut text: Vec<char> = sound.chars().collect();
            for (at, removed, added) in edits {
                let start = at.index(text.len() + 1);
                text.splice(start..text.len().min(start + removed), added.chars());
            }
            String::from_iter(text).into_bytes()
        })
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn lines(text in spoiled("move(0, 1); step 2^2 # go\ngraph {'A': ['B']}; path \"A\" B; expect path = A B")) {
            super::line(&text);
        }

        #[test]
        fn positions(text in spoiled("0-9,11 10 -")) {
            super::position(&text);
        }

        #[test]
        fn expressions(text in spoiled("(4^n - 2**n)/2^n + 0*(n-1)")) {
            super::expression(&text);
        }

        #[test]
        fn literals(text in spoiled(include_str!("../../tests/fixtures/graphs/towns-cell.py"))) {
            super::graph(&text);
        }

        #[test]
        fn lessons(text in spoiled(include_str!("../../tests/fixtures/stored/lesson-1.md"))) {
            super::lesson(&text);
        }

        #[test]
        fn saves(text in spoiled(include_str!("../../tests/fixtures/stored/save-1.json"))) {
            super::stored(&text);
        }
    }
}
