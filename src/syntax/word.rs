//! Words and quotes.

use nom::Parser;
use nom::bytes::complete::take_till1;

use super::failure::{Parsed, fail};
use crate::base::Kind;
use crate::base::error::Span;

const SINGLE_QUOTES: [char; 4] = ['\'', '‘', '’', '‚'];
const DOUBLE_QUOTES: [char; 4] = ['"', '“', '”', '„'];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word<'a> {
    /// Without its quotes.
    pub text: &'a str,
    pub quoted: bool,
    /// With its quotes.
    pub span: Span,
}

impl Word<'_> {
    pub fn is(&self, keyword: &str) -> bool {
        !self.quoted && self.text.eq_ignore_ascii_case(keyword)
    }
}

fn quote_family(c: char) -> Option<&'static [char]> {
    [&SINGLE_QUOTES[..], &DOUBLE_QUOTES[..]].into_iter().find(|family| family.contains(&c))
}

pub fn is_quote(c: char) -> bool {
    quote_family(c).is_some()
}

/// A quoted name. A quote followed by a letter or digit does not close it, so `'O'Brien'` is one name.
pub(super) fn quoted(input: &str) -> Parsed<'_, &str> {
    let (inside, family) = nom::character::complete::anychar.map_opt(quote_family).parse(input)?;
    for (at, quote) in inside.match_indices(family) {
        let rest = &inside[at + quote.len()..];
        if !rest.starts_with(char::is_alphanumeric) {
            return Ok((rest, &inside[..at]));
        }
    }
    fail(input, Kind::Syntax.error("This quote is never closed.").hint("Add the same quote after the name."))
}

/// The text of the next word, and whether it was quoted.
pub(super) fn word(input: &str) -> Parsed<'_, (&str, bool)> {
    let bare = take_till1(|c: char| c.is_whitespace() || c == ';');
    quoted.map(|text| (text, true)).or(bare.map(|text| (text, false))).parse(input)
}

/// A name as it must be typed to be read back as one word.
pub fn quote(name: &str) -> String {
    let is_plain = !name.is_empty()
        && !name.starts_with(|c| is_quote(c) || "#[{".contains(c))
        && !name.contains(|c: char| c.is_whitespace() || ";,".contains(c))
        && !name.contains("->");
    match is_plain {
        true => name.to_string(),
        false if name.contains(DOUBLE_QUOTES) => format!("'{name}'"),
        false => format!("\"{name}\""),
    }
}
