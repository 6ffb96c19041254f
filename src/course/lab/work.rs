//! One student's work in one notebook: which task a cell is for, what it holds, and what a run of it adds.

use std::rc::Rc;

use super::cell_run::{CellContent, CellRun, SetTask};
use crate::base::memory::MemoryStorage;
use crate::base::random::derive_seed;
use crate::base::text::{excerpt, near};
use crate::base::{Kind, Result, limits};
use crate::course::player::Player;
use crate::formats::evidence::{Attempt, Evidence};
use crate::formats::programs::{Place, Purpose};
use crate::formats::progress::Progress;
use crate::formats::stamp::Stamp;
use crate::formats::work::{TaskWork, Work, student_key};
use crate::lesson::progress::ProgressStore;
use crate::lesson::student_folder::Home;
use crate::lesson::{Lettering, Task, library};
use crate::session::{Session, Settings};
use crate::syntax::lab_cell::{ANSWER, CellAnswer, LabCell};
use crate::syntax::merge::{self, Contents};
use crate::syntax::parts::parts;
use crate::topics::Shell;

pub struct LabWork {
    pub player: Player,
    /// Empty until one is typed.
    pub student: String,
    pub progress: Progress,
    /// No change is older than this, whether or not there is a clock.
    pub since: Stamp,
    /// The code of the student's cells that check nothing, oldest first.
    loose_code: Vec<String>,
}

impl LabWork {
    pub fn new(player: Player, student: &str, progress: Progress) -> LabWork {
        LabWork { player, student: student.into(), progress, since: Stamp::UNKNOWN, loose_code: Vec::new() }
    }

    /// One that saves nothing. Its instances are those of `--student`, so the name alone brings them back.
    pub fn session(&self, progress: Progress) -> Session {
        let settings = Settings {
            task_seed: Some(derive_seed(0, &[&student_key(&self.student)])),
            // The player's own Python already has leave, or lacks it.
            lets_lessons_run_python: true,
            keeps_instances: true,
            ..Settings::default()
        };
        let mut shell = Shell::new(self.player.context.clone(), 0);
        shell.style = self.player.style;
        let mut store =
            ProgressStore::new(Home::new(Rc::new(MemoryStorage::default()), Some("".into()), None));
        store.carry_on_from(progress);
        Session { progress: Some(store), ..Session::new(shell, settings) }
    }

    /// With all the work so far, to look at.
    pub fn overview(&self) -> Session {
        self.session(Progress { lessons: self.progress.lessons.clone(), ..Progress::default() })
    }

    /// By a task's id or a pool's name. An instance that the student has met stays theirs if their name changes.
    pub fn set(&self, name: &str, overview: &Session) -> Result<SetTask> {
        let all = || self.player.lesson.tasks().map(|(_, task)| task);
        let is_pool = |task: &&Rc<Task>| task.pool.as_deref() == Some(name);
        let named = all().find(|task| task.id == name).or_else(|| all().find(is_pool)).ok_or_else(|| {
            let error = Kind::UnknownName.error(format!("This lab has no task \"{}\".", excerpt(name)));
            match near(name, all().map(|task| task.id.as_str()), 1).pop() {
                Some(meant) => error.hint(format!("Did you mean \"{meant}\"?")),
                None => error.hint("The cell may be from another notebook."),
            }
        })?;
        let player = self.player.as_set(overview);
        let from_pool =
            player.lesson.tasks().find(|(_, task)| task.pool.is_some() && task.pool == named.pool);
        let task = from_pool.map_or(named, |(_, task)| task).clone();

        let work = self.work_on(&task);
        let tried = work.attempts.iter().rfind(|attempt| attempt.version == Some(task.version));
        let left = work.unfinished.as_ref().filter(|left| left.version == task.version);
        let seed = tried.map(|attempt| attempt.seed).or(left.map(|left| left.seed));
        let seed = seed.unwrap_or_else(|| player.seed_for(&task, overview.students_seed()));
        Ok(SetTask { instance: player.instance(&task, seed, Lettering::AsWritten)?, player, task, seed })
    }

    pub fn work_on(&self, task: &Task) -> TaskWork {
        let all = self.progress.lessons.task(&self.player.lesson.id, &task.id);
        all.map(|all| task.own_part_of(all).into_owned()).unwrap_or_default()
    }

    /// Takes in a cell that checks no function. It is free play's code, from which a task borrows what it lacks.
    pub fn take_loose_cell(&mut self, cell: LabCell) {
        let is_python = !cell.0.starts_with("%%") && cell.0.len() <= limits::PYTHON_BYTES.max;
        if !is_python || cell.is_first() || self.checks_a_function(cell) {
            return;
        }
        // Beside an answer, what is no function may be words.
        let code = merge::needed(&cell.code(), |part, _| match cell.has_check() {
            true => part.definition().is_some(),
            false => !["", ANSWER].contains(&part.key),
        });
        let all = merge::with_typed(self.progress.programs.text(&Place::FreePlay).unwrap_or_default(), &code);
        if !code.is_empty() && all.len() <= limits::PROGRAM_BYTES.max {
            self.save_code(&Place::FreePlay, "", &all);
            self.loose_code.extend((!cell.is_given()).then_some(code));
        }
    }

