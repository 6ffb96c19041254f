//! Runs lines: finds each command in the table, checks that it is allowed, and sends its reply on.

use std::rc::Rc;

use super::input::{Gatherer, carries_paste};
use super::lessons::course::Course;
use super::lessons::present::Presentation;
use super::lessons::record::Typed;
use super::lessons::task::OpenTask;
use super::pager::Pager;
use super::prompt::show_as_typed;
use super::scripting::Nesting;
use super::table::{self, Entry, Extent, Run};
use super::{Console, Reply, console::Transcript};
use crate::base::{Error, Kind, Result, limits};
use crate::files::progress::ProgressStore;
use crate::shell::game::Board;
use crate::shell::{Report, Shell, Summary, Value};
use crate::syntax::Args;
use crate::syntax::line::Commands;
use crate::view::{self, Page, View};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Voice {
    Silent,
    #[default]
    Text,
    /// Text, with each line of a script shown before its output.
    Echoed,
    Json,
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
    pub lets_lessons_write: bool,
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

pub type Flow = Result<(), Stop>;

pub struct Session<'a> {
    pub shell: Shell,
    pub console: &'a mut dyn Console,
    pub settings: Settings,
    /// `None` for a session that runs a lesson's own commands, which can have no lesson or progress inside it.
    pub(super) progress: Option<ProgressStore>,
    pub(super) task: Option<OpenTask>,
    pub(super) course: Option<Course>,
    pub(super) presentation: Option<Presentation>,
    pub(super) unread_lesson: Pager,
    pub(super) unread_reply: Pager,
    /// The stepping command that Enter repeats.
    pub(super) repeated: Option<String>,
    pub(super) typed: Typed,
    pub(super) nesting: Nesting,
    pub(super) gatherer: Gatherer,
    /// The file and line being run.
    pub(super) place: Option<(Rc<str>, usize)>,
}

impl<'a> Session<'a> {
    pub fn new(
        shell: Shell,
        console: &'a mut dyn Console,
        settings: Settings,
        progress: Option<ProgressStore>,
    ) -> Self {
        Session {
            shell,
            console,
            settings,
            progress,
            task: None,
            course: None,
            presentation: None,
            unread_lesson: Pager::default(),
            unread_reply: Pager::default(),
            repeated: None,
            typed: Typed::default(),
            nesting: Nesting::default(),
            gatherer: Gatherer::default(),
            place: None,
        }
    }

    /// Runs the commands of one whole line.
    pub(super) fn run_line(&mut self, line: &str) -> Flow {
        if let Err(error) = limits::TEXT_BYTES.check(line.len()) {
            return Err(self.report(error, ""));
        }
        let mut commands =
            if carries_paste(line) { Commands::of_first_line(line) } else { Commands::new(line) };
        let mut outcome = Ok(());
        while let Some(command) = commands.next() {
            let result =
                command.map_err(Stop::from).and_then(|args| self.run_command(line, args, &mut commands));
            let result = self.reported(result, line);
            self.carry_on(result, &mut outcome)?;
        }
        self.note_comment(commands.rest());
        outcome
    }

    /// Under `--keep-going`, a failure is put by in `outcome` and work goes on.
    pub fn carry_on(&self, result: Flow, outcome: &mut Flow) -> Flow {
        let keeps_going = self.settings.on_error != OnError::Stop && !self.nesting.is_unwinding();
        match result {
            Err(Stop::Failed(error)) if keeps_going && error.kind != Kind::Interrupted => {
                if outcome.is_ok() {
                    *outcome = Err(Stop::Failed(error));
                }
                Ok(())
            }
            other => other,
        }
    }

