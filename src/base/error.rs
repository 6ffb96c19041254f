//! The one error type: what went wrong, where, and what to try next.

use std::fmt;
use std::ops::Range;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A range of bytes in the line being run.
pub type Span = Range<usize>;

/// The `kind` of a JSON error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Syntax,
    IllegalMove,
    UnknownName,
    BadFile,
    Io,
    Limit,
    Locked,
    State,
    Expectation,
    Interrupted,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Kind::Syntax => "syntax",
            Kind::IllegalMove => "illegal_move",
            Kind::UnknownName => "unknown_name",
            Kind::BadFile => "bad_file",
            Kind::Io => "io",
            Kind::Limit => "limit",
            Kind::Locked => "locked",
            Kind::State => "state",
            Kind::Expectation => "expectation",
            Kind::Interrupted => "interrupted",
        }
    }

    /// An error of this kind. The message is one or more whole sentences, with commands in backticks.
    pub fn error(self, message: impl Into<String>) -> Error {
        Error { kind: self, message: message.into(), hint: None, span: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub kind: Kind,
    pub message: String,
    /// What to try next.
    pub hint: Option<String>,
    /// The offending word.
    pub span: Option<Span>,
}

impl Error {
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Points at a word, unless the error already points at something more exact.
    pub fn at(mut self, span: Span) -> Self {
        self.span.get_or_insert(span);
        self
    }

    /// Moves the span of an error found in a slice that starts `offset` bytes into the line.
    pub fn shifted(mut self, offset: usize) -> Self {
        self.span = self.span.map(|span| span.start + offset..span.end + offset);
        self
    }

    /// Names the place (`FILE` or `FILE:LINE`) of a fault that lies outside the line being run.
    pub fn within(mut self, place: impl fmt::Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self.span = None;
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, " {hint}"))
    }
}

impl std::error::Error for Error {}
