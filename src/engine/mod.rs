//! The engine, through which every front end reaches the shell.

mod checkpoint;
#[cfg(any(feature = "terminal", feature = "internals"))]
pub mod colouring;
pub mod completion;
mod host;
mod job;
#[cfg(any(feature = "terminal", feature = "page"))]
mod own_front_ends;
pub mod prompt;
mod relay;
#[cfg(feature = "page")]
pub mod snapshot;
pub mod stage;
mod state;
#[cfg(feature = "page")]
mod statuses;
pub mod table;
#[cfg(test)]
mod tests;
mod text_output;
mod work;

use std::rc::Rc;

use crate::base::error::LinePlace;
use crate::base::text::tidy;
use crate::base::{Error, Python, PythonOutput, Request, Result};
use crate::render::Output;
use crate::render::stage::{PaneKind, Stage};
use crate::session::input::Input;
use crate::session::{Session, Turn, failure};
use checkpoint::Packer;
use completion::{Completion, complete};
use host::new_session;
use prompt::Prompt;
use relay::Relay;
use table::TABLE;
use work::{OpeningStep, PendingWork};

pub use checkpoint::Checkpoint;
pub use host::{Host, Options, WordGraph};
pub use job::Job;
pub use relay::PythonJob;
pub use text_output::TextOutput;
pub use work::Outcome;

/// One live shell, with its lesson and progress. It borrows nothing, and never blocks.
///
/// ```
/// use std::rc::Rc;
///
/// use hanoi_shell::{Answer, Engine, Host, MemoryStorage, Options, Outcome, Request, TextOutput, WordGraph};
///
/// let mut engine = Engine::new(Host::new(Rc::new(MemoryStorage::default())), Options::default());
/// let mut output = TextOutput::default();
/// assert_eq!(engine.enter("move 0 1; path cat dog", &mut output), Outcome::Waiting(Request::WordGraph));
/// assert_eq!(engine.resume(Answer::WordGraph(WordGraph::embedded()), &mut output), Outcome::Done);
/// assert!(output.results.contains("cat -> dog"));
/// ```
pub struct Engine {
    pub(crate) session: Session,
    input: Input,
    work: PendingWork,
    /// A checkpoint that cannot be opened until the host has answered.
    restoring: Option<Checkpoint>,
    relay: Rc<Relay>,
    packer: Packer,
    #[cfg(feature = "page")]
    statuses: statuses::StatusCache,
}

/// A host's reply to a [`Request`](crate::Request).
#[non_exhaustive]
pub enum Answer {
    WordGraph(WordGraph),
    /// All that the job sent, and whether it had to be stopped.
    Python {
        text: String,
        is_out_of_time: bool,
    },
    /// It cannot be had, for a reason given in whole sentences. The commands that needed it fail.
    Refusal(String),
}

impl Engine {
    pub fn new(mut host: Host, options: Options) -> Engine {
        let relay = Rc::new(Relay::default());
        if host.runs_python {
            host.python = Some(relay.clone());
        }
        Engine {
            session: new_session(host, options),
            input: Input::default(),
            work: PendingWork::default(),
            restoring: None,
            relay,
            packer: Packer::default(),
            #[cfg(feature = "page")]
            statuses: Default::default(),
        }
    }

    /// Takes one typed line. An empty one is Enter alone, and one that opens a paste waits for more.
    pub fn enter(&mut self, line: &str, output: &mut dyn Output) -> Outcome {
        self.take_line(line, None, output)
    }

    fn take_line(&mut self, line: &str, place: Option<LinePlace>, output: &mut dyn Output) -> Outcome {
        self.drop_work();
        match self.input.take(&tidy(line), place, TABLE, &self.session) {
            Some((text, _)) if text.trim().is_empty() => self.work.opening = Some(OpeningStep::EmptyLine),
            Some((text, place)) => self.work.runner.start_line(&text, place),
            None => {}
        }
        self.carry_on(output)
    }

