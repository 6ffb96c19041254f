//! School algebra, exactly, for every whole n from some first one on.
//!
//! An expression is multiplied out only if each of its parts is shown to have a value at every such n. So an identity
//! of the results is true at every such n. Whatever cannot be shown is left undecided, and is never guessed from cases.

mod consequence;
mod fraction;
mod multiples;
mod polynomial;
mod sign;
mod sum;

pub use consequence::KnownBound;
pub use fraction::Fraction;
pub use polynomial::{Atom, Polynomial};
pub use sum::Sum;

use num_traits::{One, Signed, ToPrimitive};

use super::expression::{Expression, Facts, Operator};
use super::number::{self, Arithmetic, NoValue, Number};
use super::rewriting::{Linear, unfolded};
use super::values::{Values, as_index};
use crate::base::limits;

/// [`NoValue::Inexact`] here means that something is outside this algebra, and [`NoValue::Undefined`] that it may have
/// no value.
pub type Decision<T> = Result<T, NoValue>;

#[derive(Clone, Copy)]
pub struct Algebra<'a> {
    /// The least n, which is not negative.
    pub from: i64,
    pub arithmetic: &'a Arithmetic,
    /// What is supposed of a sequence's earlier terms, while its rule is examined.
    pub own: Facts,
}

impl<'a> Algebra<'a> {
    pub fn new(from: i64, arithmetic: &'a Arithmetic) -> Algebra<'a> {
        Algebra { from, arithmetic, own: Facts::default() }
    }

    /// `left` minus `right`.
    pub fn gap(&self, left: &Expression, right: &Expression) -> Decision<Fraction> {
        self.expand(left)?.plus(&self.expand(right)?.negated(), self.arithmetic)
    }

    pub fn are_equal(&self, left: &Expression, right: &Expression) -> bool {
        self.gap(left, right).is_ok_and(|gap| gap.is_zero())
    }

    /// Multiplied out, if that leaves no factorial, no term of a sequence and nothing to divide by.
    pub fn as_sum(&self, expression: &Expression) -> Option<Sum> {
        self.expand(expression).ok()?.as_sum()
    }

    pub fn expand(&self, expression: &Expression) -> Decision<Fraction> {
        let arithmetic = self.arithmetic;
        match expression {
            Expression::Number(value) => Ok(Sum::constant(value.clone())?.into()),
            Expression::N => Ok(Sum::term(Number::one(), 1, Number::one())?.into()),
            Expression::Brackets(inner) => self.expand(inner),
            Expression::Negate(inner) => Ok(self.expand(inner)?.negated()),
            Expression::Factorial(inner) => self.factorial(self.index(inner, 0)?),
            Expression::Witness(letter, _) => Ok(Polynomial::atom(Atom::Witness(*letter))?.into()),
            Expression::Own(index) => Ok(Polynomial::atom(Atom::Own(self.index(index, i64::MIN)?))?.into()),
            Expression::Term(sequence, index) => match self.index(index, sequence.start)? {
                Linear { slope: 0, offset } => {
                    Ok(Sum::constant(Values::new(arithmetic).term(sequence, offset)?)?.into())
                }
                index if sequence.facts.has_value => {
                    Ok(Polynomial::atom(Atom::Term(sequence.clone(), index))?.into())
                }
                _ => Err(NoValue::Undefined),
            },
            Expression::Binary(left, operator, right) => {
                let (left, right) = (self.expand(left)?, self.expand(right)?);
                match operator {
                    Operator::Add => left.plus(&right, arithmetic),
                    Operator::Subtract => left.plus(&right.negated(), arithmetic),
                    Operator::Multiply => left.times(&right, arithmetic),
                    Operator::Divide => left.times(&self.reciprocal(&right)?, arithmetic),
                    Operator::Power => self.power(&left, &right.as_sum().ok_or(NoValue::Inexact)?),
                }
            }
        }
    }

    /// It must never be less than `least`.
    fn index(&self, expression: &Expression, least: i64) -> Decision<Linear> {
        let (slope, offset) =
            self.expand(expression)?.as_sum().and_then(|sum| sum.as_linear()).ok_or(NoValue::Inexact)?;
        let index = Linear { slope: as_index(&slope)?, offset: as_index(&offset)? };
        if index.slope >= 0 && index.at(self.from) >= least { Ok(index) } else { Err(NoValue::Undefined) }
    }

    /// (2n + 2)! is (2n)! (2n + 1) (2n + 2), and (2n - 1)! is (2n)! / (2n).
    fn factorial(&self, Linear { slope, offset }: Linear) -> Decision<Fraction> {
        if slope == 0 {
            return Ok(Sum::constant(self.arithmetic.factorial(&number::whole(offset))?)?.into());
        }
        let factor = |offset| self.expand(&Linear { slope, offset }.to_expression());
        let mut result = Fraction::from(Polynomial::atom(Atom::Factorial { slope })?);
        for above in 1..=offset {
            result = result.times(&factor(above)?, self.arithmetic)?;
        }
        for below in offset + 1..=0 {
            result = result.times(&self.reciprocal(&factor(below)?)?, self.arithmetic)?;
        }
        Ok(result)
    }

    fn reciprocal(&self, fraction: &Fraction) -> Decision<Fraction> {
        match self.is_never_zero(&fraction.top)? {
            true => fraction.inverted(self.arithmetic),
            false => Err(NoValue::Undefined),
        }
    }

    fn power(&self, base: &Fraction, exponent: &Sum) -> Decision<Fraction> {
        let Some(exponent) = exponent.as_constant() else {
            return Ok(
                Sum::exponential(&base.as_sum().ok_or(NoValue::Inexact)?, exponent, self.arithmetic)?.into()
            );
        };
        if let Some(sum) = base.as_sum().filter(|sum| sum.is_zero() || sum.as_geometric().is_some()) {
            return Ok(sum.raised(&exponent, self.arithmetic)?.into());
        }
        if !exponent.is_integer() {
            return Err(NoValue::Inexact);
        }
        let factor = if exponent.is_negative() { self.reciprocal(base)? } else { base.clone() };
        let times = exponent.abs().to_usize().filter(|&times| times <= limits::FORMULA_TERMS.max);
        let mut result = Fraction::from(Sum::constant(Number::one())?);
        for _ in 0..times.ok_or(NoValue::TooBig(limits::FORMULA_TERMS))? {
            result = result.times(&factor, self.arithmetic)?;
        }
        Ok(result)
    }

    /// Uses each sequence's rule until its terms go no further back than they must to be compared, and then `further`.
    pub fn unfold(&self, fraction: &Fraction, further: i64) -> Decision<Fraction> {
        let mut fraction = fraction.clone();
        // A rule brings in only lesser atoms, so each run of a sequence's terms is met once, from the greatest.
        let mut met: Option<Atom> = None;
        let mut floor = 0;
        loop {
            let lesser = fraction.atoms().filter(|atom| met.as_ref().is_none_or(|met| *atom < met));
            let Some(atom) = lesser.max().cloned() else { return Ok(fraction) };
            if let Atom::Term(sequence, index) = &atom {
                let offset_in_run = |other: &Atom| match other {
                    Atom::Term(own, at) if own == sequence && at.slope == index.slope => Some(at.offset),
                    _ => None,
                };
                if met.as_ref().and_then(offset_in_run).is_none() {
                    floor = fraction.atoms().filter_map(offset_in_run).min().unwrap_or_default() - further;
                }
                if index.offset - sequence.looks_back as i64 >= floor
                    && index.at(self.from) >= sequence.rule_start()
                {
                    fraction =
                        fraction.with(&atom, &self.expand(&unfolded(sequence, *index))?, self.arithmetic)?;
                }
            }
            met = Some(atom);
        }
    }
}