    fn run_command<'t>(&mut self, line: &'t str, mut args: Args<'t>, commands: &mut Commands<'t>) -> Flow {
        self.shell.context.cancel.check()?;
        self.nesting.count_command()?;
        let start = args.span().start;
        let is_asking = self.is_asking(args.rest());
        let (entry, name) = table::find(&mut args, is_asking)?;
        match entry.extent {
            Extent::ToSemicolon => {}
            Extent::While(continues) => args = commands.extend_while(args, continues),
            Extent::RestOfLine => args = commands.extend(args),
        }
        let text = &line
            [start..if entry.name == "graph paste" { line.len() } else { args.span().end.max(name.end) }];
        self.check_allowed(entry, &args).map_err(|error| error.at(name))?;
        match entry.run {
            Run::Control(run) => run(self, &mut args)?,
            Run::Reply(run) => {
                let before = self.task.as_ref().map(|_| Board::of(self.shell.game()));
                let reply = run(self, &mut args).map_err(|error| entry.with_usage(error))?;
                let reply = self.judge_after(entry, reply, before)?;
                self.deliver(entry, &reply)?;
            }
        }
        self.note_typed(entry, text);
        self.note_stepping(entry, text);
        self.go_on_if_due()
    }

    fn deliver(&mut self, entry: &Entry, reply: &Rc<dyn Reply>) -> Result<()> {
        if entry.replaces_last_result {
            self.shell.last = Some(reply.clone());
        }
        match self.settings.voice {
            Voice::Silent => Ok(()),
            Voice::Json => self.print_json(Summary::ok().and(reply.summary())),
            _ if reply.is_long_read() && self.console.rows_used().is_some() => {
                self.unread_reply =
                    Pager::of(Transcript::of(self.console.screen(), self.shell.style, |page| {
                        reply.show(page)
                    })?);
                self.unread_reply.turn(self.console)
            }
            _ => {
                let mut frames = 0;
                let shown = self.show(|page| {
                    reply.show(page);
                    frames = page.frames_shown();
                });
                shown.inspect_err(|_| reply.stopped_after(frames, &mut self.shell))
            }
        }
    }

    /// Sends a reply that no table entry made.
    pub(super) fn tell(&mut self, reply: &(impl Report + View)) -> Result<()> {
        match self.settings.voice {
            Voice::Json => self.print_json(Summary::ok().and(reply.summary())),
            _ => self.show(|page| reply.show(page)),
        }
    }

    /// Writes for a person. A program reading JSON gets none of it.
    pub fn show(&mut self, write: impl FnOnce(&mut Page)) -> Result<()> {
        if matches!(self.settings.voice, Voice::Silent | Voice::Json) {
            return Ok(());
        }
        Page::fill(self.console, self.shell.style, &self.shell.context.cancel, write)
    }

    pub fn print_json(&mut self, summary: Summary) -> Result<()> {
        self.console.raw(&(Value::Object(summary).to_json() + "\n"))
    }

    /// Reports an error that has not been reported yet. `line` is what its span points into.
    pub fn reported(&mut self, result: Flow, line: &str) -> Flow {
        match result {
            Err(Stop::Error(error)) => Err(self.report(error, line)),
            other => other,
        }
    }

    fn report(&mut self, error: Error, line: &str) -> Stop {
        let place = self.place.as_ref().map(|(origin, number)| format!("{origin}:{number}"));
        let is_shown = self.settings.on_error == OnError::Show;
        // If even this cannot be written, the console is closed, which is checked below.
        let _ = match self.settings.voice {
            Voice::Json => self.print_json(Summary::of_error(&error)),
            _ if is_shown => self.show(|page| {
                page.lines(view::error::lines(
                    &error,
                    line,
                    None,
                    view::Screen { is_terminal: true, ..page.screen },
                ))
            }),
            _ => Ok(()),
        };
        if self.console.is_closed() {
            return Stop::Quit;
        }
        if !is_shown && (self.settings.voice != Voice::Json || place.is_some()) {
            self.console.complain(&|screen| view::error::lines(&error, line, place.as_deref(), screen));
        }
        Stop::Failed(place.into_iter().fold(error, Error::within))
    }

    pub(super) fn echo(&mut self, text: &str) -> Result<()> {
        if self.settings.voice != Voice::Echoed
            || text.trim().is_empty()
            || text.trim_start().starts_with("expect ")
        {
            return Ok(());
        }
        self.show(|page| show_as_typed(page, text))
    }
}