    /// Runs what is left of a paste, because no more lines are coming.
    pub fn end_input(&mut self, output: &mut dyn Output) -> Outcome {
        self.drop_work();
        let (text, place) = self.input.finish();
        self.work.runner.start_line(&text, place);
        self.carry_on(output)
    }

    pub fn start(&mut self, job: Job, output: &mut dyn Output) -> Outcome {
        self.drop_work();
        self.work.opening = Some(OpeningStep::Job(Box::new(job)));
        self.carry_on(output)
    }

    /// Answers a request, and goes on with the work that made it. An answer may also be given before it is asked for.
    pub fn resume(&mut self, answer: Answer, output: &mut dyn Output) -> Outcome {
        let built_in = self.session.shell.context.built_in.clone();
        match answer {
            Answer::WordGraph(WordGraph(words)) => built_in.supply_words(words),
            Answer::Python { text, is_out_of_time } => {
                self.relay.answer(PythonOutput { text, is_out_of_time });
                if self.python_job().is_some() {
                    return Outcome::Waiting(Request::Python);
                }
            }
            Answer::Refusal(reason) if self.python_job().is_some() => self.relay.refuse(reason),
            Answer::Refusal(reason) => built_in.refuse_words(Some(reason)),
        }
        let outcome = match self.restoring.take() {
            Some(checkpoint) => self.restore(checkpoint, output),
            None => self.carry_on(output),
        };
        // Later work asks again.
        built_in.refuse_words(None);
        outcome
    }

    /// What the engine is waiting to have run, if it has asked for Python.
    pub fn python_job(&self) -> Option<PythonJob> {
        self.relay.job()
    }

    /// Forgets an unfinished paste, and any work that is waiting.
    pub fn abandon(&mut self) {
        self.input.finish();
        self.drop_work();
    }

    fn drop_work(&mut self) {
        (self.work, self.restoring) = (PendingWork::default(), None);
        self.relay.forget();
    }

    fn carry_on(&mut self, output: &mut dyn Output) -> Outcome {
        self.work.carry_on(&mut self.session, output).into()
    }

    /// Reports an error as those of commands are reported.
    pub(crate) fn report(&mut self, error: Error, output: &mut dyn Output) -> Outcome {
        Err(failure::report(&mut Turn { session: &mut self.session, output, table: TABLE }, error)).into()
    }

    /// What could come next in a line that ends at the cursor.
    pub fn complete(&self, line: &str) -> Completion {
        complete(line, &self.session, TABLE)
    }

    pub fn prompt(&self) -> Prompt {
        Prompt::of(&self.session, self.input.waits_for())
    }

    /// What is in view, and what is being asked.
    pub fn stage(&self) -> Stage {
        stage::stage(&self.session)
    }

    /// For a tab that has been pressed.
    pub fn show_pane(&mut self, pane: PaneKind) {
        self.session.shell.focus = Some(pane);
    }

    /// The whole state, waiting work included. Files and saved progress stay in the storage.
    pub fn export(&mut self) -> Result<Checkpoint> {
        match &self.restoring {
            Some(checkpoint) => Ok(checkpoint.clone()),
            None => self.packer.export(&self.session, &self.input, &self.work),
        }
    }

    /// Takes on an exported state, and goes on with any work in it. If it cannot be opened, nothing changes.
    pub fn restore(&mut self, checkpoint: Checkpoint, output: &mut dyn Output) -> Outcome {
        self.restoring = None;
        match self.packer.restore(&checkpoint, &mut self.session) {
            Ok((input, work)) => {
                (self.input, self.work) = (input, work);
                self.carry_on(output)
            }
            Err(error) => match error.request() {
                Some(request) => {
                    self.restoring = Some(checkpoint);
                    Outcome::Waiting(request)
                }
                None => self.report(error, output),
            },
        }
    }
}
