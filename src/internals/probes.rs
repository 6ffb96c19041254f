//! What must hold of each parser for any bytes. The fuzz targets and the property tests below both call these.

use std::rc::Rc;

use crate::base::memory::MemoryStorage;
use crate::base::text::{decode, is_control, tidy};
use crate::base::{Cancel, Error, limits};
use crate::course::importing::ImportedLesson;
use crate::engine::table::TABLE;
use crate::engine::{Engine, Host, Options, Outcome, WordGraph, colouring};
use crate::formats::hand_in::HandIn;
use crate::formats::notebook::Ipynb;
use crate::formats::programs::{Place, Programs};
use crate::formats::save::{Budget, Save};
use crate::formats::sealed::SealedLesson;
use crate::formats::stamp::Stamp;
use crate::formats::{self, Stored};
use crate::grading;
use crate::grading::marks::table::MarksTable;
use crate::hanoi::tower_moves;
use crate::induction::Values;
use crate::induction::conjecture::Conjecture;
use crate::induction::definition::Sequences;
use crate::induction::number::NoValue;
use crate::induction::proof::{Effort, HintRung};
use crate::lesson::library::LessonSource;
use crate::lesson::{Lesson, LessonBlock};
use crate::render::{Audience, Complaint, Style, Transcript};
use crate::syntax::lab_cell::LabCell;
use crate::syntax::python::{self, PyValue, reading};
use crate::syntax::{definition, expression, parts, position};
use crate::topics::proofs::draft::ProofDraft;
use crate::topics::proofs::from_code::rereading;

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
        assert!(colouring::roles(text, TABLE).into_iter().all(|(span, _)| text.get(span).is_some()));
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
                if Conjecture::check(
                    &formula,
                    Sequences::default().current(),
                    &Default::default(),
                    &Default::default(),
                )
                .is_proved() =>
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
    for is_maze in [false, true] {
        let options = formats::graph::GraphOptions { is_maze, ..Default::default() };
        let loaded = formats::graph::read(bytes, "probe", options, &Cancel::default());
        assert!(loaded.iter().all(|loaded| loaded.graph.node_count() > 0));
    }
}

/// The lines are definitions, then a claim, and then answers. Whatever is proved has the right values. If they are a
/// function `f` instead, the code that its sequence keeps gives that sequence again.
pub fn proof(bytes: &[u8]) {
    with_text(bytes, |text| {
        for tally in ["moves", "calls", "result"] {
            if let Some(Ok(read)) = rereading::restored(&format!("S(n) = {tally} of f\nstudent\n{text}")) {
                let again = read
                    .origin
                    .as_ref()
                    .and_then(|origin| rereading::restored(&rereading::stored("S", origin)));
                assert!(again.is_some_and(|again| again.is_ok_and(|again| again == read)));
            }
        }
        let (mut sequences, mut draft, effort) =
            (Sequences::default(), None::<Rc<ProofDraft>>, Effort::default());
        for line in text.lines() {
            let read = match (&draft, line.strip_prefix("define ")) {
                (_, Some(text)) => definition::sequence(text, &sequences)
                    .and_then(|sequence| sequences.with(sequence))
                    .map(|more| sequences = more),
                (None, _) => {
                    ProofDraft::new(line, &sequences, &effort).map(|opened| draft = Some(Rc::new(opened)))
                }
                (Some(open), _) => {
                    open.answered(line, &effort).map(|marked| draft = marked.ok().or(draft.clone()))
                }
            };
            assert_points_inside(read.err(), line.strip_prefix("define ").unwrap_or(line));
        }
        let Some(ProofDraft { proof, .. }) = draft.as_deref() else { return };
        for rung in HintRung::ALL {
            proof.hint(rung, &effort);
        }
        proof.ending_with_working(&effort);
        if proof.asks().is_none() || proof.model_answers(&effort).is_some() {
            let arithmetic = Default::default();
            let mut values = Values::new(&arithmetic);
            for n in (proof.claim().from..).take(30) {
                let case = proof.claim().statement.case(n, &mut values);
                assert!(
                    case.map_or_else(|cause| matches!(cause, NoValue::TooBig(_)), |case| case.holds),
                    "at {n}"
                );
            }
        }
    });
}

/// What an instructor hands to `grade` is read or refused, and a zip gives no more than it announces.
pub fn class(bytes: &[u8]) {
    let students = grading::roster::read(bytes).unwrap_or_default().students;
    assert!(students.iter().all(|student| !student.name.trim().is_empty()));
    if let Ok(marks) = MarksTable::read(bytes) {
        let again = MarksTable::read(marks.to_csv().as_bytes()).map(|again| again.rows.len());
        assert_eq!(again, Ok(marks.rows.len()), "a table of marks loses none when it is written again");
    }
    for member in formats::zip::members(bytes).iter().flatten().filter(|member| member.size < 1 << 20) {
        assert!(member.unpack().iter().all(|unpacked| unpacked.len() as u64 <= member.size));
    }
}

