//! The error type of our nom grammars, which keeps a place and a sentence for the student.

use nom::error::{ErrorKind, ParseError};
use nom::{IResult, Offset, Parser};

use crate::base::{Error, Kind, Result};

#[derive(Debug)]
pub struct GrammarFailure<'a> {
    /// The input from the offending word on.
    at: &'a str,
    error: Option<Error>,
}

pub type Parsed<'a, T> = IResult<&'a str, T, GrammarFailure<'a>>;

impl<'a> ParseError<&'a str> for GrammarFailure<'a> {
    fn from_error_kind(at: &'a str, _: ErrorKind) -> Self {
        GrammarFailure { at, error: None }
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

/// Ends the parse. No alternative is tried, so this is the error that the student sees.
pub fn fail<T>(at: &str, error: Error) -> Parsed<'_, T> {
    Err(nom::Err::Failure(GrammarFailure { at, error: Some(error) }))
}

/// Like nom's `cut`, with a message.
pub fn required<'a, T>(
    mut parser: impl Parser<&'a str, Output = T, Error = GrammarFailure<'a>>,
    message: &'static str,
) -> impl FnMut(&'a str) -> Parsed<'a, T> {
    move |input| match parser.parse(input) {
        Err(nom::Err::Error(_)) => fail(input, Kind::Syntax.error(message)),
        other => other,
    }
}

pub fn spaces(input: &str) -> Parsed<'_, ()> {
    Ok((input.trim_start(), ()))
}

/// Runs a parser over all of `text`. `otherwise` is the error where the grammar has none of its own.
pub fn parse_all<'a, T>(
    text: &'a str,
    mut parser: impl Parser<&'a str, Output = T, Error = GrammarFailure<'a>>,
    otherwise: impl FnOnce() -> Error,
) -> Result<T> {
    let GrammarFailure { at, error } = match parser.parse(text) {
        Ok((rest, value)) if rest.trim().is_empty() => return Ok(value),
        Ok((at, _)) => GrammarFailure { at, error: None },
        Err(nom::Err::Error(failure) | nom::Err::Failure(failure)) => failure,
        Err(nom::Err::Incomplete(_)) => GrammarFailure { at: &text[text.len()..], error: None },
    };
    let at = at.trim_start();
    let word = at.find(|c: char| !c.is_alphanumeric()).unwrap_or(at.len());
    let length = word.max(at.chars().next().map_or(0, char::len_utf8));
    let start = text.offset(at);
    Err(error.unwrap_or_else(otherwise).at(start..start + length))
}
