//! The unfinished work of a runner, as plain data.

use std::rc::Rc;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::base::Result;
use crate::base::error::LinePlace;
use crate::base::template::substitute;
use crate::syntax::line::Bookmark;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Frame {
    Line(PendingLine),
    Script(RunningScript),
    Loop(Loop),
    /// The `for` or `source` command that the frames above it came from.
    Nest {
        /// The rounds of this loop and those around it, multiplied.
        rounds: usize,
        /// As it was typed. It is recorded when it is over, unless it failed.
        command: Option<String>,
    },
}

/// What a command can give to be run in its place.
pub enum Nested {
    Script(RunningScript),
    Loop(Loop),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PendingLine {
    pub text: Rc<str>,
    /// `None` until its first command has run.
    pub bookmark: Option<Bookmark>,
    /// `None` if it was typed.
    pub place: Option<LinePlace>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RunningScript {
    text: String,
    /// In bytes.
    read: usize,
    /// That of the next line.
    pub place: LinePlace,
}

impl RunningScript {
    /// The text's first line has the number `first_line` in `origin`.
    pub fn new(text: String, origin: &str, first_line: usize) -> RunningScript {
        RunningScript { text, read: 0, place: LinePlace { origin: origin.into(), line: first_line } }
    }

    pub fn next_line(&mut self) -> Option<&str> {
        let line = self.text.get(self.read..)?.split_inclusive('\n').next()?;
        self.read += line.len();
        self.place.line += 1;
        Some(line.strip_suffix('\n').unwrap_or(line))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Loop {
    pub name: String,
    pub body: String,
    pub next: BigUint,
    pub last: BigUint,
}

impl Loop {
    pub fn rounds(&self) -> BigUint {
        &self.last + 1u8 - &self.next
    }

    pub fn next_line(&mut self) -> Result<Option<String>> {
        if self.next > self.last {
            return Ok(None);
        }
        let value = self.next.to_string();
        self.next += 1u8;
        substitute(&self.body, &self.name, &value).map(Some)
    }
}
