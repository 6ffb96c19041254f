//! Runs a lesson's own commands, each block in a session of its own with only the lesson's access to files.

use std::path::Path;
use std::rc::Rc;

use super::rules::Rules;
use super::task::OpenTask;
use crate::app::console::{Console, Transcript};
use crate::app::session::{Flow, OnError, Session, Settings, Stop, Voice};
use crate::base::random::derive_seed;
use crate::base::{Error, Kind, Result};
use crate::files::Files;
use crate::files::save::Budget;
use crate::files::work::{Attempt, TaskWork};
use crate::lesson::{Block, Demo, Key, Lesson, Script, Task, library};
use crate::shell::{Context, Shell, Style};
use crate::view::Screen;

/// What one run of a task's setup is charged, in operations of a replay.
const SETUP_COST: usize = 2_000;

#[derive(Clone)]
pub struct Player {
    pub lesson: Rc<Lesson>,
    pub context: Context,
    pub style: Style,
    pub on_error: OnError,
}

impl Session<'_> {
    pub(super) fn player(&self, lesson: Lesson) -> Player {
        let files = Files::within(
            lesson.folder.as_deref().unwrap_or(Path::new("")),
            self.settings.lets_lessons_write,
        );
        let context = Context { files, ..self.shell.context.clone() };
        Player { lesson: Rc::new(lesson), context, style: self.shell.style, on_error: OnError::Stop }
    }

    pub(super) fn open_lesson(&self, name: &str) -> Result<Player> {
        Ok(self.player(library::open(name, &self.shell.context.files)?))
    }

    /// Opens a task that no student's progress is behind. A random one is the same each time, so that a
    /// presentation, a handout and its key agree.
    pub(super) fn open_for_show(&self, player: &Player, task: &Rc<Task>) -> Result<OpenTask> {
        player.open(task, player.seed_for(task, self.settings.task_seed.unwrap_or_default()))
    }

    /// Hands a lesson's shell to the person, with their own access to files and their own style.
    pub(super) fn adopt(&mut self, mut shell: Shell) {
        (shell.context, shell.style) = (self.shell.context.clone(), self.shell.style);
        (self.shell, self.repeated) = (shell, None);
    }

    /// How this session's lessons speak when they run.
    pub(super) fn lesson_voice(&self) -> Voice {
        if self.settings.voice == Voice::Text { Voice::Echoed } else { self.settings.voice }
    }
}

impl Stop {
    /// The error of a block that was run where nobody saw it.
    pub(super) fn into_error(self) -> Error {
        match self {
            Stop::Error(error) | Stop::Failed(error) => error,
            Stop::Quit => Kind::State.error("The lesson's commands were cut off."),
        }
    }
}

impl Player {
    /// For recording, which `--allow-write` does not cover.
    pub fn without_writing(mut self) -> Player {
        self.context.files = self.context.files.read_only();
        self
    }

    fn shell(&self, seed: u64) -> Shell {
        let mut shell = Shell::new(self.context.clone(), seed);
        shell.style = self.style;
        shell
    }

    /// The shell that the lesson's `hanoi` blocks share.
    pub fn demo_shell(&self) -> Shell {
        self.shell(self.lesson.seed)
    }

    /// A student's seed for a task, from their own seed.
    pub fn seed_for(&self, task: &Task, seed: u64) -> u32 {
        derive_seed(seed, &[&self.lesson.id, &task.id]) as u32
    }

    fn run(&self, session: &mut Session, scripts: &[Script]) -> Flow {
        match scripts
            .iter()
            .try_for_each(|script| session.run_script(&script.text, &self.lesson.origin, script.line))
        {
            Err(Stop::Quit) if !session.console.is_closed() => Ok(()),
            other => other,
        }
    }

