//! Checks a formula for any sequence by induction: it must give the first values, and obey the rule.

use std::rc::Rc;

use super::Values;
use super::algebra::Algebra;
use super::claim::{Relation, Statement};
use super::expression::{Expression, Sequence};
use super::number::{Arithmetic, NoValue, Number};
use super::rewriting::Linear;
use crate::base::limits;

/// A term, beside what the formula gives for it.
pub struct Comparison {
    pub n: i64,
    pub term: Number,
    pub guessed: Result<Number, NoValue>,
}

impl Comparison {
    pub fn agrees(&self) -> Option<bool> {
        match &self.guessed {
            Ok(guessed) => Some(*guessed == self.term),
            Err(NoValue::Undefined) => Some(false),
            Err(_) => None,
        }
    }
}

pub struct Conjecture {
    pub bases: Vec<Comparison>,
    /// The rule for the term at n + 1, with the formula in place of the sequence.
    pub obeyed: Statement,
    pub step: Option<bool>,
    pub counterexample: Option<Comparison>,
}

impl Conjecture {
    /// `formula` does not use `sequence`. The proof is paid for by `algebra`. Without one, `search` pays for trying
    /// cases, to find out what is wrong.
    pub fn check(
        formula: &Expression,
        sequence: &Rc<Sequence>,
        algebra: &Arithmetic,
        search: &Arithmetic,
    ) -> Conjecture {
        let compare = |n, values: &mut Values| {
            Some(Comparison { n, term: values.term(sequence, n).ok()?, guessed: values.of(formula, n) })
        };
        let step_start = sequence.rule_start().max(sequence.first + 1);
        let mut values = Values::new(algebra);
        let bases: Option<Vec<_>> = (sequence.first..step_start).map(|n| compare(n, &mut values)).collect();
        let rule = rule_with(formula, sequence);
        let obeyed = rule.shifted(1);
        // Going up to n + 1 keeps clear of fractions, which cost more. Going down from n may make a sign plainer.
        let step = bases.as_ref().and_then(|_| {
            is_obeyed(&obeyed, &Algebra::new(step_start - 1, algebra))
                .or_else(|| is_obeyed(&rule, &Algebra::new(step_start, algebra)))
        });
        let mut conjecture =
            Conjecture { bases: bases.unwrap_or_default(), obeyed, step, counterexample: None };
        if conjecture.is_proved() {
            return conjecture;
        }

        let mut values = Values::new(search);
        let cases = (sequence.first..).take(limits::SEARCHED_VALUES.max);
        // Past a value that cannot be worked out, a wrong one might not be the first.
        conjecture.counterexample = cases
            .map_while(|n| compare(n, &mut values))
            .find(|case| case.agrees() != Some(true))
            .filter(|case| case.agrees().is_some());
        if step.is_none() {
            let fails_at = |n| {
                matches!(
                    rule.case(n, &mut values).map(|case| case.holds),
                    Ok(false) | Err(NoValue::Undefined)
                )
            };
            // Right at first and wrong later: the step must have failed in between.
            let fails = (conjecture.base() == Some(true) && conjecture.counterexample.is_some())
                || (step_start..).take(limits::SEARCHED_VALUES.max).any(fails_at);
            conjecture.step = fails.then_some(false);
        }
        conjecture
    }

    pub fn base(&self) -> Option<bool> {
        let findings: Vec<_> = self.bases.iter().map(Comparison::agrees).collect();
        match findings.contains(&Some(false)) {
            true => Some(false),
            false => (!findings.is_empty() && !findings.contains(&None)).then_some(true),
        }
    }

    pub fn is_proved(&self) -> bool {
        self.base() == Some(true) && self.step == Some(true)
    }
}

/// The sequence's rule for its term at n, with the formula in its place.
fn rule_with(formula: &Expression, sequence: &Sequence) -> Statement {
    let put_in = |part: &Expression| match part {
        Expression::Own(index) => Some(formula.at(Linear::of(index)?)),
        _ => None,
    };
    Statement { left: formula.clone(), relation: Relation::Equal, right: sequence.rule.rewritten(&put_in) }
}

/// `None` if the algebra cannot tell.
fn is_obeyed(rule: &Statement, algebra: &Algebra) -> Option<bool> {
    let gap = algebra.gap(&rule.left, &rule.right).and_then(|gap| algebra.unfold(&gap, 0)).ok()?;
    // Only a plain sum is sure to have a value other than zero, unless it is written as zero.
    gap.top.as_sum().map(|sum| sum.is_zero())
}
