//! A proof by induction, which a student writes a part at a time: the bases, the goal of the step, and a chain of lines.

mod chain;
mod divisible;
mod hint;
mod model;
mod opening;
mod shape;
mod slips;
mod step;
#[cfg(test)]
mod tests;

use std::cell::Cell;

pub use chain::Chain;
pub use divisible::Multiples;
pub use step::{InductiveStep, Reason};

use super::algebra::Algebra;
use super::claim::{CheckedCase, Claim, Relation, Statement};
use super::expression::Expression;
use super::number::Arithmetic;
use shape::look_alike;

/// The work of several checks. Each has its own limit, so that one which gives up does not stop the next.
#[derive(Default)]
pub struct Effort(Cell<usize>);

impl Effort {
    pub fn operations(&self) -> usize {
        self.0.get()
    }

    fn on<T>(&self, from: i64, check: impl FnOnce(&Algebra) -> T) -> T {
        let arithmetic = Arithmetic::for_a_line();
        let result = check(&Algebra::new(from, &arithmetic));
        self.0.set(self.operations() + arithmetic.operations());
        result
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProofPart {
    /// With its n.
    Base(i64),
    Goal,
    Line,
}

impl ProofPart {
    /// The value of `asks` in JSON.
    pub fn name(self) -> &'static str {
        match self {
            ProofPart::Base(_) => "base",
            ProofPart::Goal => "goal",
            ProofPart::Line => "line",
        }
    }
}

#[derive(Clone)]
pub struct Link {
    pub relation: Relation,
    pub expression: Expression,
    pub by: Reason,
}

impl Link {
    pub fn typed(&self) -> String {
        format!("{} {}", self.relation.typed(), self.expression.typed('k'))
    }
}

/// Why an answer was not taken.
#[derive(Clone, Debug)]
pub struct Objection {
    /// The same words for all who make this mistake. `None` if the answer could not be decided.
    pub mistake: Option<&'static str>,
    pub why: String,
    /// A value of the variable at which the answer fails.
    pub fails_at: Option<i64>,
}

impl Objection {
    fn new(mistake: &'static str, why: impl Into<String>) -> Objection {
        Objection { mistake: Some(mistake), why: why.into(), fails_at: None }
    }

    fn undecided(why: impl Into<String>) -> Objection {
        Objection { mistake: None, why: why.into(), fails_at: None }
    }

    fn at(self, value: i64) -> Objection {
        Objection { fails_at: Some(value), ..self }
    }
}

/// The proof with one more answer in it.
pub type MarkedAnswer = Result<Proof, Objection>;

#[derive(Clone)]
pub struct Proof {
    pub step: InductiveStep,
    pub bases: Vec<CheckedCase>,
    /// The claim at k + 1, turned so that the chain starts on its left, unless it is about divisibility.
    pub goal: Option<Statement>,
    pub links: Vec<Link>,
    /// How many of them, at the end, the last answer added.
    pub newest: usize,
    /// Why the last line is a multiple, once a proof of divisibility is finished.
    pub multiples: Option<Multiples>,
    is_finished: bool,
}

impl Proof {
    /// It asks for one base, unless the step must look further back.
    pub fn new(claim: Claim, effort: &Effort) -> Proof {
        let furthest =
            claim.statement.sequences().iter().map(|sequence| sequence.looks_back).max().unwrap_or(1);
        let with_depth = |depth| Proof {
            step: InductiveStep { claim: claim.clone(), depth },
            bases: Vec::new(),
            goal: None,
            links: Vec::new(),
            newest: 0,
            multiples: None,
            is_finished: false,
        };
        let shallower = (1..furthest).map(with_depth).find(|proof| proof.model_step(effort).is_some());
        shallower.unwrap_or_else(|| with_depth(furthest.max(1)))
    }

    pub fn claim(&self) -> &Claim {
        &self.step.claim
    }

    /// `None` once the claim is proved.
    pub fn asks(&self) -> Option<ProofPart> {
        if self.bases.len() < self.step.depth {
            Some(ProofPart::Base(self.claim().from + self.bases.len() as i64))
        } else if self.goal.is_none() {
            Some(ProofPart::Goal)
        } else {
            (!self.is_finished).then_some(ProofPart::Line)
        }
    }

    /// Whether each part of the claim is something that the algebra can work with.
    pub fn is_within_reach(&self, effort: &Effort) -> bool {
        let Claim { statement, from } = self.claim();
        effort.on(*from, |algebra| algebra.gap(&statement.left, &statement.right).is_ok())
    }

    fn wanted(&self) -> Statement {
        self.goal.clone().unwrap_or_else(|| self.claim().statement.shifted(1))
    }

    /// Where the chain begins.
    pub fn start(&self) -> Expression {
        let Statement { left, relation, right } = self.wanted();
        if relation == Relation::Divides { right } else { left }
    }

    /// Where the chain has got to.
    pub fn reached(&self) -> Expression {
        self.links.last().map_or_else(|| self.start(), |link| link.expression.clone())
    }

    /// Whether an expression is written as the end of the chain is, by the student or by the claim.
    fn is_target(&self, expression: &Expression) -> bool {
        let (wanted, plain) = (self.wanted(), self.claim().statement.shifted(1));
        let is_turned = wanted.relation != plain.relation || self.starts_from_the_right();
        wanted.relation != Relation::Divides
            && [&wanted.right, if is_turned { &plain.left } else { &plain.right }]
                .iter()
                .any(|end| look_alike(expression, end))
    }

    fn starts_from_the_right(&self) -> bool {
        let (start, plain) = (self.start(), self.claim().statement.shifted(1));
        !look_alike(&start, &plain.left)
            && !Effort::default().on(self.step.least_k(), |algebra| algebra.are_equal(&start, &plain.left))
    }

    fn concluded(mut self, effort: &Effort) -> MarkedAnswer {
        // The lines are about the goal as it was typed, which may have a value where the claim has none.
        if !self.is_within_reach(effort) {
            return Err(Objection::undecided(
                "Part of the claim is outside the algebra here, or may have no value for some n.",
            ));
        }
        let (wanted, reached) = (self.wanted(), self.reached());
        if wanted.relation == Relation::Divides {
            self.multiples = self.step.multiples_in(&reached, effort);
            self.is_finished = self.multiples.is_some();
        } else if self.is_target(&reached) {
            if wanted.relation.is_strict() && !self.links.iter().any(|link| link.relation.is_strict()) {
                let (needed, shown) = (wanted.relation.typed(), wanted.relation.loosened().typed());
                let why = format!(
                    "That would show only `{shown}`. The goal has `{needed}`, so one line must have it too."
                );
                return Err(Objection::new("not strict", why));
            }
            self.is_finished = true;
        }
        Ok(self)
    }
}
