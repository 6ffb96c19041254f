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
    /// `formula` does not use `sequence`.
    pub fn check(formula: &Expression, sequence: &Rc<Sequence>, arithmetic: &Arithmetic) -> Conjecture {
        let mut values = Values::new(arithmetic);
        let mut compare =
            |n| Some(Comparison { n, term: values.term(sequence, n).ok()?, guessed: values.of(formula, n) });
        let step_start = sequence.rule_start().max(sequence.first + 1);
        let bases: Option<Vec<_>> = (sequence.first..step_start).map(&mut compare).collect();

        let put_in = |part: &Expression| match part {
            Expression::Own(index) => Some(formula.at(Linear::of(index)?)),
            _ => None,
        };
        let rule = Statement {
            left: formula.clone(),
            relation: Relation::Equal,
            right: sequence.rule.rewritten(&put_in),
        };
        let algebra = Algebra::new(step_start, arithmetic);
        let gap = algebra.gap(&rule.left, &rule.right).and_then(|gap| algebra.unfold(&gap, 0));
        let is_obeyed = bases.is_some() && gap.is_ok_and(|gap| gap.is_zero());

        let mut conjecture = Conjecture {
            bases: bases.unwrap_or_default(),
            obeyed: rule.shifted(1),
            step: is_obeyed.then_some(true),
            counterexample: None,
        };
        if !conjecture.is_proved() {
            let mut cases = (sequence.first..).take(limits::SEARCHED_VALUES.max).map_while(compare);
            conjecture.counterexample =
                cases.find(|case| case.agrees() != Some(true)).filter(|case| case.agrees().is_some());
        }
        if !is_obeyed {
            let mut cases =
                (step_start..).take(limits::SEARCHED_VALUES.max).map(|n| rule.case(n, &mut values));
            let fails =
                cases.any(|case| matches!(case.map(|case| case.holds), Ok(false) | Err(NoValue::Undefined)));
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
