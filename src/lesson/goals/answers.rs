//! What several kinds of goal share in reading an answer.

use crate::base::Result;
use crate::lesson::goal::Done;
use crate::lesson::options::{Choice, letters};
use crate::shell::{Value, Verb};
use crate::syntax::Args;

/// The answer where there is no path, and so no distance.
pub const NONE: &str = "none";

/// The answer as it was typed, which must not be empty.
pub fn typed<'a>(args: &Args<'a>) -> Result<&'a str> {
    if args.is_empty() { Err(args.missing("your answer")) } else { Ok(args.rest()) }
}

pub fn means_none(text: &str) -> bool {
    [NONE, "no", "no path", "-", "null"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// Two pegs cannot be a number or a letter, and the student may be trying something on the board.
pub fn is_move(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0'..=b'2', b' ', b'0'..=b'2'])
}

pub fn typed_letters(args: &Args, options: &[Choice]) -> Result<String> {
    letters(typed(args)?, options).map_err(|error| error.at(args.span()).hint("Enter shows the task again."))
}

/// The text under `key` in the reply, if the command was `verb` or an answer that was passed on to it.
pub fn text_given(done: &Done, verb: Verb, key: &str) -> Option<String> {
    if done.verb != Some(verb) && done.verb != Some(Verb::Answer) {
        return None;
    }
    match done.reply.summary().get(key) {
        Some(Value::Text(text)) => Some(text.clone()),
        _ => None,
    }
}
