//! Work that a front end starts in some other way than by a typed line.

use serde::{Deserialize, Serialize};

use super::prompt;
use crate::course::checking::check::{Strictness, check};
use crate::course::checking::play;
use crate::course::handout::{self, PaperKind};
use crate::course::taking::{hand_in, learn, practice, progression, students};
use crate::course::{importing, present, sharing};
use crate::formats::notebook::is_notebook;
use crate::grading::Grading;
use crate::grading::command::grade;
use crate::lesson::library;
use crate::session::recorder::Typed;
use crate::session::runner::Runner;
use crate::session::runner::frame::RunningScript;
use crate::session::{Flow, Turn};
use crate::topics::Verb;
use crate::topics::search::files::load_graph;

/// Most are the subcommands of `hanoi` with the same names. A lesson is a built-in name or a file.
// A job that is waiting is part of a checkpoint, so the aliases are the names in stored ones.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "job", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Job {
    Greet,
    /// Loads a graph and says nothing, as `--graph` does.
    LoadGraph {
        file: String,
    },
    /// Runs a script, or plays a lesson through.
    Run {
        file: String,
    },
    /// With no lesson, lists them.
    Learn {
        lesson: Option<String>,
    },
    Practice {
        lesson: Option<String>,
    },
    Present {
        lesson: String,
    },
    Check {
        lessons: Vec<String>,
        strict: bool,
        update: bool,
    },
    #[serde(alias = "test")]
    Handout {
        lesson: String,
        file: String,
        answers: bool,
        /// How many, if it is a test and not a worksheet.
        versions: Option<usize>,
    },
    Share {
        lesson: String,
        file: String,
    },
    Import {
        notebook: String,
        file: String,
        /// Notebooks and Python files that hold its solutions, or its checkers.
        solutions: Vec<String>,
    },
    Handin {
        name: String,
        file: String,
    },
    Restore {
        file: String,
        yes: bool,
    },
    /// `student rename`, or with no `old` name, `student claim`.
    RenameStudent {
        old: Option<String>,
        new: String,
    },
    RemoveStudent {
        name: String,
    },
    /// `grade`.
    #[serde(alias = "grade")]
    Gradebook(Grading),
}

impl Job {
    pub(super) fn run(&self, turn: &mut Turn, runner: &mut Runner) -> Flow {
        let files = &turn.session.shell.context.files;
        match self {
            Job::Greet => prompt::greet(turn)?,
            Job::LoadGraph { file } => {
                load_graph(&mut turn.session.shell, file, Default::default())?;
                let command = turn.table.entry(Verb::LoadGraph).name;
                turn.session.recorder.note(|| Typed::Command(format!("{command} {file}")));
            }
            Job::Run { file } if library::is_lesson(file, files) => play::play(turn, file)?,
            Job::Run { file } => match files.read_text(file)? {
                // As a lesson, it is refused with advice.
                text if is_notebook(text.as_bytes()) => play::play(turn, file)?,
                text => runner.start_script(RunningScript::new(text, file, 1)),
            },
            Job::Learn { lesson: None } => learn::list_lessons(turn)?,
            Job::Learn { lesson: Some(lesson) } => progression::start(turn, lesson)?,
            Job::Practice { lesson } => practice::start(turn, lesson.as_deref())?,
            Job::Present { lesson } => present::start(turn, lesson)?,
            Job::Check { lessons, strict, update } => {
                check(turn, lessons, Strictness { strict: *strict, update: *update })?;
            }
            Job::Handout { lesson, file, answers, versions } => {
                let kind = versions.map_or(PaperKind::Worksheet, |versions| PaperKind::Test { versions });
                handout::hand_out(turn, lesson, file, kind, *answers)?;
            }
            Job::Share { lesson, file } => sharing::share(turn, lesson, file)?,
            Job::Import { notebook, file, solutions } => importing::import(turn, notebook, file, solutions)?,
            Job::Handin { name, file } => hand_in::hand_in(turn, name, file)?,
            Job::Restore { file, yes } => hand_in::restore(turn, file, *yes)?,
            Job::RenameStudent { old, new } => students::rename(turn, old.as_deref(), new)?,
            Job::RemoveStudent { name } => students::remove(turn, name)?,
            Job::Gradebook(grading) => grade(turn, grading)?,
        }
        Ok(())
    }
}
