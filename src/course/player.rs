//! Runs a lesson's own commands, each block in a session of its own with only the lesson's access to files.

use std::rc::Rc;

use super::picture::{LastReply, recorded_picture};
use crate::base::error::forgiving;
use crate::base::random::derive_seed;
use crate::base::{Error, Kind, Result};
use crate::graph::WORDS_EDITION;
use crate::lesson::goal::SolutionCommand;
use crate::lesson::library::{self, LessonSource};
use crate::lesson::{Demo, DemoKind, Instance, Lesson, LessonBlock, Lettering, Script, Task};
use crate::render::{Audience, Output, Shown, Style, Transcript};
use crate::session::cursor::OpenLesson;
use crate::session::open_task::OpenTask;
use crate::session::runner::{Runner, frame};
use crate::session::state::Trust;
use crate::session::{CommandTable, Flow, OnError, Session, Settings, Stop, Turn, Voice, rules};
use crate::topics::python::Program;
use crate::topics::python::interpreter::LessonToAskAbout;
use crate::topics::undo_stack::UndoStack;
use crate::topics::{Context, Shell, Verb};

#[derive(Clone)]
pub struct Player {
    pub lesson: Rc<Lesson>,
    pub context: Context,
    pub style: Style,
    pub on_error: OnError,
    pub table: CommandTable,
}

impl Player {
    pub fn new(lesson: Rc<Lesson>, session: &Session, table: CommandTable) -> Player {
        Player::trusted_by(session.trust, lesson, session, table)
    }

    pub fn trusted_by(trust: Trust, lesson: Rc<Lesson>, session: &Session, table: CommandTable) -> Player {
        let mut context = session.shell.context.clone();
        context.files = lesson.files(&context.files, session.settings.lets_lessons_write);
        if !lesson.is_built_in() && !session.settings.lets_lessons_run_python {
            let about = LessonToAskAbout { title: lesson.title.clone(), fingerprint: lesson.fingerprint() };
            let is_agreed = trust.agreed == Some(about.fingerprint);
            context.python = context.python.lent(about, is_agreed);
        }
        Player { lesson, context, style: session.shell.style, on_error: OnError::Stop, table }
    }

    /// For a built-in lesson or a file.
    pub fn named(name: &str, turn: &Turn) -> Result<Player> {
        let lesson = match library::built_in(name) {
            Some(built_in) => built_in.open()?,
            None => Rc::new(LessonSource::find(name, &turn.session.shell.context.files)?.open()?),
        };
        Ok(Player::new(lesson, turn.session, turn.table))
    }

    pub fn of(open: &OpenLesson, session: &Session, table: CommandTable) -> Player {
        Player { style: open.style, ..Player::new(open.lesson.clone(), session, table) }
    }

    /// For the lesson that is open.
    pub fn current(turn: &Turn) -> Result<Player> {
        match &turn.session.lesson {
            Some(open) => Ok(Player::of(open, turn.session, turn.table)),
            None => Err(Kind::State.error("No lesson is open.").hint("`learn` lists them.")),
        }
    }

    /// For what is about to be written where others will see it, and may show all that the lesson has read.
    pub fn check_shows_only_own_files(&self, settings: &Settings) -> Result<()> {
        match self.context.files.read_outside_folder().filter(|_| !settings.lets_lessons_show_any_file) {
            Some(path) => Err(Kind::Locked
                .error(format!(
                    "The lesson reads {}, which is outside its folder. What that holds would be copied, so nothing was written.",
                    path.display()
                ))
                .hint("If others may see that file, put it beside the lesson, or give `--allow-read`.")),
            None => Ok(()),
        }
    }

    fn shell(&self, seed: u64) -> Shell {
        let mut shell = Shell::new(self.context.clone(), seed);
        shell.style = self.style;
        shell
    }

    /// The shell that the lesson's `hanoi` blocks share, as the block with this index expects it.
    pub fn demo_shell_at(&self, index: usize) -> Result<Shell> {
        let mut shell = self.shell(self.lesson.seed);
        for earlier in &self.lesson.blocks[..index] {
            self.pass_over(earlier, &mut shell)?;
        }
        Ok(shell)
    }

