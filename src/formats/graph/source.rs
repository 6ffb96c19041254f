//! The text being read, and how a fault in it is given its place.

use nom::Offset;

use crate::base::{Cancel, Error, Kind};

/// What Markdown puts around a block, and so comes along when one is copied.
const FENCE: &str = "```";

#[derive(Clone, Copy)]
pub struct GraphText<'a> {
    pub text: &'a str,
    pub origin: &'a str,
    pub cancel: &'a Cancel,
}

impl<'a> GraphText<'a> {
    pub fn new(text: &'a str, origin: &'a str, cancel: &'a Cancel) -> Self {
        GraphText { text: text.trim_end().strip_suffix(FENCE).unwrap_or(text), origin, cancel }
    }

    /// The text from its first line that is no comment.
    pub fn body(self) -> &'a str {
        self.lines().next().map_or("", |(offset, _)| self.text[offset..].trim_start())
    }

    /// Where a part of the text starts.
    pub fn offset_of(self, part: &str) -> usize {
        self.text.offset(part)
    }

    /// Readers keep byte offsets, and count lines only for a message.
    pub fn line_at(self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    pub fn locate(self, offset: usize, error: Error) -> Error {
        self.locate_on_line(self.line_at(offset), error)
    }

    /// For an error whose span counts from `offset`.
    pub fn locate_span(self, offset: usize, error: Error) -> Error {
        self.locate(offset + error.span.as_ref().map_or(0, |span| span.start), error)
    }

    pub fn locate_on_line(self, line: usize, error: Error) -> Error {
        let kind = match error.kind {
            Kind::Interrupted => return error,
            Kind::Syntax => Kind::BadFile,
            kind => kind,
        };
        Error { kind, ..error }.within(format_args!("{}:{line}", self.origin))
    }

    pub fn fault(self, offset: usize, message: impl Into<String>) -> Error {
        self.locate(offset, Kind::BadFile.error(message))
    }

    /// The lines that are neither blank nor comments, each with its offset.
    pub fn lines(self) -> impl Iterator<Item = (usize, &'a str)> {
        self.all_lines().filter(|(_, line)| !is_comment(line))
    }

    /// The lines that are not blank, each with its offset.
    pub fn all_lines(self) -> impl Iterator<Item = (usize, &'a str)> {
        let lines = self.text.split('\n').scan(0, |next, line| {
            let offset = *next;
            *next += line.len() + 1;
            Some((offset, line))
        });
        let lines = lines.take_while(|_| !self.cancel.is_requested());
        lines.filter(|(_, line)| !line.trim_start().is_empty())
    }
}

pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(['#', '%']) || line.starts_with("//") || line.starts_with(FENCE)
}

/// Where a comment starts after other text. `Room #4` has none.
pub fn trailing_comment(text: &str) -> Option<usize> {
    text.match_indices('#').map(|(at, _)| at).find(|&at| {
        text[..at].ends_with(char::is_whitespace) && !text[at + 1..].starts_with(|c: char| c.is_ascii_digit())
    })
}
