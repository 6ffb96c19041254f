//! What Tab offers.

use serde::Serialize;

use crate::base::text::{fold, is_control};
use crate::lesson::kept::KeptLessons;
use crate::lesson::library;
use crate::session::table::TableEntry;
use crate::session::{CommandTable, Session};
use crate::syntax::Args;
use crate::syntax::word::{is_quote, quote};
use crate::topics::command::Takes;
use crate::topics::search::neighbors::NodeList;

/// More would scroll off the screen, and tens of thousands would break the line editor.
const MOST_OFFERED: usize = 60;
const MOST_NAMES_READ: usize = 1_000_000;
/// The nodes of a larger Hanoi graph are too long to be worth offering.
const MOST_DISKS: usize = 8;

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Completion {
    /// The byte at which the text that the words replace begins.
    pub start: usize,
    pub words: Vec<String>,
    /// Whether file names belong here too.
    pub with_files: bool,
}

/// `line` ends at the cursor.
pub fn complete(line: &str, session: &Session, table: CommandTable) -> Completion {
    if let Some(open) = &session.task
        && let Some(draft) = &open.instance.draft
        && line.strip_suffix(' ') == Some(table.entry(open.description.verb).name)
    {
        return Completion { start: line.len(), words: vec![draft.clone()], with_files: false };
    }
    let start = word_start(line);
    let before = line[..start].rsplit([';', ':', '\n']).next().unwrap_or_default();
    let typed = fold(line[start..].trim_start_matches(is_quote));
    let mut args = Args::of(before);
    let takes = match args.is_empty() {
        true => Takes::Command,
        false => table.find(&mut args).map_or(Takes::Nothing, |(entry, _)| entry.takes),
    };

    let family = if takes == Takes::Command { args.rest() } else { before.trim() };
    let mut words: Vec<String> =
        table.family(family).filter_map(TableEntry::second_word).map(String::from).collect();
    match takes {
        Takes::Command if args.is_empty() => {
            words.extend(table.entries().map(|entry| entry.first_word().into()))
        }
        Takes::Nodes => words.extend(nodes(session, &typed)),
        Takes::Lesson => {
            words.extend(library::ids().map(String::from));
            words.extend(
                session.kept_lessons.iter().flat_map(KeptLessons::all).map(|kept| kept.name().into()),
            );
        }
        Takes::Task => {
            if let Some(open) = &session.lesson {
                words.extend(open.lesson.tasks().map(|(_, task)| task.id.clone()));
            }
        }
        Takes::Words(choices) => words.extend(choices.iter().map(|word| word.to_string())),
        Takes::Command | Takes::File | Takes::Nothing => {}
    }

    let mut words: Vec<String> =
        words.iter().filter(|word| fold(word).starts_with(&typed)).map(|word| quote(word)).collect();
    words.sort();
    words.dedup();
    Completion { start, words, with_files: matches!(takes, Takes::File | Takes::Lesson) }
}

/// If there are too many, an even sample with the first and last, so that what they share is still right.
fn nodes(session: &Session, typed: &str) -> Vec<String> {
    let shell = &session.shell;
    let network = match shell.activity().and_then(|open| open.search()) {
        Some(search) if shell.is_quizzing() => Ok(search.query.network.clone()),
        _ => shell.graphs().current(),
    };
    // Nobody waits for the word graph in the middle of a word.
    let Ok(network) = network else { return Vec::new() };
    if network.hanoi_disks().is_some_and(|disks| disks > MOST_DISKS) {
        return Vec::new();
    }
    let is_match = |name: &String| fold(name).starts_with(typed) && !name.contains(is_control);
    let mut names: Vec<String> =
        NodeList { network, all: true }.names().take(MOST_NAMES_READ).filter(is_match).collect();
    names.sort();
    let last = names.last().cloned();
    let stride = names.len().div_ceil(MOST_OFFERED).max(1);
    names.into_iter().step_by(stride).chain(last).collect()
}

/// Where the last word begins, counting an open quote as part of it.
fn word_start(line: &str) -> usize {
    let (mut start, mut is_quoted) = (0, false);
    for (at, c) in line.char_indices() {
        if is_quote(c) && (is_quoted || at == start) {
            is_quoted = !is_quoted;
        } else if !is_quoted && (c.is_whitespace() || c == ';') {
            start = at + c.len_utf8();
        }
    }
    start
}
