//! How a session speaks, and how its work can end.

use crate::base::{Error, Kind, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Voice {
    Silent,
    #[default]
    Text,
    /// Text, with each line of a script shown before its output.
    Echoed,
    Json,
}

impl Voice {
    pub fn is_for_people(self) -> bool {
        matches!(self, Voice::Text | Voice::Echoed)
    }

    /// How a lesson's own commands speak in a session with this voice.
    pub fn in_lesson(self) -> Voice {
        if self == Voice::Text { Voice::Echoed } else { self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnError {
    #[default]
    Stop,
    KeepGoing,
    /// Keep going, and write the error among the results, because a lesson means to show it.
    Show,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub voice: Voice,
    pub on_error: OnError,
    /// The seed of the shell.
    pub seed: u64,
    /// What random tasks are drawn from, in place of the seed in the student's progress.
    pub task_seed: Option<u64>,
    pub is_seed_given: bool,
    pub lets_lessons_show_any_file: bool,
    pub lets_lessons_write: bool,
    pub lets_lessons_run_python: bool,
    /// If not, `grade` goes by the record of each student's own run.
    pub runs_handed_in_code: bool,
    /// Whether other programs may change a file, so that a kept lesson is worth reading from its own again.
    pub has_editable_files: bool,
    /// Whether the front end shows a lesson one card at a time, with nothing of what came before.
    pub shows_cards: bool,
    /// Whether no fresh instance ever takes the place of a task's first, as the answer stays in a notebook's cell.
    pub keeps_instances: bool,
}

#[derive(Debug)]
pub enum Stop {
    /// Not yet reported.
    Error(Error),
    /// Reported, and now naming its place.
    Failed(Error),
    Quit,
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop::Error(error)
    }
}

impl Stop {
    /// Whether the work was interrupted or must wait, and so was not found faulty.
    pub fn is_halt(&self) -> bool {
        matches!(self, Stop::Error(error) | Stop::Failed(error) if error.is_halt())
    }

    pub fn is_waiting(&self) -> bool {
        matches!(self, Stop::Error(error) if error.request().is_some())
    }

    /// The error of commands that were run where nobody saw them.
    pub fn into_error(self) -> Error {
        match self {
            Stop::Error(error) | Stop::Failed(error) => error,
            Stop::Quit => Kind::State.error("The lesson's commands were cut off."),
        }
    }
}

pub type Flow = Result<(), Stop>;
