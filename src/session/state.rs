//! All that commands act on: the shell, and where the student is in a lesson.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::cursor::{Course, Cursor, OpenLesson, Practice};
use super::open_task::OpenTask;
use super::recorder::Recorder;
use super::settings::Settings;
use crate::base::{Error, Kind};
use crate::formats::programs::Place;
use crate::formats::stamp::Stamp;
use crate::lesson::progress::ProgressStore;
use crate::topics::Shell;
use crate::topics::python::Program;

pub struct Session {
    pub shell: Shell,
    pub settings: Settings,
    pub lesson: Option<OpenLesson>,
    pub task: Option<OpenTask>,
    /// `None` for a session that runs a lesson's own commands, which can have no lesson or progress inside it.
    pub progress: Option<ProgressStore>,
    pub recorder: Recorder,
    pub repeat: Option<Repeat>,
    pub trust: Trust,
    /// For each place whose code is in a file that `python` named, the file as it was last read.
    pub code_files: BTreeMap<Place, Program>,
    /// Where the files for `edit` are, if the data folder cannot be written.
    pub spare_folder: Option<PathBuf>,
    /// When a front end's own editor last saved, unless the code has been run since.
    pub typed_at: Stamp,
}

/// The fingerprints of the last lesson whose Python was shown, and of the last whose Python was agreed to.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Trust {
    pub shown: Option<u64>,
    pub agreed: Option<u64>,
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
        Session {
            shell,
            settings,
            lesson: None,
            task: None,
            progress: None,
            recorder: Recorder::default(),
            repeat: None,
            trust: Trust::default(),
            code_files: BTreeMap::new(),
            spare_folder: None,
            typed_at: Stamp::UNKNOWN,
        }
    }

    /// Hands a lesson's shell to the person, with their own access to files, and their own style and code.
    pub fn adopt(&mut self, mut shell: Shell) {
        shell.context = self.shell.context.clone();
        shell.style = self.shell.style;
        shell.program = self.shell.program.clone();
        self.shell = shell;
        self.repeat = None;
    }

    pub fn begin(&mut self, mut task: OpenTask) {
        self.adopt(task.resumed.take().unwrap_or_else(|| task.start.clone()));
        self.task = Some(task);
    }

    /// The person's own shell, which a lesson may be holding for them.
    pub fn own_shell(&self) -> Shell {
        self.course().and_then(|course| course.own.as_ref()).unwrap_or(&self.shell).clone()
    }

    pub fn course(&self) -> Option<&Course> {
        if let Cursor::Course(course) = &self.lesson.as_ref()?.cursor { Some(course) } else { None }
    }

    pub fn practice(&self) -> Option<&Practice> {
        self.course()?.practice.as_ref()
    }

    /// What this student's random tasks are drawn from. The first task to be opened stores it.
    pub fn students_seed(&self) -> u64 {
        let stored = self.progress.as_ref().and_then(|store| store.progress().seed);
        self.settings.task_seed.unwrap_or_else(|| stored.unwrap_or(self.settings.seed as u32).into())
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

    pub fn has_own_proof(&self) -> bool {
        self.shell.open_draft().is_some()
            && !self.task.as_ref().is_some_and(|task| task.is_proof_of(&self.shell))
    }

    /// Whether the answer that is being asked for has parts, as a list or a graph does.
    pub fn wants_parts(&self) -> bool {
        self.task.as_ref().is_some_and(|open| open.description.has_parts) && !self.shell.is_asking()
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
