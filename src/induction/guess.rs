//! Checks a formula for the number of moves by induction: f(1) = 1, and f(n+1) = 2 f(n) + 1.

use num_bigint::BigUint;
use num_traits::One;

use super::expression::Expression;
use super::normal_form::Sum;
use super::number::{self, Arithmetic, NoValue, Number};
use crate::base::{Cancel, Result, limits};
use crate::hanoi::tower_moves;

/// The two sides of the step, multiplied out.
#[derive(Debug)]
pub struct Working {
    pub formula: Sum,
    /// f(n+1)
    pub next: Sum,
    /// 2 f(n) + 1
    pub doubled: Sum,
    pub difference: Sum,
}

impl Working {
    fn new(expression: &Expression, arithmetic: &Arithmetic) -> Result<Working, NoValue> {
        let formula = Sum::of(expression, 0, arithmetic)?;
        let next = Sum::of(expression, 1, arithmetic)?;
        let one = Sum::constant(Number::one())?;
        let doubled = formula.clone().plus(&formula, arithmetic)?.plus(&one, arithmetic)?;
        let difference = doubled.clone().negated().plus(&next, arithmetic)?;
        Ok(Working { formula, next, doubled, difference })
    }
}

#[derive(Debug)]
pub struct Counterexample {
    pub n: usize,
    /// `None` where the formula has no value, as when it divides by zero.
    pub value: Option<Number>,
    pub moves: BigUint,
}

#[derive(Debug)]
pub struct Guess {
    pub first_value: Result<Number, NoValue>,
    /// `None` if the formula is outside the class that the algebra covers.
    pub working: Option<Working>,
    pub counterexample: Option<Counterexample>,
}

impl Guess {
    /// The base case and the step, which are all that a proof needs.
    pub fn prove(formula: &Expression, arithmetic: &Arithmetic) -> Result<Guess> {
        let working = match Working::new(formula, arithmetic) {
            Ok(working) => Some(working),
            Err(NoValue::TooBig(limit)) => return Err(limit.exceeded()),
            Err(NoValue::Undefined | NoValue::Inexact) => None,
        };
        Ok(Guess { first_value: formula.value_at(1, arithmetic), working, counterexample: None })
    }

    /// Also looks for the first value that is wrong.
    pub fn check(formula: &Expression, cancel: &Cancel) -> Result<Guess> {
        let guess = Guess::prove(formula, &Arithmetic::default())?;
        // 2^n - 1 has order 2, so a sum that differs from it shows that within its own order plus 2.
        let enough = guess.working.as_ref().map(|working| working.formula.order() + 2);
        let last = enough.unwrap_or(limits::SEARCHED_VALUES.max);
        Ok(Guess { counterexample: first_wrong_value(formula, last, cancel)?, ..guess })
    }

    pub fn base(&self) -> Option<bool> {
        match &self.first_value {
            Ok(value) => Some(value.is_one()),
            Err(NoValue::Undefined) => Some(false),
            Err(_) => None,
        }
    }

    pub fn step(&self) -> Option<bool> {
        match &self.working {
            Some(working) => Some(working.difference.is_zero()),
            // Right at first and wrong later: the step must have failed in between.
            None => (self.base() == Some(true) && self.counterexample.is_some()).then_some(false),
        }
    }

    pub fn is_proved(&self) -> bool {
        self.base() == Some(true) && self.step() == Some(true)
    }
}

fn first_wrong_value(formula: &Expression, last: usize, cancel: &Cancel) -> Result<Option<Counterexample>> {
    let arithmetic = Arithmetic::default();
    for n in 1..=last {
        cancel.check()?;
        let moves = tower_moves(n);
        let value = match formula.value_at(n, &arithmetic) {
            Ok(value) if value == number::whole(moves.clone()) => continue,
            Ok(value) => Some(value),
            Err(NoValue::Undefined) => None,
            // Past a value that cannot be worked out, a wrong one might not be the first.
            Err(NoValue::Inexact | NoValue::TooBig(_)) => break,
        };
        return Ok(Some(Counterexample { n, value, moves }));
    }
    Ok(None)
}
