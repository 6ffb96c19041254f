//! Where an engine sends what it has to say.

use super::block::{Fault, Shown};
use super::stage::PaneKind;
use super::summary::Report;
use crate::base::markup::Line;
use crate::base::{Error, Result};

/// A front end's side of a conversation. An error from any method stops the reply that is being written.
pub trait Output {
    fn audience(&self) -> Audience;

    fn show(&mut self, block: Shown) -> Result<()>;

    /// Whole lines for a program, such as JSON or CSV.
    fn write(&mut self, data: &str) -> Result<()>;

    /// Errors and warnings, which go apart from results.
    fn complain(&mut self, complaint: Complaint);

    /// Called before each line of a script, and each block of a lesson that is played through.
    fn begin_reply(&mut self) {}

    /// Called before the blocks of each command's reply, for a front end that wants its result as well.
    #[doc(hidden)]
    fn announce(&mut self, _result: &dyn Report, _is_frame: bool, _pane: Option<PaneKind>) {}

    /// Text that a front end may hand out at its reader's pace. It takes the place of any unread text of its kind.
    fn offer(&mut self, passage: Passage) -> Result<Reading> {
        for block in passage.parts.into_iter().flatten() {
            self.show(block)?;
        }
        Ok(Reading::Finished)
    }

    /// Shows more of the lesson or slide that was left unfinished.
    fn read_on(&mut self) -> Result<Reading> {
        Ok(Reading::Finished)
    }

    /// If `show` has just been interrupted in an animation, how many of its moves were shown.
    fn take_moves_shown(&mut self) -> Option<usize> {
        None
    }

    /// Whether further blocks would be hidden, so that making them is wasted work.
    fn is_full(&self) -> bool {
        false
    }

    /// Whether nothing more can be written, as when a pipe's reader has gone.
    fn is_closed(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// Gets every line, however many.
    File,
    /// A person, for whom endless lists are cut.
    Watcher,
    /// A person who also types the commands, and so can press Enter for more.
    Typist,
}

impl Audience {
    pub(crate) fn is_person(self) -> bool {
        self != Audience::File
    }

    /// The audience of commands that run by themselves in front of this one.
    pub(crate) fn looking_on(self) -> Audience {
        if self.is_person() { Audience::Watcher } else { Audience::File }
    }
}

pub struct Passage {
    pub kind: PassageKind,
    /// Each is best kept together: some prose, or some commands with their output.
    pub parts: Vec<Vec<Shown>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PassageKind {
    /// A long reply. The engine does not wait for it to be read.
    Reply,
    /// A lesson as far as its next task, which opens once the passage has been read.
    Lesson,
    Slide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Finished,
    Unfinished,
}

pub struct Complaint(pub(crate) Concern);

impl Complaint {
    /// For an error that points at no typed line.
    pub(crate) fn of_error(error: &Error) -> Complaint {
        Complaint(Concern::Error(Fault { error: error.clone(), source: "".into(), place: None }))
    }

    pub(crate) fn warning(text: impl Into<String>) -> Complaint {
        Complaint(Concern::Warning(text.into()))
    }
}

pub enum Concern {
    Error(Fault),
    Warning(String),
    /// A fault that stops nothing, and is shown as a warning.
    Flaw(Error),
    /// A warning that work is not being saved, which is given only once.
    Unsaved(String),
    /// Words for a person, beside data for a program.
    Remarks(Vec<Line>),
}