    /// A student's seed for a task, from their own seed.
    pub fn seed_for(&self, task: &Task, seed: u64) -> u32 {
        derive_seed(seed, &[&self.lesson.id, &task.id]) as u32
    }

    fn run(&self, session: &mut Session, scripts: &[Script], output: &mut dyn Output) -> Flow {
        let mut turn = Turn { session, output, table: self.table };
        for script in scripts {
            let script = frame::RunningScript::new(script.text.clone(), &self.lesson.origin, script.line);
            match Runner::run(script, &mut turn) {
                // `quit` ends only the block that it is in.
                Err(Stop::Quit) if !turn.output.is_closed() => break,
                result => result?,
            }
        }
        Ok(())
    }

    pub fn demo(&self, demo: &Demo, shell: &mut Shell, output: &mut dyn Output, voice: Voice) -> Flow {
        if demo.kind == DemoKind::Picture && voice.is_for_people() {
            let picture =
                self.picture(demo, shell).or_else(|error| recorded_picture(demo, self.style, error))?;
            return Ok(picture.into_iter().try_for_each(|block| output.show(block))?);
        }
        let keeps_going = demo.kind == DemoKind::KeepGoing;
        let on_error = if keeps_going { OnError::Show } else { self.on_error };
        let mut session = Session::new(shell.clone(), Settings { voice, on_error, ..Settings::default() });
        let result = self.run(&mut session, std::slice::from_ref(&demo.commands), output);
        if demo.kind != DemoKind::Picture {
            *shell = session.shell;
        }
        match result {
            Err(Stop::Failed(error)) if keeps_going && !error.is_halt() && !error.is_unrun_python() => Ok(()),
            other => other,
        }
    }

    /// What the block's last command draws.
    pub fn picture(&self, demo: &Demo, shell: &Shell) -> Result<Vec<Shown>> {
        let (mut session, mut output) =
            (Session::new(shell.clone(), Settings::default()), LastReply::default());
        self.run(&mut session, std::slice::from_ref(&demo.commands), &mut output)
            .map_err(Stop::into_error)?;
        Ok(output.into_pictures())
    }

    /// Runs a block unseen, for its effect on the blocks after it. A fault in it is forgiven.
    pub fn pass_over(&self, block: &LessonBlock, shell: &mut Shell) -> Result<()> {
        let demo = match block {
            LessonBlock::Demo(demo) if demo.kind != DemoKind::Picture => demo,
            _ => return Ok(()),
        };
        match self.demo(demo, shell, &mut unseen(), Voice::Silent) {
            Err(stop) if stop.is_halt() => Err(stop.into_error()),
            _ => Ok(()),
        }
    }

    /// A fresh shell, plus the task's setup.
    pub fn open(&self, task: &Rc<Task>, seed: u32, lettering: Lettering) -> Result<OpenTask> {
        let instance = self.instance(task, seed, lettering)?;
        let settings = Settings { voice: Voice::Silent, ..Settings::default() };
        let mut session = Session::new(self.shell(seed.into()), settings);
        session.shell.program = Program::of(instance.subject_code.as_deref().unwrap_or_default());
        self.run(&mut session, &instance.setup, &mut unseen()).map_err(Stop::into_error)?;
        self.open_from(task, instance, session.shell, seed)
    }

    pub fn instance(&self, task: &Task, seed: u32, lettering: Lettering) -> Result<Rc<Instance>> {
        task.instance(seed, lettering).map_err(|problem| problem.within(&self.lesson.origin))
    }

    /// Opens a task as it was for an attempt. If that edition of the word graph will not do, the lesson has been
    /// written for the other one.
    pub fn reopen(&self, task: &Rc<Task>, seed: u32, edition: u32) -> Result<OpenTask> {
        let open_at = |edition| {
            let mut player = self.clone();
            player.context.built_in = Rc::new(self.context.built_in.at_edition(edition));
            player.open(task, seed, Lettering::AsWritten)
        };
        open_at(edition).or_else(|error| {
            let other = if edition == WORDS_EDITION { 1 } else { WORDS_EDITION };
            if error.is_halt() { Err(error) } else { forgiving(open_at(other))?.ok_or(error) }
        })
    }