    /// A line that cannot be read may.
    fn checks_a_function(&self, cell: LabCell) -> bool {
        let is_function = |name: &str| {
            let mut named = self
                .player
                .lesson
                .tasks()
                .filter(|(_, task)| task.id == name || task.pool.as_deref() == Some(name));
            named.any(|(_, task)| task.sample.function_name().is_some())
        };
        cell.checks().iter().any(|check| check.as_ref().map_or(true, |(check, _)| is_function(&check.task)))
    }

    /// What a cell gives for a task, as it is typed.
    pub fn content(&self, set: &SetTask, cell: LabCell, answer: Option<&CellAnswer>) -> Result<CellContent> {
        limits::PYTHON_BYTES.check(cell.0.len())?;
        let Some(function) = set.instance.function_name() else {
            // Words are words wherever they stand, and labs often ask for them in a comment.
            let is_all_words = !set.instance.is_judged() && set.instance.draft.is_none();
            let typed = || answer.map(|answer| answer.text.clone()).unwrap_or_default();
            return Ok(CellContent::of_answer(
                set,
                &if is_all_words { cell.all_writing(answer) } else { typed() },
            ));
        };
        let (own, starter) = (cell.code(), Contents::of(set.instance.starter.as_deref().unwrap_or_default()));
        let is_begun = |code: &str| {
            let contents = Contents::of(code);
            parts(code)
                .iter()
                .any(|part| !["", ANSWER].contains(&part.key) && !contents.runs_as(&starter, part.key))
        };
        let has_function = |code: &str| Contents::of(code).has(function);
        let elsewhere = self.loose_code.iter().rfind(|code| has_function(code) && is_begun(code));
        Ok(match elsewhere.filter(|_| !is_begun(&own) || !has_function(&own)) {
            Some(code) if !is_begun(&own) => {
                CellContent::Code { source: code.clone(), is_from_other_cell: true }
            }
            Some(code) => {
                CellContent::Code { source: merge::with_typed(&own, code), is_from_other_cell: true }
            }
            None if is_begun(&own) => CellContent::Code { source: own, is_from_other_cell: false },
            None => CellContent::Nothing,
        })
    }

    /// Makes it the task's own code, whether or not it is then judged.
    pub fn save_content(&mut self, set: &SetTask, content: &CellContent) {
        if let CellContent::Code { source, .. } = content {
            let (lesson, task) = (self.player.lesson.id.clone(), set.task.id.clone());
            let starter = set.instance.starter.as_deref().unwrap_or_default();
            self.save_code(&Place::Task { lesson, task, purpose: Purpose::Credit }, starter, source);
        }
    }

    fn save_code(&mut self, place: &Place, starter: &str, code: &str) {
        let (base, now) = (self.progress.programs.text(place).unwrap_or(starter).to_string(), self.now());
        self.progress.programs.edit(place, &base, code, now);
    }

    fn now(&self) -> Stamp {
        self.progress.next_stamp(self.player.context.clock.as_deref()).max(self.since)
    }

    /// Opens the task as if for the first time, with the student's code.
    pub fn begin(&self, set: &SetTask) -> Result<CellRun> {
        let mut progress = Progress { programs: self.progress.programs.clone(), ..Progress::default() };
        // Inputs on which earlier code failed are tried again.
        let mut failures = self.work_on(&set.task).attempts;
        failures.retain(|attempt| !attempt.correct && matches!(attempt.evidence, Evidence::Code(_)));
        let own = progress.lessons.task_mut(&self.player.lesson.id, &set.task.id);
        own.turn_to(self.wording_of(&set.task)).attempts = failures;
        CellRun::begin(self.session(progress), set)
    }

    fn wording_of<'a>(&self, task: &'a Task) -> &'a str {
        if library::is_of_course(&self.player.lesson) { "" } else { &task.wording }
    }

    /// Adds what a run did that is new, so that to run a cell again costs nothing. The work is filed under the
    /// question that the notebook asked, if that is known.
    pub fn keep(&mut self, run: &CellRun, asked: Option<&str>) {
        let (task, mut new) = (&run.open.task, run.work());
        let known = self.work_on(task);
        new.attempts.retain(|attempt| !is_known(attempt, &known));
        for attempt in &mut new.attempts {
            attempt.was_shown = known.shown.contains(&run.open.drawn());
            attempt.time = if attempt.written().is_some() { self.now() } else { attempt.time };
        }
        new.unlogged_attempts = 0;
        if known.attempt_count() > 0 {
            new.recalls = known.recalls;
        }
        if new.is_begun() {
            let own = self.wording_of(task);
            new.wording = asked.filter(|_| !own.is_empty()).unwrap_or(own).into();
            let lesson = self.player.lesson.id.clone();
            self.progress.lessons.merge(Work([(lesson, [(task.id.clone(), new)].into())].into()));
        }
    }
}

fn is_known(attempt: &Attempt, known: &TaskWork) -> bool {
    let is_same = |old: &Attempt| {
        let has_same_evidence = match (&old.evidence, &attempt.evidence) {
            (Evidence::Code(old), Evidence::Code(new)) => old.functions() == new.functions(),
            (old, new) => old == new,
        };
        has_same_evidence && (old.version, old.correct) == (attempt.version, attempt.correct)
    };
    match attempt.written() {
        Some(words) => known.written() == Some(words),
        None => known.attempts.iter().any(is_same),
    }
}
