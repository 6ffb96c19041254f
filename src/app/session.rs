//! All that commands act on: the shell, and where the student is in a lesson.

use serde::{Deserialize, Serialize};

use super::lessons::cursor::OpenLesson;
use super::lessons::open_task::OpenTask;
use super::recorder::Recorder;
use super::settings::Settings;
use crate::base::{Error, Kind};
use crate::lesson::progress::ProgressStore;
use crate::shell::Shell;

pub struct Session {
    pub shell: Shell,
    pub settings: Settings,
    pub lesson: Option<OpenLesson>,
    pub task: Option<OpenTask>,
    /// `None` for a session that runs a lesson's own commands, which can have no lesson or progress inside it.
    pub progress: Option<ProgressStore>,
    pub recorder: Recorder,
    pub repeat: Option<Repeat>,
}

/// The stepping command that Enter repeats.
#[derive(Clone, Serialize, Deserialize)]
pub struct Repeat {
    pub command: String,
    /// Such a command is repeated even at the end of the trace.
    pub goes_back: bool,
}

impl Session {
    pub fn new(shell: Shell, settings: Settings) -> Session {
        let recorder = Recorder::default();
        Session { shell, settings, lesson: None, task: None, progress: None, recorder, repeat: None }
    }

    /// Hands a lesson's shell to the person, with their own access to files and their own style.
    pub fn adopt(&mut self, mut shell: Shell) {
        shell.context = self.shell.context.clone();
        shell.style = self.shell.style;
        self.shell = shell;
        self.repeat = None;
    }

    pub fn begin(&mut self, task: OpenTask) {
        self.adopt(task.start.clone());
        self.task = Some(task);
    }

    /// Whether the reader has yet to reach the lesson's cursor.
    pub fn is_reading(&self) -> bool {
        self.lesson.as_ref().is_some_and(|lesson| lesson.is_being_read)
    }

    /// Whether what is typed now is the person's own, and so belongs in a recording.
    pub fn is_free_play(&self) -> bool {
        self.progress.is_some() && self.task.is_none() && !self.is_reading()
    }

    /// Whether a quiz is open that the task, if there is one, did not set.
    pub fn has_own_quiz(&self) -> bool {
        self.shell.is_quizzing() && !self.task.as_ref().is_some_and(|task| task.is_quiz_of(&self.shell))
    }

    /// The error for a command that needs a task when none is open.
    pub fn no_task(&self) -> Error {
        match self.is_reading() {
            true => Kind::State
                .error("No task is open yet: there is more to read first.")
                .hint("Press Enter to read on."),
            false => Kind::State.error("No task is open.").hint("`learn` lists the lessons."),
        }
    }
}
