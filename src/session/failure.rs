//! Reporting an error, in the session's voice.

use std::rc::Rc;

use super::settings::{Flow, OnError, Stop, Voice};
use super::table::Turn;
use crate::base::error::LinePlace;
use crate::base::{Error, Kind};
use crate::graph::word_notes::is_unfit;
use crate::render::block::Fault;
use crate::render::output::Concern;
use crate::render::{Block, Complaint, Summary};

/// Reports an error that has not been reported yet, and that points at no typed line.
pub fn reported(turn: &mut Turn, result: Flow) -> Flow {
    match result {
        Err(Stop::Error(error)) if error.request().is_none() => Err(report(turn, error)),
        other => other,
    }
}

pub fn report(turn: &mut Turn, error: Error) -> Stop {
    report_at(turn, error, "".into(), None)
}

/// `source` is the line that the error's span points into.
pub fn report_at(turn: &mut Turn, error: Error, source: Rc<str>, place: Option<&LinePlace>) -> Stop {
    let error = without_unfit_words(error, &source);
    let settings = turn.session.settings;
    let is_part_of_lesson = settings.on_error == OnError::Show;
    let fault = |place| Fault { error: error.clone(), source: source.clone(), place };
    // If even this cannot be written, the output is closed, which is checked below.
    if settings.voice == Voice::Json {
        let _ = turn.write_json(Summary::of_error(&error));
    } else if is_part_of_lesson {
        let _ = turn.show(|writer| writer.add(Block::Fault(fault(None))));
    }
    if turn.output.is_closed() {
        return Stop::Quit;
    }
    // JSON does not say which line of a file failed.
    if !is_part_of_lesson && (settings.voice != Voice::Json || place.is_some()) {
        turn.output.complain(Complaint(Concern::Error(fault(place.map(LinePlace::to_string)))));
    }
    Stop::Failed(match place {
        Some(place) => error.on_line(place.clone()),
        None => error,
    })
}

/// Tells a person of an error, whatever the session's voice.
pub fn complain(turn: &mut Turn, error: &Error) {
    turn.output.complain(Complaint::of_error(error));
}

/// An error shows no more than this much of the line on each side of its span.
const SHOWN_BYTES: usize = 400;

/// The word graph leaves these out, but our own commands use them in their plain sense.
const OWN_WORDS: [&str; 1] = ["jugs"];

/// `source` is the text that the error's span points into.
pub fn without_unfit_words(mut error: Error, source: &str) -> Error {
    let message = masked(&error.message);
    if matches!(error.kind, Kind::Syntax | Kind::UnknownName) && message != error.message {
        return Error { message, hint: None, span: None, ..error };
    }
    error.span.take_if(|span| {
        let start = source.floor_char_boundary(span.start.saturating_sub(SHOWN_BYTES));
        let (before, rest) = source[start..].split_at_checked(span.start - start).unwrap_or_default();
        let after = &rest[..rest.floor_char_boundary(SHOWN_BYTES)];
        let line =
            [before.rsplit('\n').next(), after.split('\n').next()].map(Option::unwrap_or_default).concat();
        masked(&line) != line
    });
    error
}

fn masked(text: &str) -> String {
    let is_gap = |c: char| !c.is_alphanumeric() && !"@$".contains(c);
    let mut masked = String::new();
    for piece in text.split_inclusive(is_gap) {
        let word = piece.trim_end_matches(is_gap);
        masked += if is_unfit(word) && !OWN_WORDS.contains(&word) { "***" } else { word };
        masked += &piece[word.len()..];
    }
    masked
}
