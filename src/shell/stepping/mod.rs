//! One sequence of events, open for stepping through (`trace`) or for predicting (`quiz`).

pub mod quiz;
mod search_quiz;
mod solver_quiz;
pub mod trace;

use std::rc::Rc;

use num_bigint::BigUint;

use super::game::Board;
use super::graphs::search::Search;
use super::{Report, Shell, Summary};
use crate::base::Result;
use crate::hanoi::{Frame, Plan};
use quiz::Quiz;

#[derive(Clone)]
pub enum Subject {
    Solver(Rc<Plan>),
    Search(Rc<Search>),
}

impl Subject {
    pub fn events(&self) -> BigUint {
        match self {
            Subject::Solver(plan) => plan.events(),
            Subject::Search(search) => search.events().into(),
        }
    }

    /// Whether both are the same run, from the same start on the same graph.
    pub fn is_same_run(&self, other: &Subject) -> bool {
        match (self, other) {
            (Subject::Solver(a), Subject::Solver(b)) => (a.start(), a.target()) == (b.start(), b.target()),
            (Subject::Search(a), Subject::Search(b)) => {
                let is_same_hanoi = a
                    .query
                    .network
                    .hanoi_disks()
                    .is_some_and(|disks| b.query.network.hanoi_disks() == Some(disks));
                (is_same_hanoi || Rc::ptr_eq(&a.named.graph, &b.named.graph))
                    && (a.method(), a.start, a.target) == (b.method(), b.start, b.target)
            }
            _ => false,
        }
    }
}

#[derive(Clone)]
pub struct Activity {
    pub subject: Subject,
    /// How many events have happened.
    pub at: BigUint,
    /// Where each `step over` began and ended, so that `back` can reverse it as one step.
    leaps: Vec<(BigUint, BigUint)>,
    pub quiz: Option<Quiz>,
}

impl Activity {
    fn new(subject: Subject) -> Activity {
        Activity { subject, at: BigUint::ZERO, leaps: Vec::new(), quiz: None }
    }

    pub fn plan(&self) -> Option<&Rc<Plan>> {
        match &self.subject {
            Subject::Solver(plan) => Some(plan),
            Subject::Search(_) => None,
        }
    }

    pub fn search(&self) -> Option<&Rc<Search>> {
        match &self.subject {
            Subject::Search(search) => Some(search),
            Subject::Solver(_) => None,
        }
    }

    /// `at` for a search, whose events all fit in memory.
    pub fn index(&self) -> usize {
        usize::try_from(&self.at).unwrap_or(usize::MAX)
    }

    pub fn is_done(&self) -> bool {
        self.at == self.subject.events() && self.quiz.as_ref().is_none_or(|quiz| !quiz.asks_for_list)
    }

    pub fn is_open_quiz(&self) -> bool {
        self.quiz.is_some() && !self.is_done()
    }

    pub fn noun(&self) -> &'static str {
        if self.quiz.is_some() { "quiz" } else { "trace" }
    }
}

/// An activity with the live board, as a reply holds them.
#[derive(Clone)]
pub struct Snapshot {
    pub activity: Activity,
    pub board: Board,
}

impl Report for Snapshot {
    fn summary(&self) -> Summary {
        let activity = &self.activity;
        let state = match &activity.subject {
            Subject::Solver(plan) => {
                let frames = plan.moment(&activity.at).stack.into_iter().map(|Frame { call, .. }| {
                    let (from, to) = call.pegs();
                    Summary::of("kind", call.name())
                        .with("disks", call.disks)
                        .with("from", from)
                        .with("to", to)
                });
                self.board.summary().list("stack", frames)
            }
            Subject::Search(search) => {
                Summary::of("graph", &*search.named.name).and(search.state(activity.index()))
            }
        };
        Summary::of("done", activity.is_done()).and(state).with("event", &activity.at)
    }
}

impl Shell {
    fn snapshot(&self, activity: Activity) -> Snapshot {
        Snapshot { activity, board: Board::of(&self.game) }
    }

    /// Takes an activity to another event and makes it the open one. The solver's moves so far stay one action.
    fn seek(&mut self, mut activity: Activity, to: BigUint) -> Result<Snapshot> {
        if let Some(plan) = activity.plan() {
            let (before, after) = (plan.moment(&activity.at).moves_made, plan.moment(&to).moves_made);
            if before != after {
                if before > BigUint::ZERO {
                    self.game.retract();
                }
                self.follow(plan, after)?;
            }
        }
        activity.at = to;
        self.activity = Some(activity.clone());
        Ok(self.snapshot(activity))
    }
}
