//! The inductive step: what it supposes, and what justifies a line of it.

use std::rc::Rc;

use super::Effort;
use crate::base::limits;
use crate::induction::algebra::{Algebra, Decision, Fraction, KnownBound};
use crate::induction::claim::{Claim, Relation, Statement};
use crate::induction::expression::{Expression, Operator};

/// For the claim at k, at k - 1, and so on.
const WITNESSES: [char; limits::LOOK_BACK.max] = ['m', 'p', 'q', 'r', 's'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Algebra,
    Definition,
    Hypothesis,
}

impl Reason {
    pub fn name(self) -> &'static str {
        match self {
            Reason::Algebra => "algebra",
            Reason::Definition => "definition",
            Reason::Hypothesis => "hypothesis",
        }
    }
}

#[derive(Clone)]
pub struct InductiveStep {
    pub claim: Claim,
    /// The number of bases, and of values up to k for which the claim is supposed.
    pub depth: usize,
}

impl InductiveStep {
    /// The last base.
    pub fn least_k(&self) -> i64 {
        self.claim.from + self.depth as i64 - 1
    }

    /// The claim at k, at k - 1, and so on.
    pub fn supposed(&self) -> impl Iterator<Item = Statement> {
        (0..self.depth as i64).map(|back| self.claim.statement.shifted(-back))
    }

    /// For divisibility, the whole number that each supposed claim gives.
    pub fn witnesses(&self) -> Vec<Expression> {
        let witness = |(Statement { left, right, .. }, letter)| {
            Expression::Witness(letter, Rc::new(Expression::binary(right, Operator::Divide, left)))
        };
        self.supposed()
            .filter(|claim| claim.relation == Relation::Divides)
            .zip(WITNESSES)
            .map(witness)
            .collect()
    }

    /// What is supposed, with each "D divides A" as A = D m.
    pub fn hypotheses(&self) -> Vec<Statement> {
        let mut witnesses = self.witnesses().into_iter();
        let as_equation = |claim: Statement| match witnesses.next() {
            Some(witness) => Statement {
                left: claim.right,
                relation: Relation::Equal,
                right: Expression::binary(claim.left, Operator::Multiply, witness),
            },
            None => claim,
        };
        self.supposed().map(as_equation).collect()
    }

    /// `None` unless the line is shown to be true for every k at which the hypotheses are.
    pub fn justify(&self, line: &Statement, effort: &Effort) -> Option<Reason> {
        effort.on(self.least_k(), |algebra| reason(algebra, line, &self.hypotheses()).ok().flatten())
    }

    /// Whether the line would follow from these statements, after using the definitions too if `unfolds`.
    pub(super) fn would_follow(
        &self,
        line: &Statement,
        from: &[Statement],
        unfolds: bool,
        effort: &Effort,
    ) -> bool {
        let furthest = if unfolds { self.depth as i64 } else { -1 };
        effort.on(self.least_k(), |algebra| {
            let Ok(gap) = gap(algebra, line) else { return false };
            let unfolded = (0..=furthest).filter_map(|further| algebra.unfold(&gap, further).ok());
            [gap.clone()]
                .into_iter()
                .chain(unfolded)
                .any(|gap| follows(algebra, &gap, line.relation, from).unwrap_or(false))
        })
    }
}

/// The greater side minus the lesser.
fn gap(algebra: &Algebra, statement: &Statement) -> Decision<Fraction> {
    match statement.relation.loosened() {
        Relation::AtMost => algebra.gap(&statement.right, &statement.left),
        _ => algebra.gap(&statement.left, &statement.right),
    }
}

/// `None` if the relation is no inequality, or if the sign of a denominator is not known.
fn bound(algebra: &Algebra, gap: &Fraction, relation: Relation) -> Decision<Option<KnownBound>> {
    let Some(sign) = relation.sign() else { return Ok(None) };
    Ok(algebra.cleared(gap)?.map(|gap| KnownBound { gap, sign }))
}

fn bounds(algebra: &Algebra, statements: &[Statement]) -> Vec<KnownBound> {
    let of =
        |statement: &Statement| bound(algebra, &gap(algebra, statement).ok()?, statement.relation).ok()?;
    statements.iter().filter_map(of).collect()
}

fn follows(algebra: &Algebra, own: &Fraction, relation: Relation, supposed: &[Statement]) -> Decision<bool> {
    if relation == Relation::Equal {
        let equations = supposed.iter().filter(|statement| statement.relation == Relation::Equal);
        let zeros: Vec<_> = equations.filter_map(|equation| Some(gap(algebra, equation).ok()?.top)).collect();
        return algebra.vanishes_with(&own.top, &zeros);
    }
    let Some(wanted) = bound(algebra, own, relation)? else { return Ok(false) };
    let supposed = bounds(algebra, supposed);
    // The simplest argument is looked for first, since the search may run out of operations.
    for uses in 0..=supposed.len().max(2) {
        if algebra.follows(&wanted, &supposed, uses)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn reason(algebra: &Algebra, line: &Statement, hypotheses: &[Statement]) -> Decision<Option<Reason>> {
    let own = gap(algebra, line)?;
    // A line that is just the hypothesis is credited to it, even where algebra alone would do.
    if let Some(wanted) = bound(algebra, &own, line.relation)? {
        for supposed in bounds(algebra, hypotheses) {
            if algebra.restates(&wanted, &supposed)? {
                return Ok(Some(Reason::Hypothesis));
            }
        }
    }
    if follows(algebra, &own, line.relation, &[])? {
        return Ok(Some(Reason::Algebra));
    }
    for further in 0..=1 {
        if follows(algebra, &algebra.unfold(&own, further)?, line.relation, &[])? {
            return Ok(Some(Reason::Definition));
        }
    }
    Ok(follows(algebra, &own, line.relation, hypotheses)?.then_some(Reason::Hypothesis))
}
