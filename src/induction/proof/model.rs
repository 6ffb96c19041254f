//! Finds a proof of the usual kind. Each line of it is marked as a student's would be.

use num_traits::{One, Zero};

use super::shape::look_alike;
use super::{Effort, Link, Proof};
use crate::induction::Values;
use crate::induction::algebra::Sum;
use crate::induction::algebra::{Algebra, Fraction};
use crate::induction::claim::{Relation, Statement};
use crate::induction::expression::{Expression, Operator};
use crate::induction::rewriting::{Linear, unfolded};

impl Proof {
    /// What a student would type for each part of the whole proof.
    pub fn model_answers(&self, effort: &Effort) -> Option<Vec<String>> {
        let statement = &self.claim().statement;
        let base = |n| {
            let case =
                effort.on(n, |algebra| statement.case(n, &mut Values::new(algebra.arithmetic))).ok()?;
            let is_one_number = case.left == case.right || statement.relation == Relation::Divides;
            case.holds.then(|| {
                if is_one_number { case.right.to_string() } else { format!("{}, {}", case.left, case.right) }
            })
        };
        let mut answers = (self.claim().from..=self.step.least_k()).map(base).collect::<Option<Vec<_>>>()?;
        let finished = self.model_step(effort)?;
        answers.push(finished.wanted().typed('k'));
        answers.extend(finished.links.iter().map(Link::typed));
        Some(answers)
    }

    /// The step alone, from the left side if that can be done.
    pub(super) fn model_step(&self, effort: &Effort) -> Option<Proof> {
        let goal = self.claim().statement.shifted(1);
        let turned = (goal.relation != Relation::Divides).then(|| goal.reversed());
        [goal].into_iter().chain(turned).find_map(|goal| {
            let opened = Proof { goal: Some(goal), links: Vec::new(), is_finished: false, ..self.clone() };
            opened.plans(effort).into_iter().find_map(|plan| opened.carried_out(plan, effort))
        })
    }

    /// What is supposed, turned as the goal is.
    pub(super) fn hypotheses_as_turned(&self) -> Vec<Statement> {
        let is_turned = self.wanted().relation != Relation::Divides && self.starts_from_the_right();
        self.step
            .hypotheses()
            .iter()
            .map(|own| if is_turned { own.reversed() } else { own.clone() })
            .collect()
    }

    /// Each is a first line in which the hypothesis's left side appears.
    pub(super) fn plans(&self, effort: &Effort) -> Vec<Expression> {
        let (start, hypotheses) = (self.start(), self.hypotheses_as_turned());
        let mut plans = Vec::new();
        if start.terms().next().is_some() {
            plans.push(start.rewritten(&|part| match part {
                Expression::Term(sequence, index) => Some(unfolded(sequence, Linear::of(index)?)),
                _ => None,
            }));
        }
        effort.on(self.step.least_k(), |algebra| {
            let side = &hypotheses[0].left;
            plans.extend(
                multipliers(algebra, &start, side)
                    .iter()
                    .filter_map(|by| in_terms_of(algebra, &start, side, by)),
            );
        });
        plans
    }

    fn carried_out(&self, first: Expression, effort: &Effort) -> Option<Proof> {
        let hypotheses = self.hypotheses_as_turned();
        let second = first.rewritten(&|part| {
            hypotheses
                .iter()
                .find(|hypothesis| look_alike(part, &hypothesis.left))
                .map(|used| used.right.clone())
        });
        let (wanted, mut proof) = (self.wanted(), self.clone());
        for right in [first, second, wanted.right] {
            if proof.is_finished || look_alike(&right, &proof.reached()) {
                continue;
            }
            let lines = [Relation::Equal, wanted.relation, wanted.relation.loosened()]
                .map(|relation| Statement { left: proof.reached(), relation, right: right.clone() });
            let mut allowed = lines.into_iter().filter(|line| proof.check_form(line).is_ok());
            let link = allowed.find_map(|line| {
                Some(Link {
                    by: proof.step.justify(&line, effort)?,
                    relation: line.relation,
                    expression: line.right,
                })
            })?;
            proof.links.push(link);
            proof = proof.concluded(effort).ok()?;
        }
        proof.is_finished.then_some(proof)
    }
}

/// Guesses at what `side` is multiplied by, in going from k to k + 1.
fn multipliers(algebra: &Algebra, start: &Expression, side: &Expression) -> Vec<Expression> {
    let parts = |expanded: Option<Fraction>| {
        expanded.and_then(|whole| Some(whole.as_polynomial()?.parts())).unwrap_or_default()
    };
    let after = parts(algebra.expand(start).and_then(|start| algebra.unfold(&start, 1)).ok());
    let mut guesses = Vec::new();
    for before in parts(algebra.expand(side).ok()) {
        let Some(after) =
            after.iter().find(|own| (&own.product, &own.base) == (&before.product, &before.base))
        else {
            continue;
        };
        let leading = |sum: &Sum| sum.terms().next_back().map(|(coefficient, ..)| coefficient.clone());
        let ratio = match before.coefficient.as_constant() {
            Some(constant) => Sum::constant(constant.recip())
                .and_then(|by| after.coefficient.times(&by, algebra.arithmetic)),
            None => Sum::constant(
                leading(&after.coefficient)
                    .zip(leading(&before.coefficient))
                    .map(|(a, b)| a / b)
                    .unwrap_or_default(),
            ),
        };
        guesses.extend(ratio.ok().and_then(|ratio| Fraction::from(ratio).to_expression()));
    }
    guesses.extend([1, -1].map(Expression::whole));
    guesses
}

/// `start` as `by` times `side`, and whatever is left over.
fn in_terms_of(
    algebra: &Algebra,
    start: &Expression,
    side: &Expression,
    by: &Expression,
) -> Option<Expression> {
    let multiple = match by {
        Expression::Number(one) if one.is_one() && side.summands().len() == 1 => side.clone(),
        Expression::Number(one) if one.is_one() => Expression::Brackets(Box::new(side.clone())),
        Expression::Number(minus_one) if (-minus_one).is_one() => Expression::Negate(Box::new(side.clone())),
        _ => Expression::binary(by.clone(), Operator::Multiply, side.clone()),
    };
    let rest = algebra.unfold(&algebra.gap(start, &multiple).ok()?, 0).ok()?.to_expression()?;
    let added = |total, (is_taken, part): (bool, &Expression)| match part {
        Expression::Number(zero) if zero.is_zero() => total,
        _ => {
            Expression::binary(total, if is_taken { Operator::Subtract } else { Operator::Add }, part.clone())
        }
    };
    Some(rest.summands().into_iter().fold(multiple, added))
}
