//! Keeps an error from saying an unfit word back, as the screen may be a projector's.

use crate::base::{Error, Kind};
use crate::graph::word_notes::is_unfit;

/// An error shows no more than this much of the line on each side of its span.
const SHOWN_BYTES: usize = 400;

/// The word graph leaves these out, but our own commands use them in their plain sense.
const OWN_WORDS: [&str; 1] = ["jugs"];

/// `source` is the text that the error's span points into.
pub fn discreet(mut error: Error, source: &str) -> Error {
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
