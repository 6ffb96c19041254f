//! All that commands act on: the shell, and where the student is in a lesson.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::cursor::{Course, Cursor, OpenLesson, Practice};
use super::open_task::OpenTask;
use super::recorder::Recorder;
use super::settings::Settings;
use crate::base::{Error, Kind};
use crate::formats::programs::{Place, Programs, Purpose};
use crate::formats::stamp::Stamp;
use crate::formats::work::TaskWork;
use crate::lesson::description::Form;
use crate::lesson::kept::KeptLessons;
use crate::lesson::progress::ProgressStore;
use crate::render::stage::PaneKind;
use crate::topics::python::Program;
use crate::topics::questioner::Questioner;
use crate::topics::{Shell, asking};

pub struct Session {
    pub shell: Shell,
    pub settings: Settings,
    pub lesson: Option<OpenLesson>,
    pub task: Option<OpenTask>,
    /// `None` for a session that runs a lesson's own commands, which can have no lesson or progress inside it.
    pub progress: Option<ProgressStore>,
    /// `None` wherever `progress` is.
    pub kept_lessons: Option<KeptLessons>,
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
            kept_lessons: None,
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
        shell.remember_proof_of(&self.shell);
        self.shell = shell;
        self.repeat = None;
    }

    pub fn begin(&mut self, mut task: OpenTask) {
        self.adopt(task.resumed.take().unwrap_or_else(|| task.start.clone()));
        self.shell.focus = Some(PaneKind::Task);
        self.task = Some(task);
        self.forget_verdict();
        if let Some(course) = self.lesson.as_mut().and_then(OpenLesson::course) {
            (course.card, course.due) = (None, None);
        }
    }

    /// Before the open task gives way to another card. Quizzes, proofs and code are kept with the student's progress.
    pub fn set_game_aside(&mut self) {
        let is_begun =
            self.settings.shows_cards && self.practice().is_none() && !self.shell.game().actions().is_empty();
        let game = self.task.clone().filter(|open| is_begun && matches!(open.description.form, Form::Moves));
        if let (Some(game), Some(course)) = (game, self.lesson.as_mut().and_then(OpenLesson::course)) {
            course.left_game = Some(OpenTask { resumed: Some(self.shell.clone()), ..game });
        }
    }

    pub fn judged_task(&self) -> Option<&OpenTask> {
        self.lesson.as_ref()?.judged.as_ref()
    }

    pub fn forget_verdict(&mut self) {
        if let Some(open) = &mut self.lesson {
            open.judged = None;
        }
    }

    /// The person's own shell, which a lesson may be holding for them.
    pub fn own_shell(&self) -> Shell {
        self.course().and_then(|course| course.own.as_ref()).unwrap_or(&self.shell).clone()
    }

    pub fn course(&self) -> Option<&Course> {
        if let Cursor::Course(course) = &self.lesson.as_ref()?.cursor { Some(course) } else { None }
    }

    /// Whether a miss under `mastery`, or an instance worked out, brings a fresh one.
    pub fn replaces_instances(&self) -> bool {
        self.course().is_some() && !self.settings.keeps_instances
    }

    pub fn practice(&self) -> Option<&Practice> {
        self.course()?.practice.as_ref()
    }

    pub fn practice_mut(&mut self) -> Option<&mut Practice> {
        self.lesson.as_mut()?.course()?.practice.as_mut()
    }

    /// What this student's random tasks are drawn from. The first task to be opened stores it.
    pub fn students_seed(&self) -> u64 {
        let stored = self.progress.as_ref().and_then(|store| store.progress().seed);
        self.settings.task_seed.unwrap_or_else(|| stored.unwrap_or(self.settings.seed as u32).into())
    }

    /// Whether the reader has yet to reach the lesson's cursor.
    pub fn is_reading(&self) -> bool {
        let has_card =
            self.course().is_some_and(|course| course.card.is_some() || self.judged_task().is_some());
        has_card || self.lesson.as_ref().is_some_and(|lesson| lesson.is_being_read)
    }

    /// Whether what is typed now is the person's own, and so belongs in a recording.
    pub fn is_free_play(&self) -> bool {
        self.progress.is_some() && self.task.is_none() && !self.is_reading()
    }

    /// Whether a quiz or a proof is waiting for an answer.
    pub fn is_asking(&self) -> bool {
        asking::questioner(&self.shell).is_some()
    }

    /// That of the open question, unless the task set it.
    pub fn own_questioner(&self) -> Option<&'static Questioner> {
        let is_tasks = self.task.as_ref().is_some_and(|open| open.is_asking_in(&self.shell));
        asking::questioner(&self.shell).filter(|_| !is_tasks)
    }

    /// Whether the answer that is being asked for has parts, as a list or a graph does.
    pub fn wants_parts(&self) -> bool {
        self.task.as_ref().is_some_and(|open| open.description.has_parts) && !self.is_asking()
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

    /// The open task has its own code, and so has free play.
    pub fn code_place(&self) -> Place {
        let (Some(open), Some(lesson)) = (&self.task, &self.lesson) else { return Place::FreePlay };
        let purpose = match self.practice() {
            Some(_) => Purpose::Practice,
            None if lesson.is_presented() => Purpose::Presentation,
            None => Purpose::Credit,
        };
        Place::Task { lesson: lesson.lesson.id.clone(), task: open.task.id.clone(), purpose }
    }

    /// The code that an editor shows. Anybody's starter may go there, where the student sees it before they run it.
    pub fn code_to_edit(&self) -> &str {
        self.saved_code().unwrap_or(self.starter())
    }

    pub fn programs(&self) -> Option<&Programs> {
        Some(&self.progress.as_ref()?.progress().programs)
    }

    pub fn saved_code(&self) -> Option<&str> {
        self.programs()?.text(&self.code_place())
    }

    pub fn starter(&self) -> &str {
        self.task.as_ref().and_then(|open| open.instance.starter.as_deref()).unwrap_or_default()
    }

    /// Asks nobody.
    pub fn trusted_starter(&self) -> &str {
        let lacks_leave = self.task.as_ref().is_some_and(|open| open.start.context.python.lacks_leave());
        if lacks_leave { "" } else { self.starter() }
    }

    pub fn judged_function(&self) -> Option<&str> {
        self.task.as_ref()?.instance.function_name()
    }

    /// On every wording that the open task's ids have had.
    pub fn work_on_task(&self) -> Option<&TaskWork> {
        let Place::Task { lesson, task, purpose: Purpose::Credit } = self.code_place() else { return None };
        self.progress.as_ref()?.progress().lessons.task(&lesson, &task)
    }

    /// The student's live answer, if the open task wants one in words.
    pub fn written_answer(&self) -> Option<String> {
        let all = self.work_on_task().filter(|_| self.wants_words())?;
        self.task.as_ref()?.task.own_part_of(all).written().map(String::from)
    }

    pub fn wants_words(&self) -> bool {
        self.task.as_ref().is_some_and(|open| matches!(open.description.form, Form::Words))
    }
}