    pub fn demo(&self, demo: &Demo, shell: &mut Shell, console: &mut dyn Console, voice: Voice) -> Flow {
        let on_error = if demo.keeps_going { OnError::Show } else { self.on_error };
        let mut session =
            Session::new(shell.clone(), console, Settings { voice, on_error, ..Settings::default() }, None);
        let result = self.run(&mut session, std::slice::from_ref(&demo.commands));
        *shell = session.shell;
        match result {
            Err(stop @ Stop::Failed(_)) if demo.keeps_going && !stop.is_interruption() => Ok(()),
            other => other,
        }
    }

    /// Runs a block unseen, for its effect on the blocks after it. Only Ctrl-C makes this fail.
    pub fn pass_over(&self, block: &Block, shell: &mut Shell) -> Result<()> {
        let Block::Demo(demo) = block else { return Ok(()) };
        match self.demo(demo, shell, &mut Transcript::new(Screen::PLAIN), Voice::Silent) {
            Err(stop) if stop.is_interruption() => Err(stop.into_error()),
            _ => Ok(()),
        }
    }

    /// A fresh shell, plus the task's setup.
    pub fn open(&self, task: &Rc<Task>, seed: u32) -> Result<OpenTask> {
        let mut unseen = Transcript::new(Screen::PLAIN);
        let mut session = Session::new(
            self.shell(seed.into()),
            &mut unseen,
            Settings { voice: Voice::Silent, ..Settings::default() },
            None,
        );
        self.run(&mut session, &task.setup).map_err(Stop::into_error)?;
        let mut start = session.shell;
        start.last = None;
        let key = Key::prepare(task, &mut start)
            .map_err(|error| error.within(self.lesson.place(task.goal_line)))?;
        let number = self.lesson.tasks().take_while(|(_, other)| !Rc::ptr_eq(other, task)).count() + 1;
        let rules = Rules::new(task, &key, &self.lesson)?;
        Ok(OpenTask::new(task.clone(), (number, self.lesson.tasks().count()), key, rules, start, seed))
    }

    /// Whether any logged attempt meets the goal as it is now. Those logged as wrong are replayed too, in case the
    /// task has since been corrected. `open` is the task, opened with any seed.
    pub fn replays(&self, mut open: OpenTask, work: &TaskWork, budget: &mut Budget) -> Result<bool> {
        let mut attempts: Vec<&Attempt> = work.attempts.iter().collect();
        attempts.sort_by_key(|attempt| (!attempt.correct, attempt.seed));
        for attempt in attempts {
            budget.spend(1)?;
            if open.start.has_used_seed() && open.seed != attempt.seed {
                budget.spend(SETUP_COST)?;
                open = self.open(&open.task, attempt.seed)?;
            }
            match open.key.judge(&attempt.evidence, open.rules.allowed_powers(), budget, &self.context.cancel)
            {
                Ok(verdict) if verdict.correct => return Ok(true),
                // An attempt that cannot be replayed earns nothing, but only running out of work is an error.
                _ => budget.spend(0)?,
            }
        }
        Ok(false)
    }

    /// Fails unless the model solution, run unseen, meets the goal.
    pub fn verify(&self, open: &OpenTask) -> Result<()> {
        self.solve(open, &mut Transcript::new(Screen::PLAIN), Voice::Silent)
            .map(drop)
            .map_err(Stop::into_error)
    }

    /// Runs the model solution under the same rules as a student, and returns the shell that it leaves.
    pub fn solve(&self, open: &OpenTask, console: &mut dyn Console, voice: Voice) -> Result<Shell, Stop> {
        let task = &open.task;
        let line = task.solution[0].line;
        let placed = |error: Error| error.within(self.lesson.place(line));
        let scripts = open.model_solution().map_err(placed)?;
        let mut session =
            Session::new(open.start.clone(), console, Settings { voice, ..Settings::default() }, None);
        session.task = Some(open.clone());
        self.run(&mut session, &scripts)?;
        match session.task {
            None => Ok(session.shell),
            Some(unmet) => {
                let message = format!(
                    "The solution does not meet the goal of task \"{}\". {}",
                    task.id, unmet.last_feedback
                );
                Err(placed(Kind::Expectation.error(message.trim_end())).into())
            }
        }
    }
}