/// A value prints back to itself, and merging two pieces of code loses no function of the student's own.
pub fn python(bytes: &[u8]) {
    with_text(bytes, |text| {
        let is_short = |value: &PyValue| value.to_string().len() <= limits::ANSWER_BYTES.max;
        if let Some(value) = reading::stated(text).ok().filter(is_short) {
            assert_eq!(
                reading::from_repr(&value.to_string()).map(|again| again.to_string()),
                Some(value.to_string())
            );
        }
        let (own, other) = text.split_once("\n#\n").unwrap_or((text, ""));
        assert_eq!(String::from_iter(parts::parts(text).iter().map(|part| part.text)), text);
        let copy = |code: &str| {
            let mut programs = Programs::default();
            programs.edit(&Place::FreePlay, "", code, Stamp::UNKNOWN.next(None));
            programs
        };
        let mut merged = copy(own);
        merged.merge(copy(other));
        let live = merged.text(&Place::FreePlay).unwrap_or_default();
        let mut definitions = parts::parts(own).into_iter().filter_map(parts::Part::definition);
        assert!(definitions.all(|name| live.contains(name)));
    });
}

/// A lesson can be shown, or else its problems name lines that it has.
pub fn lesson(bytes: &[u8]) {
    with_text(bytes, |text| match Lesson::parse(text, "probe.md") {
        Ok(lesson) => {
            for block in &lesson.blocks {
                if let LessonBlock::Prose(prose) = block {
                    let _ = Transcript::of(Audience::File, Style::default(), |writer| writer.markdown(prose));
                }
            }
        }
        Err(problems) => {
            assert!(problems.iter().all(|problem| (1..=text.lines().count().max(1)).contains(&problem.line)))
        }
    });
}

/// A notebook is refused, or gives a draft of which `lesson` holds. Any other text is taken for its cells.
pub fn import(bytes: &[u8]) {
    with_text(bytes, |text| {
        let Ok(notebook) = Ipynb::parse(text).or_else(|_| Ipynb::parse(&notebook_of(text))) else { return };
        if let Ok(ImportedLesson { text, .. }) =
            ImportedLesson::of(&notebook, &[], "probe", None, &Cancel::default())
        {
            lesson(text.as_bytes());
        }
    });
}

/// Each cell begins with a line such as `@@m {"tags": []}`: `m`, `r` or `c` for its kind, and any metadata.
pub fn notebook_of(cells: &str) -> String {
    let cell = |cell: &str| {
        let (heading, source) = cell.split_once('\n').unwrap_or((cell, ""));
        let (kind, metadata) = heading.split_once(' ').unwrap_or((heading, "{}"));
        let kind = [("m", "markdown"), ("r", "raw")]
            .into_iter()
            .find(|own| own.0 == kind)
            .map_or("code", |own| own.1);
        let metadata: serde_json::Value = serde_json::from_str(metadata).unwrap_or_default();
        serde_json::json!({"cell_type": kind, "metadata": metadata, "source": source.trim_end()})
    };
    serde_json::json!({"cells": Vec::from_iter(cells.split("@@").skip(1).map(cell)), "nbformat": 4})
        .to_string()
}

/// A lesson in a zip or a seal, if it opens, is the same once it has been sealed and opened again.
pub fn students_copy(bytes: &[u8]) {
    let Ok(LessonSource { text, carried: Some(files), id: Some(id), .. }) =
        LessonSource::from_bytes(bytes, "probe")
    else {
        return;
    };
    let copy = SealedLesson { id, text, files };
    let again = copy.to_markdown("Probe").and_then(|sealed| SealedLesson::from_markdown(&sealed));
    assert!(again.is_ok_and(|again| again == copy));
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

/// As a notebook that is handed in, and as one of its cells.
pub fn saved_notebook(bytes: &[u8]) {
    _ = HandIn::read(bytes);
    let Ok(text) = decode(bytes) else { return };
    let text = tidy(&text);
    let cell = LabCell(&text);
    assert!(cell.code().lines().count() <= text.lines().count());
    _ = cell.value_of("answer");
    for (check, _) in cell.checks().into_iter().flatten() {
        assert_eq!(LabCell(&check.written()).checks().remove(0).map(|(again, _)| again), Ok(check));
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
        fn proofs(text in spoiled("define S(n) = S(n-1) + n, S(0) = 0\nS(n) <= n^2 for n > 0\n1\nS(k+1) <= (k+1)^2\n= S(k) + k + 1")) {
            super::proof(&text);
        }

        #[test]
        fn functions(text in spoiled("def g(a): return -a\ndef f(n, a=1):\n if n in (0, 1): return n\n move(a, f'{n}')\n return g(2**n) * f(n-2)")) {
            super::proof(&text);
        }

        #[test]
        fn marks(text in spoiled("student;lesson;task;answer;points;comment;seen\nAnn;hw;why;\"a;\n'=b\";1,5;Good;x\n")) {
            super::class(&text);
        }

        #[test]
        fn rosters(text in spoiled("Last name,First name\n\"Lee\",Ann\nBrown,Zoé\n")) {
            super::class(&text);
        }

        #[test]
        fn values(text in spoiled("{'a': [1, (2,), None], 3: {'b'}}")) {
            super::python(&text);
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
        fn copies(text in spoiled(include_str!("../../tests/fixtures/stored/copy-1.md"))) {
            super::students_copy(&text);
        }

        #[test]
        fn cells(text in spoiled("%time 1\nanswer = \"\"\"\né\n\"\"\" # so\nlab.check('a', hints=1, then=\"skip\")")) {
            super::saved_notebook(&text);
        }

        #[test]
        fn imports(text in spoiled(include_str!("../../tests/fixtures/labs/colab.cells"))) {
            super::import(&text);
        }

        #[test]
        fn saves(text in spoiled(include_str!("../../tests/fixtures/stored/save-1.json"))) {
            super::stored(&text);
        }
    }
}
