//! Text and faults that know their line in a lesson.

use crate::base::error::LinePlace;
use crate::base::{Error, Kind};

/// Commands, and the line of the lesson on which they begin.
#[derive(Clone, Debug, Default)]
pub struct Script {
    pub text: String,
    pub line: usize,
}

#[derive(Debug)]
pub struct Problem {
    pub line: usize,
    pub error: Error,
}

impl Problem {
    pub(super) fn new(line: usize, message: impl Into<String>) -> Problem {
        Problem { line, error: Kind::BadFile.error(message) }
    }

    /// The error, beginning with `FILE:LINE`.
    pub fn within(self, origin: &str) -> Error {
        self.error.on_line(LinePlace { origin: origin.into(), line: self.line })
    }

    pub(super) fn hint(self, hint: impl Into<String>) -> Problem {
        Problem { error: self.error.hint(hint), ..self }
    }
}
