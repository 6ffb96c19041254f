//! The engine's work in hand, done a step at a time.
//!
//! A step that needs something from the host fails with `Kind::Waiting` before it changes anything, and is taken
//! again once the host has answered. What it had already said is then not said twice.

use serde::{Deserialize, Serialize};

use super::job::Job;
use super::prompt;
use super::table::TABLE;
use crate::base::{Error, Request, Result};
use crate::course::taking::cards::{self, CardTurn};
use crate::course::taking::progression;
use crate::render::output::{Concern, Passage, Reading};
use crate::render::stage::PaneKind;
use crate::render::{Audience, Complaint, Output, Report, Shown};
use crate::session::runner::Runner;
use crate::session::{Flow, Session, Stop, Turn};

#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub enum Outcome {
    Done,
    /// The error has been sent to the output already.
    Failed(Error),
    /// The user asked to leave, or the output has closed.
    Quit,
    /// The work goes on when the engine is resumed. Any new work drops it.
    Waiting(Request),
}

impl From<Flow> for Outcome {
    fn from(flow: Flow) -> Outcome {
        match flow {
            Ok(()) => Outcome::Done,
            Err(Stop::Quit) => Outcome::Quit,
            Err(Stop::Error(error) | Stop::Failed(error)) => {
                error.request().map_or(Outcome::Failed(error), Outcome::Waiting)
            }
        }
    }
}

/// A step that is no command.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OpeningStep {
    Job(Box<Job>),
    EmptyLine,
    /// The lesson is due to go on.
    GoOn,
    TurnCard(CardTurn),
    LayOutCard,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PendingWork {
    /// Comes before the runner's next step.
    #[serde(rename = "errand")]
    pub opening: Option<OpeningStep>,
    pub runner: Runner,
    /// What the step that is waiting had said.
    said: Said,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Said {
    results: usize,
    complaints: usize,
}

impl PendingWork {
    fn is_idle(&self) -> bool {
        self.opening.is_none() && self.runner.is_idle()
    }

    /// Works until all is done, or until it must wait.
    pub fn carry_on(&mut self, session: &mut Session, output: &mut dyn Output) -> Flow {
        if self.is_idle() {
            self.opening = self.due_opening(session);
        }
        let mut failure = Ok(());
        while !self.is_idle() {
            let mut once = SaidOnce { output, before: self.said, now: Said::default() };
            let result = self.step(&mut Turn { session, output: &mut once, table: TABLE });
            if result.as_ref().is_err_and(Stop::is_waiting) {
                self.said = once.now;
                return result;
            }
            let was_command = self.opening.is_none();
            (self.opening, self.said) = (None, Said::default());
            if let Ok(python) = session.shell.context.python.python() {
                python.forget();
            }
            match result {
                Ok(()) => self.opening = self.due_opening(session),
                Err(stop) => {
                    failure = self.runner.recover(&mut Turn { session, output, table: TABLE }, stop);
                    // The commands before it may have changed the card.
                    self.opening =
                        self.due_opening(session).filter(|_| was_command && session.settings.shows_cards);
                }
            }
        }
        failure.and(self.runner.outcome())
    }

    fn step(&mut self, turn: &mut Turn) -> Flow {
        match &self.opening {
            Some(OpeningStep::Job(job)) => job.run(turn, &mut self.runner),
            Some(OpeningStep::EmptyLine) => prompt::empty_line(turn, &mut self.runner),
            Some(OpeningStep::GoOn) => Ok(progression::go_on(turn)?),
            Some(OpeningStep::TurnCard(way)) => Ok(cards::turn_card(turn, *way)?),
            Some(OpeningStep::LayOutCard) => Ok(cards::lay_out(turn)?),
            None => self.runner.step(turn),
        }
    }

    /// A lesson stays due until it has gone on, so it is not lost with work that is dropped. Cards wait for the
    /// student, but not while there are more commands for the next task.
    fn due_opening(&self, session: &Session) -> Option<OpeningStep> {
        let course = session.course()?;
        if !session.settings.shows_cards || !self.runner.has_run_all() {
            course.due.map(|_| OpeningStep::GoOn)
        } else if course.due.is_some() && session.judged_task().is_none() {
            Some(OpeningStep::TurnCard(CardTurn::Forward))
        } else {
            cards::needs_text(session).then_some(OpeningStep::LayOutCard)
        }
    }
}

/// Passes on all but what the same step said before it had to wait.
struct SaidOnce<'a> {
    output: &'a mut dyn Output,
    before: Said,
    now: Said,
}

impl SaidOnce<'_> {
    fn is_new_result(&mut self) -> bool {
        self.now.results += 1;
        self.now.results > self.before.results
    }
}

impl Output for SaidOnce<'_> {
    fn audience(&self) -> Audience {
        self.output.audience()
    }

    fn show(&mut self, block: Shown) -> Result<()> {
        if self.is_new_result() { self.output.show(block) } else { Ok(()) }
    }

    fn write(&mut self, data: &str) -> Result<()> {
        if self.is_new_result() { self.output.write(data) } else { Ok(()) }
    }

    fn complain(&mut self, complaint: Complaint) {
        // This kind is never made twice, so counting it would hide another.
        if let Concern::Unsaved(_) = complaint.0 {
            return self.output.complain(complaint);
        }
        self.now.complaints += 1;
        if self.now.complaints > self.before.complaints {
            self.output.complain(complaint);
        }
    }

    fn begin_reply(&mut self) {
        if self.is_new_result() {
            self.output.begin_reply();
        }
    }

    fn announce(&mut self, result: &dyn Report, is_frame: bool, pane: Option<PaneKind>) {
        if self.now.results >= self.before.results {
            self.output.announce(result, is_frame, pane);
        }
    }

    /// No step waits after it has offered a passage.
    fn offer(&mut self, passage: Passage) -> Result<Reading> {
        self.output.offer(passage)
    }

    fn read_on(&mut self) -> Result<Reading> {
        self.output.read_on()
    }

    fn take_moves_shown(&mut self) -> Option<usize> {
        self.output.take_moves_shown()
    }

    fn is_full(&self) -> bool {
        self.output.is_full()
    }

    fn is_closed(&self) -> bool {
        self.output.is_closed()
    }
}
