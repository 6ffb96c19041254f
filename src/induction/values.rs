//! Works expressions out at a number.

use std::collections::BTreeMap;
use std::rc::Rc;

use num_traits::ToPrimitive;

use super::expression::{Expression, Operator, Sequence};
use super::number::{self, Arithmetic, NoValue, Number};
use crate::base::limits;

/// It remembers the terms of sequences, so that each is worked out once.
pub struct Values<'a> {
    arithmetic: &'a Arithmetic,
    /// From each sequence's start.
    terms: BTreeMap<Rc<Sequence>, Vec<Number>>,
}

impl<'a> Values<'a> {
    pub fn new(arithmetic: &'a Arithmetic) -> Values<'a> {
        Values { arithmetic, terms: BTreeMap::new() }
    }

    pub fn of(&mut self, expression: &Expression, n: i64) -> Result<Number, NoValue> {
        self.within(None, expression, n)
    }

    pub fn term(&mut self, sequence: &Rc<Sequence>, index: i64) -> Result<Number, NoValue> {
        let place = usize::try_from(index - sequence.start).map_err(|_| NoValue::Undefined)?;
        loop {
            let known = self.terms.entry(sequence.clone()).or_insert_with(|| sequence.given.clone());
            if let Some(value) = known.get(place) {
                return self.arithmetic.copy(value);
            }
            let next_index = sequence.start + known.len() as i64;
            let next = self.within(Some(sequence), &sequence.rule, next_index)?;
            self.terms.entry(sequence.clone()).or_default().push(self.arithmetic.copy(&next)?);
        }
    }

    /// `own` is the sequence whose rule this is.
    fn within(
        &mut self,
        own: Option<&Rc<Sequence>>,
        expression: &Expression,
        n: i64,
    ) -> Result<Number, NoValue> {
        let arithmetic = self.arithmetic;
        let mut part = |part| self.within(own, part, n);
        match expression {
            Expression::Number(value) => Ok(value.clone()),
            Expression::N => Ok(number::whole(n)),
            Expression::Brackets(inner) => part(inner),
            Expression::Witness(_, meaning) => part(meaning),
            Expression::Negate(inner) => Ok(-part(inner)?),
            Expression::Factorial(inner) => arithmetic.factorial(&part(inner)?),
            Expression::Term(sequence, index) => {
                let index = as_index(&part(index)?)?;
                self.term(sequence, index)
            }
            Expression::Own(index) => {
                let index = as_index(&part(index)?)?;
                self.term(own.ok_or(NoValue::Undefined)?, index)
            }
            Expression::Binary(left, operator, right) => {
                let (left, right) = (part(left)?, part(right)?);
                match operator {
                    Operator::Add => arithmetic.add(&left, &right),
                    Operator::Subtract => arithmetic.add(&left, &-right),
                    Operator::Multiply => arithmetic.multiply(&left, &right),
                    Operator::Divide => arithmetic.divide(&left, &right),
                    Operator::Power => arithmetic.power(&left, &right),
                }
            }
        }
    }
}

pub fn as_index(value: &Number) -> Result<i64, NoValue> {
    if !value.is_integer() {
        return Err(NoValue::Undefined);
    }
    let index = value.numer().to_i64().filter(|index| index.unsigned_abs() <= limits::INDEX.max as u64);
    index.ok_or(NoValue::TooBig(limits::INDEX))
}

impl Expression {
    pub fn value_at(&self, n: usize, arithmetic: &Arithmetic) -> Result<Number, NoValue> {
        Values::new(arithmetic).of(self, n as i64)
    }
}
