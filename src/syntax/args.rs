//! A cursor over one command, from which each command takes the arguments it needs.

use nom::Offset;
use num_bigint::BigUint;

use super::word::{Word, word};
use super::{expression, position};
use crate::base::error::Span;
use crate::base::limits::Limit;
use crate::base::text::excerpt;
use crate::base::{Error, Kind, Result};
use crate::hanoi::{Move, Peg, Position};

/// Spans, in words and in errors, count from the start of the whole line.
#[derive(Clone, Debug)]
pub struct Args<'a> {
    line: &'a str,
    rest: &'a str,
}

impl<'a> Args<'a> {
    pub fn new(line: &'a str, span: Span) -> Self {
        Args { line, rest: line[span].trim() }
    }

    pub fn of(text: &'a str) -> Self {
        Args::new(text, 0..text.len())
    }

    /// What has not been taken yet.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    pub fn span(&self) -> Span {
        self.span_of(self.rest)
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    fn span_of(&self, part: &str) -> Span {
        let start = self.line.offset(part);
        start..start + part.len()
    }

    /// Takes the next `length` bytes as a word.
    fn take(&mut self, length: usize) -> Word<'a> {
        let (text, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        Word { text, quoted: false, span: self.span_of(text) }
    }

    /// Takes as many characters as pass the test, which may be none.
    pub fn take_while(&mut self, test: impl Fn(char) -> bool) -> Word<'a> {
        self.take(self.rest.find(|c| !test(c)).unwrap_or(self.rest.len()))
    }

    /// Takes all that is left, without its quotes if it is one quoted word.
    pub fn take_rest(&mut self) -> Word<'a> {
        let mut ahead = self.clone();
        let only = ahead.next().filter(|_| ahead.is_empty());
        let all = self.take(self.rest.len());
        only.unwrap_or(all)
    }

    /// Takes all that is left, exactly as it was written.
    pub fn take_verbatim(&mut self) -> &'a str {
        self.take(self.rest.len()).text
    }

    /// Reads all that is left with a grammar of its own.
    pub fn parse_rest<T>(&mut self, parse: impl FnOnce(&'a str) -> Result<T>) -> Result<T> {
        let word = self.take_rest();
        self.parse(&word, parse)
    }

    fn parse<T>(&self, word: &Word<'a>, parse: impl FnOnce(&'a str) -> Result<T>) -> Result<T> {
        parse(word.text).map_err(|error| error.shifted(self.line.offset(word.text)).at(word.span.clone()))
    }

    pub fn keyword(&mut self, keyword: &str) -> bool {
        let mut ahead = self.clone();
        let found = ahead.next().is_some_and(|word| word.is(keyword));
        if found {
            *self = ahead;
        }
        found
    }

    pub fn symbol(&mut self, symbol: &str) -> bool {
        self.rest.starts_with(symbol) && !self.take(symbol.len()).text.is_empty()
    }

    /// Drops the brackets of a call written as in Python.
    pub fn unwrap_call(&mut self) {
        if let Some(inside) = self.rest.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
            self.rest = inside.trim();
        }
    }

    pub fn missing(&self, what: &str) -> Error {
        let length = self.clone().next().map_or(0, |word| word.span.len());
        let start = self.span().start;
        Kind::Syntax.error(format!("This needs {what} here.")).at(start..start + length)
    }

    pub fn word(&mut self, what: &str) -> Result<Word<'a>> {
        self.next().ok_or_else(|| self.missing(what))
    }

    /// Fails unless every argument has been taken.
    pub fn end(&self) -> Result<()> {
        if self.is_empty() || self.rest == "()" {
            return Ok(());
        }
        Err(Kind::Syntax
            .error(format!("The command does not take \"{}\".", excerpt(self.rest)))
            .at(self.span()))
    }

    /// A count, which has spaces only inside brackets.
    pub fn take_count(&mut self, what: &str) -> Result<(BigUint, Span)> {
        if self.is_empty() {
            return Err(self.missing(what));
        }
        let mut depth = 0usize;
        let length = self.rest.find(|c: char| {
            depth = (depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
            depth == 0 && c.is_whitespace()
        });
        let word = self.take(length.unwrap_or(self.rest.len()));
        Ok((self.parse(&word, expression::count)?, word.span))
    }

    pub fn count_up_to(&mut self, what: &str, limit: Limit) -> Result<usize> {
        let (count, span) = self.take_count(what)?;
        limit.check(&count).map_err(|error| error.at(span))
    }

    /// The optional count that ends commands such as `undo` and `step`, which is 1 if left out.
    pub fn repeats(&mut self) -> Result<BigUint> {
        let count = if self.end().is_ok() { BigUint::from(1u8) } else { self.take_count("a number")?.0 };
        self.end().map(|()| count)
    }

    /// The position that ends the command, if what is left has that shape.
    pub fn final_position(&mut self) -> Option<Result<Position>> {
        let mut ahead = self.clone();
        let word = ahead.take_rest();
        let position = position::parse(word.text)?;
        *self = ahead;
        Some(position.map_err(|error| error.at(word.span)))
    }

    /// The next word of a list of small numbers, in which commas and arrows also separate.
    pub fn item(&mut self) -> Word<'a> {
        let ends = |&(at, c): &(usize, char)| {
            c.is_whitespace() || ",>→".contains(c) || self.rest[at..].starts_with("->")
        };
        let word = self.take(self.rest.char_indices().find(ends).map_or(self.rest.len(), |(at, _)| at));
        [",", "->", ">", "→"].into_iter().any(|separator| self.symbol(separator));
        word
    }

    pub fn peg(&mut self) -> Result<Peg> {
        self.keyword("peg");
        let word = self.item();
        if word.text.is_empty() {
            return Err(self.missing("a peg (0, 1 or 2)"));
        }
        word.text.parse().ok().and_then(Peg::new).ok_or_else(|| {
            let is_number = word.text.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
            let kind = if is_number { Kind::IllegalMove } else { Kind::Syntax };
            let hint = match word.text {
                "3" => "Pegs count from 0, as in Python, so the third peg is 2.",
                _ => "The pegs are 0, 1 and 2, from left to right.",
            };
            kind.error(format!("There is no peg {}.", excerpt(word.text))).hint(hint).at(word.span)
        })
    }

    /// Two pegs: `0 1`, `0,1`, `0 -> 1` or `from peg 0 to peg 1`.
    pub fn pegs(&mut self) -> Result<Move> {
        self.keyword("from");
        let from = self.peg()?;
        self.keyword("to");
        Ok(Move { from, to: self.peg()? })
    }

    /// A file name that ends the command. It needs no quotes, even if it has spaces.
    pub fn file(&mut self) -> Result<Word<'a>> {
        if self.is_empty() { Err(self.missing("a file name")) } else { Ok(self.take_rest()) }
    }

    /// What is left of the command's own line, and the lines gathered after it.
    pub fn line_and_rest(&self) -> (&'a str, &'a str) {
        let (first, others) = self.line.split_once('\n').unwrap_or((self.line, ""));
        (first.get(self.span().start..).unwrap_or_default(), others)
    }

    /// The lines gathered after the command's own, if it has no arguments and is the last on that line.
    pub fn lines_after(&self) -> Option<&'a str> {
        let (own, others) = self.line.get(self.span().start..)?.split_once('\n')?;
        (self.is_empty() && own.trim().is_empty() && !others.trim().is_empty()).then_some(others)
    }

    /// Ends these arguments at a keyword, and returns what follows it.
    pub fn split_at_keyword(&mut self, keyword: &str) -> Option<Args<'a>> {
        let mut after = self.clone();
        let found = after.find(|word| word.is(keyword))?;
        self.rest = self.line[self.span().start..found.span.start].trim_end();
        Some(after)
    }

    /// Splits off the last word if `test` accepts it and something comes before it.
    pub fn pop_if(&mut self, test: impl Fn(&Word) -> bool) -> Option<Word<'a>> {
        let last = self.clone().skip(1).last().filter(test)?;
        self.rest = self.line[self.span().start..last.span.start].trim_end();
        Some(last)
    }
}

impl<'a> Iterator for Args<'a> {
    type Item = Word<'a>;

    fn next(&mut self) -> Option<Word<'a>> {
        if self.is_empty() {
            return None;
        }
        // Text that is not a word, such as an unclosed quote inside a literal, is taken whole.
        let (rest, (text, quoted)) = word(self.rest).unwrap_or(("", (self.rest, false)));
        let span = self.take(self.rest.len() - rest.len()).span;
        Some(Word { text, quoted, span })
    }
}
