//! The table of commands as a session holds it, and the turn that a command is given.

use std::rc::Rc;
use std::sync::LazyLock;

use super::runner::frame::Nested;
use super::settings::{Flow, Voice};
use super::state::Session;
use crate::base::Result;
use crate::render::figure::Board;
use crate::render::{BlockWriter, Complaint, Output, Summary, Value};
use crate::syntax::Args;
use crate::topics::command::{Entry, Reply, ShellHandler};
use crate::topics::{Shell, Verb};

/// Code that is reached from the table is handed it in this form, and so need not import it.
#[derive(Clone, Copy)]
pub struct CommandTable {
    pub sections: &'static LazyLock<Vec<HelpSection>>,
    /// Runs a command that needs only the shell, with whatever a lesson adds to it.
    pub run_on_shell: ShellRunner,
    /// Adds to a reply what it means for the open task. That may set up another instance, and so run commands.
    pub judge: Judge,
}

/// A heading, and the commands under it.
pub type HelpSection = (&'static str, Vec<TableEntry>);

pub type TableEntry = Entry<Handler>;

type ShellRunner = fn(&mut Turn, &TableEntry, ShellHandler, &mut Args) -> Result<Rc<dyn Reply>>;

/// Is given a command's verb and reply, and the board as it was before.
type Judge = fn(&mut Turn, Option<Verb>, Rc<dyn Reply>, &Board) -> Result<Rc<dyn Reply>>;

#[derive(Clone, Copy)]
pub enum Handler {
    /// Needs only the shell.
    OnShell(ShellHandler),
    OnTurn(fn(&mut Turn, &mut Args) -> Result<Rc<dyn Reply>>),
    /// Has no reply of its own.
    Control(fn(&mut Turn, &mut Args) -> Flow),
    /// Gives other commands to run in its place.
    Nest(fn(&Shell, &mut Args) -> Result<Nested>),
}

/// [`Handler::OnTurn`] for a function that returns its own type of reply.
macro_rules! on_turn {
    ($function:path) => {
        $crate::session::table::Handler::OnTurn(|turn, args| Ok(std::rc::Rc::new($function(turn, args)?)))
    };
}

pub(crate) use on_turn;

/// A session with somewhere to speak, for as long as one piece of work lasts.
pub struct Turn<'a> {
    pub session: &'a mut Session,
    pub output: &'a mut dyn Output,
    pub table: CommandTable,
}

impl Turn<'_> {
    /// Writes for a person. A program reading JSON gets none of it.
    pub fn show(&mut self, write: impl FnOnce(&mut BlockWriter)) -> Result<()> {
        if !self.session.settings.voice.is_for_people() {
            return Ok(());
        }
        let shell = &self.session.shell;
        BlockWriter::fill(self.output, shell.style, &shell.context.cancel, write)
    }

    /// Sends a reply in the session's voice.
    pub fn tell(&mut self, reply: &dyn Reply) -> Result<()> {
        self.output.announce(reply, reply.is_frame(), reply.pane());
        match self.session.settings.voice {
            Voice::Json => self.write_json(Summary::ok().and(reply.summary())),
            _ => self.show(|writer| reply.show(writer)),
        }
    }

    pub fn write_json(&mut self, summary: Summary) -> Result<()> {
        self.output.write(&(Value::Object(summary).to_json() + "\n"))
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.output.complain(Complaint::warning(text));
    }
}
