//! The state of the open trace or quiz.

use std::rc::Rc;

use num_bigint::BigUint;

use crate::hanoi::Plan;
use crate::render::stage::PaneKind;
use crate::topics::python::CallRun;
use crate::topics::search::run::{Method, Search};

#[derive(Clone)]
pub enum Subject {
    Solver(Rc<Plan>),
    Search(Rc<Search>),
    /// Of a student's own function.
    Call(Rc<CallRun>),
}

impl Subject {
    pub fn name(&self) -> &'static str {
        match self {
            Subject::Solver(_) => "solver",
            Subject::Search(search) if search.method() == Method::Bfs => "bfs",
            Subject::Search(_) => "dfs",
            Subject::Call(_) => "call",
        }
    }

    pub fn events(&self) -> BigUint {
        match self {
            Subject::Solver(plan) => plan.events(),
            Subject::Search(search) => search.events().into(),
            Subject::Call(run) => run.events().len().into(),
        }
    }

    /// Whether both are the same run, from the same start on the same graph.
    pub fn is_same_run(&self, other: &Subject) -> bool {
        match (self, other) {
            (Subject::Solver(one), Subject::Solver(other)) => {
                one.start() == other.start() && one.target() == other.target()
            }
            (Subject::Search(one), Subject::Search(other)) => {
                one.query.network.is(&other.query.network)
                    && (one.method(), one.start, one.target) == (other.method(), other.start, other.target)
            }
            _ => false,
        }
    }
}

#[derive(Clone, Default)]
pub struct Quiz {
    /// The right answers so far, which is all that grading needs to replay the quiz.
    pub answers: Vec<String>,
    pub mistakes: usize,
    /// In a search, the node has been named, and the queue or stack is still to come.
    pub asks_for_list: bool,
    /// In BFS, each round has one question: which nodes join the queue.
    pub is_brisk: bool,
    /// Whether the open question has had its first hint.
    pub was_nudged: bool,
}

#[derive(Clone)]
pub struct Activity {
    pub subject: Subject,
    /// How many events have happened.
    pub at: BigUint,
    /// Where each `step over` began and ended, so that `back` can reverse it as one step.
    pub leaps: Vec<(BigUint, BigUint)>,
    pub quiz: Option<Quiz>,
}

impl Activity {
    pub fn new(subject: Subject) -> Activity {
        Activity { subject, at: BigUint::ZERO, leaps: Vec::new(), quiz: None }
    }

    pub fn plan(&self) -> Option<&Rc<Plan>> {
        match &self.subject {
            Subject::Solver(plan) => Some(plan),
            _ => None,
        }
    }

    pub fn search(&self) -> Option<&Rc<Search>> {
        match &self.subject {
            Subject::Search(search) => Some(search),
            _ => None,
        }
    }

    pub fn drives_board(&self) -> bool {
        match &self.subject {
            Subject::Solver(_) => true,
            Subject::Search(_) => false,
            Subject::Call(run) => !run.moves.is_empty(),
        }
    }

    /// `at` for a search or a call, whose events all fit in memory.
    pub fn index(&self) -> usize {
        usize::try_from(&self.at).unwrap_or(usize::MAX)
    }

    /// How many of a search's events may be shown.
    pub fn shown_index(&self) -> usize {
        self.index().saturating_sub(usize::from(self.is_secret()))
    }

    pub fn is_done(&self) -> bool {
        self.at == self.subject.events() && !self.is_secret()
    }

    pub fn is_open_quiz(&self) -> bool {
        self.quiz.is_some() && !self.is_done()
    }

    /// While a quiz asks for the queue or the stack, showing the search as it stands would give the answer away.
    pub fn is_secret(&self) -> bool {
        self.quiz.as_ref().is_some_and(|quiz| quiz.asks_for_list)
    }

    /// The pane of the stage that shows it.
    pub fn pane(&self) -> PaneKind {
        match self.subject {
            Subject::Solver(_) => PaneKind::Board,
            Subject::Search(_) => PaneKind::Graph,
            Subject::Call(_) => PaneKind::Call,
        }
    }

    pub fn noun(&self) -> &'static str {
        if self.quiz.is_some() { "quiz" } else { "trace" }
    }
}
