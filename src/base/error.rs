//! The one error type: what went wrong, where, and what to try next.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A range of bytes in the line being run.
pub type Span = Range<usize>;

/// The `kind` of a JSON error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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
    /// The answer is a path of words that could insult people.
    Declined,
    /// The host could not provide what was asked of it.
    Unavailable,
    /// There is no Python here, or none that will do.
    NoPython,
    /// The Python is a lesson's, and nobody has vouched for it.
    Untrusted,
    /// A lesson's `output` block is not what its commands print.
    StaleOutput,
    /// A lesson's `case` has no result yet.
    BlankCase,
    /// No failure, and never shown: the work is tried again once the host has answered.
    Waiting(Request),
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Kind::Syntax => "syntax",
            Kind::IllegalMove => "illegal_move",
            Kind::UnknownName => "unknown_name",
            Kind::BadFile | Kind::BlankCase => "bad_file",
            Kind::Io => "io",
            Kind::Limit => "limit",
            Kind::Locked | Kind::Untrusted => "locked",
            Kind::State => "state",
            Kind::Expectation | Kind::StaleOutput => "expectation",
            Kind::Interrupted => "interrupted",
            Kind::Declined => "declined",
            Kind::Unavailable | Kind::NoPython | Kind::Waiting(_) => "unavailable",
        }
    }

    /// An error of this kind. The message is one or more whole sentences, with commands in backticks.
    pub fn error(self, message: impl Into<String>) -> Error {
        Error { kind: self, message: message.into(), hint: None, span: None, place: None }
    }
}

/// Shown with `Display`, it is the message and then the hint.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Error {
    pub(crate) kind: Kind,
    pub(crate) message: String,
    /// What to try next. It has several lines if it lists choices.
    pub(crate) hint: Option<String>,
    /// The offending word.
    pub(crate) span: Option<Span>,
    /// The one with which the message begins, if it begins with one.
    pub(crate) place: Option<Box<ErrorPlace>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ErrorPlace {
    /// Usually a file's.
    pub name: String,
    pub line: Option<usize>,
}

impl ErrorPlace {
    /// How the message of an error in this place begins.
    pub fn prefix(&self) -> String {
        match self.line {
            Some(line) => format!("{}:{line}: ", self.name),
            None => format!("{}: ", self.name),
        }
    }
}

/// A line of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LinePlace {
    pub(crate) origin: Rc<str>,
    pub(crate) line: usize,
}

impl fmt::Display for LinePlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.origin, self.line)
    }
}

impl Error {
    /// The `kind` that JSON gives it, such as `syntax`.
    pub fn kind_name(&self) -> &'static str {
        self.kind.name()
    }

    /// What went wrong, without what to try next.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Without the file and line that it begins with, if it is about one.
    pub(crate) fn unplaced(&self) -> &str {
        self.place
            .as_ref()
            .and_then(|place| self.message.strip_prefix(&place.prefix()))
            .unwrap_or(&self.message)
    }

    pub fn is_interruption(&self) -> bool {
        self.kind == Kind::Interrupted
    }

    pub(crate) fn request(&self) -> Option<Request> {
        if let Kind::Waiting(request) = self.kind { Some(request) } else { None }
    }

    /// Whether the work was cut off and not found faulty. Code that forgives faults must still pass this on.
    pub(crate) fn is_halt(&self) -> bool {
        self.is_interruption() || self.request().is_some()
    }

    /// Whether some Python was not run, and so was not found faulty.
    pub(crate) fn is_unrun_python(&self) -> bool {
        self.reason_unrun().is_some()
    }

    /// If so, why, as a short sentence.
    pub(crate) fn reason_unrun(&self) -> Option<&'static str> {
        match self.kind {
            Kind::Untrusted => Some("`--allow-python` runs it."),
            Kind::NoPython => Some("There is no Python here."),
            _ => None,
        }
    }

    pub(crate) fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Points at a word, unless the error already points at something more exact.
    pub(crate) fn at(mut self, span: Span) -> Self {
        self.span.get_or_insert(span);
        self
    }

    /// Moves the span of an error found in a slice that starts `offset` bytes into the line.
    pub(crate) fn shifted(mut self, offset: usize) -> Self {
        self.span = self.span.map(|span| span.start + offset..span.end + offset);
        self
    }

    /// Names the place (such as a file) of a fault that lies outside the line being run.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        self.placed(ErrorPlace { name: place.to_string(), line: None })
    }

    /// The same for a line of a file, to which an editor can then go.
    pub(crate) fn on_line(self, LinePlace { origin, line }: LinePlace) -> Self {
        self.placed(ErrorPlace { name: origin.to_string(), line: Some(line) })
    }

    fn placed(self, place: ErrorPlace) -> Self {
        Error { message: place.prefix() + &self.message, span: None, place: Some(Box::new(place)), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        match &self.hint {
            Some(hint) => write!(f, " {hint}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Error {}

/// Turns a fault into `None`, but passes on a halt.
pub fn forgiving<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.is_halt() => Err(error),
        Err(_) => Ok(None),
    }
}

/// What a command lacks, and must wait for the host to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    /// The built-in word graph, packed.
    WordGraph,
    /// A run of the job that `Engine::python_job` gives.
    Python,
}
