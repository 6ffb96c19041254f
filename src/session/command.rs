//! What a command is: an entry in a table, and a function that is given a turn.

use std::rc::Rc;

use super::runner::frame::Nested;
use super::settings::{Flow, Voice};
use super::state::Session;
use crate::base::Result;
use crate::lesson::goal::Measure;
use crate::render::{Complaint, Output, Page, Report, Summary, Value, View};
use crate::syntax::Args;
use crate::topics::measures::Listed;
use crate::topics::towers::play::Board;
use crate::topics::{Powers, Shell, Verb};

/// Commands by topic. Code that is reached from the table is handed it in this form, and so need not import it.
#[derive(Clone, Copy)]
pub struct CommandTable {
    pub topics: &'static [(&'static str, &'static [Entry])],
    /// Adds to a reply what it means for the open task. That may set up another instance, and so run commands.
    pub judge: Judge,
}

/// Is given a command's verb and reply, and the board as it was before.
type Judge = fn(&mut Turn, Option<Verb>, Rc<dyn Reply>, &Board) -> Result<Rc<dyn Reply>>;

pub struct Entry {
    /// One word or two.
    pub name: &'static str,
    pub arguments: &'static str,
    pub aliases: &'static [&'static str],
    pub about: &'static str,
    /// Each runs in a fresh shell.
    pub examples: &'static [&'static str],
    /// Its JSON keys.
    pub keys: &'static str,
    pub verb: Option<Verb>,
    pub powers: Powers,
    pub takes: Takes,
    pub extent: Extent,
    pub replaces_last_result: bool,
    /// Whether `record` puts it in a lesson.
    pub is_recorded: bool,
    /// Whether it only looks or plays, so that a stranger's link may run it, if it is given no file.
    pub is_harmless: bool,
    /// How it answers a `number of` goal, if it can.
    pub quantity: Option<Measure>,
    /// And a `list of` goal.
    pub list: Option<fn(&mut Shell, &mut Args) -> Result<Listed>>,
    pub run: Run,
}

/// What an entry has unless it says otherwise.
pub const fn usual(run: Run) -> Entry {
    Entry {
        name: "",
        arguments: "",
        aliases: &[],
        about: "",
        examples: &[],
        keys: "",
        verb: None,
        powers: Powers::empty(),
        takes: Takes::Nothing,
        extent: Extent::ToSemicolon,
        replaces_last_result: true,
        is_recorded: true,
        is_harmless: false,
        quantity: None,
        list: None,
        run,
    }
}

pub const fn harmless(run: Run) -> Entry {
    Entry { is_harmless: true, ..usual(run) }
}

/// What Tab offers after a command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Nothing,
    Nodes,
    File,
    Lesson,
    Task,
    Command,
    Words(&'static [&'static str]),
}

/// How much of a line belongs to a command.
#[derive(Clone, Copy)]
pub enum Extent {
    ToSemicolon,
    /// Past each `;` that is followed by text which this accepts.
    While(fn(&str) -> bool),
    RestOfLine,
    /// To a `;` or `#` that is outside Python's quotes.
    Python,
}

#[derive(Clone, Copy)]
pub enum Run {
    /// Needs only the shell.
    OnShell(fn(&mut Shell, &mut Args) -> Result<Rc<dyn Reply>>),
    OnTurn(fn(&mut Turn, &mut Args) -> Result<Rc<dyn Reply>>),
    /// Has no reply of its own.
    Control(fn(&mut Turn, &mut Args) -> Flow),
    /// Gives other commands to run in its place.
    Nest(fn(&Shell, &mut Args) -> Result<Nested>),
}

/// [`Run::OnShell`] for a function that returns its own type of reply.
macro_rules! on_shell {
    ($function:path) => {
        $crate::session::command::Run::OnShell(|shell, args| Ok(std::rc::Rc::new($function(shell, args)?)))
    };
}

macro_rules! on_turn {
    ($function:path) => {
        $crate::session::command::Run::OnTurn(|turn, args| Ok(std::rc::Rc::new($function(turn, args)?)))
    };
}

pub(crate) use {on_shell, on_turn};

/// What a command returns: keys for programs, and a body for people.
pub trait Reply: Report + View {}

impl<T: Report + View> Reply for T {}

/// A session with somewhere to speak, for as long as one piece of work lasts.
pub struct Turn<'a> {
    pub session: &'a mut Session,
    pub output: &'a mut dyn Output,
    pub table: CommandTable,
}

impl Turn<'_> {
    /// Writes for a person. A program reading JSON gets none of it.
    pub fn show(&mut self, write: impl FnOnce(&mut Page)) -> Result<()> {
        if !self.session.settings.voice.is_for_people() {
            return Ok(());
        }
        let shell = &self.session.shell;
        Page::fill(self.output, shell.style, &shell.context.cancel, write)
    }

    /// Sends a reply in the session's voice.
    pub fn tell(&mut self, reply: &dyn Reply) -> Result<()> {
        self.output.announce(reply, reply.is_frame());
        match self.session.settings.voice {
            Voice::Json => self.write_json(Summary::ok().and(reply.summary())),
            _ => self.show(|page| reply.show(page)),
        }
    }

    pub fn write_json(&mut self, summary: Summary) -> Result<()> {
        self.output.write(&(Value::Object(summary).to_json() + "\n"))
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.output.complain(Complaint::warning(text));
    }
}
