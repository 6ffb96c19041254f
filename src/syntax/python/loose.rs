//! A value as a student types it, perhaps with no quotes, commas or outer brackets.
//!
//! This is only its shape. `reading` decides what the bare words in it mean.

use nom::Offset;

use super::literal::quoted_text;
use crate::base::limits::NESTING;
use crate::base::{Error, Kind, Result};
use crate::syntax::word::is_quote;

#[derive(Clone, Debug, PartialEq)]
pub enum Loose<'a> {
    Quoted(String),
    /// May have spaces in it.
    Bare(&'a str),
    /// With its opening bracket, if it has one.
    Group(Option<char>, Vec<Loose<'a>>),
    Pairs(Vec<(Loose<'a>, Loose<'a>)>),
}

pub fn parse(text: &str) -> Result<Loose<'_>> {
    Scanner { whole: text, rest: text, needs_commas: false }.group(None, 0)
}

/// Without commas, `'ab' * 3` would be two items.
pub fn parse_with_commas(text: &str) -> Result<Loose<'_>> {
    Scanner { whole: text, rest: text, needs_commas: true }.group(None, 0)
}

/// Python's own ways to make an empty collection, or to turn one kind into another.
const MAKERS: [(&str, char); 4] = [("set(", '{'), ("frozenset(", '{'), ("list(", '['), ("tuple(", '(')];

struct Scanner<'a> {
    whole: &'a str,
    rest: &'a str,
    needs_commas: bool,
}

impl<'a> Scanner<'a> {
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    fn take(&mut self, mark: char) -> bool {
        self.peek();
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn fault(&self, message: impl Into<String>) -> Error {
        let start = self.whole.offset(self.rest);
        Kind::Syntax.error(message).at(start..start + self.rest.chars().next().map_or(0, char::len_utf8))
    }

    /// What follows an opening bracket, or else the whole text.
    fn group(&mut self, opener: Option<char>, depth: usize) -> Result<Loose<'a>> {
        NESTING.check(depth)?;
        let closer = opener.map(closer_of);
        let (mut items, mut values, mut has_comma) = (Vec::new(), Vec::new(), false);
        while self.peek() != closer {
            items.push(self.item(closer, depth)?);
            if self.take(':') {
                values.push(self.item(closer, depth)?);
            }
            let is_parted = self.take(',') || self.take(';');
            has_comma |= is_parted;
            if self.needs_commas && !is_parted && self.peek().is_some_and(|next| Some(next) != closer) {
                return Err(self.fault("Only a comma or a closing bracket can come here."));
            }
        }
        let is_dict = !values.is_empty() || (opener == Some('{') && items.is_empty());
        if is_dict && (values.len() != items.len() || matches!(opener, Some('(' | '['))) {
            return Err(
                self.fault("A dict goes in curly brackets, and each of its keys has a colon and a value.")
            );
        }
        if let Some(closer) = closer {
            self.take(closer);
        }
        Ok(match (opener, &items[..]) {
            _ if is_dict => Loose::Pairs(items.into_iter().zip(values).collect()),
            (Some('('), [Loose::Bare(words)]) if words.contains(' ') => Loose::Group(opener, items),
            (None | Some('('), [_]) if !has_comma => items.remove(0),
            _ => Loose::Group(opener, items),
        })
    }

    fn item(&mut self, closer: Option<char>, depth: usize) -> Result<Loose<'a>> {
        match (self.peek(), closer) {
            (None, Some(closer)) => Err(self.fault(format!("A closing `{closer}` is missing."))),
            (Some(opener @ ('(' | '[' | '{')), _) => {
                self.take(opener);
                self.group(Some(opener), depth + 1)
            }
            (Some(')' | ']' | '}'), _) => {
                Err(self.fault("This bracket does not match, or a value is missing before it."))
            }
            (None | Some(',' | ':' | ';'), _) => Err(self.fault("A value is missing here.")),
            (Some(first), _) if is_quote(first) => {
                let (rest, text) =
                    quoted_text(self.rest).map_err(|error| error.shifted(self.whole.offset(self.rest)))?;
                self.rest = rest;
                Ok(Loose::Quoted(text))
            }
            _ if let Some((maker, opener)) =
                MAKERS.iter().find(|(maker, _)| self.rest.starts_with(maker)) =>
            {
                self.rest = &self.rest[maker.len()..];
                match self.group(Some('('), depth + 1)? {
                    Loose::Group(_, items) => Ok(Loose::Group(Some(*opener), items)),
                    _ => Err(self.fault("Write the items out, in brackets.")),
                }
            }
            _ => {
                let end =
                    self.rest.find([',', ':', ';', '(', ')', '[', ']', '{', '}']).unwrap_or(self.rest.len());
                let (words, rest) = self.rest.split_at(end);
                self.rest = rest;
                Ok(Loose::Bare(words.trim_end()))
            }
        }
    }
}

fn closer_of(opener: char) -> char {
    match opener {
        '(' => ')',
        '[' => ']',
        _ => '}',
    }
}
