//! Splits a line into commands, and knows when a pasted literal goes on to the next line.

use nom::Offset;
use serde::{Deserialize, Serialize};

use super::Args;
use super::failure::parse_all;
use super::python::{OpenBrackets, TokenKind, Tokenizer};
use super::word::word;
use crate::base::error::Span;
use crate::base::{Kind, Result};

/// The commands of a line, one at a time, since `for` takes all that follows it.
#[derive(Clone, Debug)]
pub struct Commands<'a> {
    line: &'a str,
    rest: &'a str,
    /// Set once a bracket is found unclosed, so that the line is not searched again for each later one.
    unbalanced: bool,
}

/// How far the commands of a line have been read, without borrowing the line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bookmark {
    rest: Span,
    unbalanced: bool,
}

impl<'a> Commands<'a> {
    pub fn bookmark(&self) -> Bookmark {
        let start = self.line.offset(self.rest);
        Bookmark { rest: start..start + self.rest.len(), unbalanced: self.unbalanced }
    }

    pub fn from_bookmark(line: &'a str, bookmark: &Bookmark) -> Self {
        let rest = line.get(bookmark.rest.clone()).unwrap_or(&line[line.len()..]);
        Commands { line, rest, unbalanced: bookmark.unbalanced }
    }

    pub fn new(line: &'a str) -> Self {
        Commands { line, rest: line, unbalanced: false }
    }

    /// The commands before the first line break. What follows it is data for the last of them.
    pub fn of_first_line(text: &'a str) -> Self {
        Commands { rest: &text[..text.find('\n').unwrap_or(text.len())], ..Commands::new(text) }
    }

    /// Widens a command to the end of the line, and leaves nothing after it.
    pub fn extend(&mut self, args: Args<'a>) -> Args<'a> {
        self.rest = &self.line[self.line.len()..];
        Args::new(self.line, args.span().start..self.line.len())
    }

    /// The line from its next command on.
    pub fn upcoming(&self) -> &'a str {
        self.rest.trim_start_matches(|c: char| c.is_whitespace() || c == ';')
    }

    /// All of that as one command, whatever is in it.
    pub fn take_all(&mut self) -> Args<'a> {
        let start = self.line.offset(self.upcoming());
        self.extend(Args::new(self.line, start..self.line.len()))
    }

    /// The first `length` bytes of that as one command.
    pub fn take_bytes(&mut self, length: usize) -> Args<'a> {
        let text = self.upcoming();
        self.rest = &text[length..];
        let start = self.line.offset(text);
        Args::new(self.line, start..start + text[..length].trim_end().len())
    }

    /// The next command, in which a quote may open anywhere, as in Python.
    pub fn take_python(&mut self) -> Args<'a> {
        let text = self.upcoming();
        let end = Tokenizer::new(text).find(|token| token.text == ";" || token.kind == TokenKind::Comment);
        let length = end.map_or(text.len(), |end| end.start);
        self.take_bytes(length)
    }

    /// Widens a command over each following one that `continues` accepts.
    pub fn extend_while(&mut self, mut args: Args<'a>, continues: impl Fn(&str) -> bool) -> Args<'a> {
        let mut ahead = self.clone();
        while let Some(next) = ahead.next().and_then(Result::ok).filter(|next| continues(next.rest())) {
            args = Args::new(self.line, args.span().start..next.span().end);
            self.clone_from(&ahead);
        }
        args
    }

    /// The part of the line that is left, which after the last command is its comment.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    fn command(&mut self) -> Result<Span> {
        let start = self.line.offset(self.rest);
        let mut end = start;
        while !self.rest.is_empty() && !self.rest.starts_with([';', '#']) {
            let after = self.literal().map_or_else(|| self.word(), Ok)?;
            end = self.line.offset(after);
            self.rest = after.trim_start();
        }
        Ok(start..end)
    }

    /// Passes over a Python literal, inside which `;` and `#` follow Python's rules.
    fn literal(&mut self) -> Option<&'a str> {
        let name = self.rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let literal = name.strip_prefix('=').unwrap_or(self.rest);
        if self.unbalanced || !literal.starts_with(['{', '[']) {
            return None;
        }
        let end = OpenBrackets::default().scan(literal);
        self.unbalanced = end.is_none();
        Some(&literal[end?..])
    }

    fn word(&self) -> Result<&'a str> {
        let after_word = |input| word(input).map(|(rest, _)| (&rest[rest.len()..], rest));
        parse_all(self.rest, after_word, || Kind::Syntax.error("A word is missing here."))
            .map_err(|error| error.shifted(self.line.offset(self.rest)))
    }
}

impl<'a> Iterator for Commands<'a> {
    type Item = Result<Args<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.rest = self.upcoming();
        if self.rest.is_empty() || self.rest.starts_with('#') {
            return None;
        }
        let command = self.command();
        if command.is_err() {
            self.rest = &self.line[self.line.len()..];
        }
        Some(command.map(|span| Args::new(self.line, span)))
    }
}

/// Whether text is a Python list or dict, perhaps with `name =` before it.
pub fn starts_literal(text: &str) -> bool {
    let after_name = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_').trim_start();
    after_name.strip_prefix('=').unwrap_or(text).trim_start().starts_with(['{', '['])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(line: &str) -> Vec<&str> {
        Commands::new(line).map(|args| args.unwrap().rest()).collect()
    }

    #[test]
    fn semicolons_join_and_a_hash_starts_a_comment_only_at_a_word() {
        assert_eq!(split(" new 2;move 0 1 ;; echo C# # why; show"), ["new 2", "move 0 1", "echo C#"]);
    }

    #[test]
    fn quotes_open_only_at_the_start_of_a_word() {
        assert_eq!(
            split("echo Let's go; echo “a; b”; echo it's"),
            ["echo Let's go", "echo “a; b”", "echo it's"]
        );
        assert_eq!(split(r"load 'C:\my games\'; show"), [r"load 'C:\my games\'", "show"]);
        assert_eq!(Commands::new("echo 'oops").next().unwrap().unwrap_err().span, Some(5..6));
    }

    #[test]
    fn a_literal_keeps_its_own_semicolons_and_comments() {
        assert_eq!(
            split("graph={'a;b': [], # it's }\n 'c': []}; nodes"),
            ["graph={'a;b': [], # it's }\n 'c': []}", "nodes"]
        );
        assert_eq!(split("echo [oops; show"), ["echo [oops", "show"]);
    }
}
