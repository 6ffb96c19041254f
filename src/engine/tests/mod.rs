//! Properties of whole engines, run in memory, and the files that are generated from the code.

mod checkpoints;
mod completion;
mod pictures;
mod reference;
mod sequences;
mod stage;
mod strange_lessons;
mod table;
mod waiting;

use std::path::Path;
use std::rc::Rc;

use super::Engine;
use super::host::{Host, Options, WordGraph};
use super::text_output::TextOutput;
use super::work::Outcome;
use crate::base::Storage;
use crate::base::memory::MemoryStorage;

const SAMPLE_LESSON: &str = include_str!("../../../tests/fixtures/stored/lesson-1.md");

/// A host that has these files, and has not yet got the word graph.
fn late_host(files: &[(&str, &str)]) -> Host {
    let storage = MemoryStorage::default();
    for (name, text) in files {
        storage.write(Path::new(name), text.as_bytes()).unwrap();
    }
    Host::new(Rc::new(storage))
}

fn host(files: &[(&str, &str)]) -> Host {
    Host { words: Some(WordGraph::embedded()), ..late_host(files) }
}

fn options(json: bool) -> Options {
    Options { json, keep_going: true, ..Options::default() }
}

fn enter(engine: &mut Engine, script: &str) -> TextOutput {
    let mut output = TextOutput::default();
    for line in script.split('\n') {
        assert!(!matches!(engine.enter(line, &mut output), Outcome::Waiting(_)), "{line}");
    }
    output
}

/// One result for each command.
fn results(host: Host, script: &str) -> Vec<serde_json::Value> {
    let printed = enter(&mut Engine::new(host, options(true)), script).results;
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