    /// Opens a task whose setup has already left `start`.
    pub fn open_from(
        &self,
        task: &Rc<Task>,
        instance: Rc<Instance>,
        mut start: Shell,
        seed: u32,
    ) -> Result<OpenTask> {
        start.last = None;
        start.undo_stack = UndoStack::default();
        let prepared = instance.goal.prepare(&mut start, &self.table);
        let key = prepared.map_err(|error| error.on_line(self.lesson.place(instance.goal_line)))?;
        let description = Rc::new(key.describe());
        let number = 1 + self.lesson.tasks().take_while(|(_, other)| other.id != task.id).count();
        Ok(OpenTask {
            task: task.clone(),
            heading: format!("Task {number} of {}", self.lesson.tasks().count()),
            number,
            rules: rules::of_task(&instance, &description, &self.lesson, self.table)?,
            instance,
            key,
            description,
            start,
            foreseen_spellings: Default::default(),
            resumed: None,
            seed,
            hints_given: 0,
            last_feedback: String::new(),
            failed_case: None,
            is_unguarded: false,
            is_in_test: self.lesson.is_test,
            remarks: Vec::new(),
            code_remark: None,
        })
    }

    /// Opens a task that no student's progress is behind. A random one is the same each time, so that a
    /// presentation, a handout and its key agree.
    pub fn open_for_show(&self, task: &Rc<Task>, settings: &Settings) -> Result<OpenTask> {
        self.open(task, self.seed_for(task, settings.task_seed.unwrap_or_default()), Lettering::AsWritten)
    }

    /// The commands of the task's `solution`, worked out if it is `auto`.
    pub fn model_solution(&self, open: &OpenTask) -> Result<Vec<Script>> {
        if let Some(code) = &open.instance.model_code {
            let submit = self.table.entry(Verb::Submit).name;
            return Ok(vec![code.clone(), Script { text: submit.into(), line: code.line }]);
        }
        if !open.instance.is_solved_automatically() {
            return Ok(open.instance.solution.clone());
        }
        let written = |SolutionCommand(verb, arguments): &SolutionCommand| {
            format!("{} {arguments}", self.table.entry(*verb).name)
        };
        let mut scripts = Vec::new();
        for commands in open.key.solution()? {
            let text = commands.iter().map(written).collect::<Vec<_>>().join("; ");
            scripts.push(Script { text, line: open.instance.solution_line() });
        }
        Ok(scripts)
    }

    /// Fails unless the model solution, run unseen, meets the goal.
    pub fn verify(&self, open: &OpenTask) -> Result<()> {
        self.solve_unseen(open).map(drop)
    }

    pub fn solve_unseen(&self, open: &OpenTask) -> Result<Shell> {
        self.solve(open, &mut unseen(), Voice::Silent).map_err(Stop::into_error)
    }

    /// Runs the model solution under the same rules as a student, and returns the shell that it leaves.
    pub fn solve(&self, open: &OpenTask, output: &mut dyn Output, voice: Voice) -> Result<Shell, Stop> {
        let placed = |error: Error| error.on_line(self.lesson.place(open.instance.solution_line()));
        let mut scripts = self.model_solution(open).map_err(placed)?;
        let mut session = Session::new(open.start.clone(), Settings { voice, ..Settings::default() });
        session.task = Some(open.clone());
        // Typed in, the code would end at its first empty line.
        if open.instance.model_code.is_some() {
            session.shell.program = Program::of(scripts.remove(0).text);
            let fenced = format!("~~~~python\n{}\n~~~~", session.shell.program.source.trim_end());
            Turn { session: &mut session, output, table: self.table }
                .show(|writer| writer.markdown(&fenced))?;
        }
        self.run(&mut session, &scripts, output)?;

        let Some(unmet) = session.task else { return Ok(session.shell) };
        let message = format!(
            "The solution does not meet the goal of task \"{}\". {}",
            unmet.task.id, unmet.last_feedback
        );
        Err(placed(Kind::Expectation.error(message.trim_end())).into())
    }
}

fn unseen() -> Transcript {
    Transcript::new(Audience::File)
}
