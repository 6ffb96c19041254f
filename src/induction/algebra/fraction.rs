//! One polynomial over another. Common factors are not cancelled: only the top's being zero, and the signs, matter.

use num_traits::One;

use super::polynomial::{Atom, Polynomial};
use super::sum::Sum;
use crate::induction::expression::{Expression, Operator};
use crate::induction::number::{Arithmetic, NoValue, Number};

#[derive(Clone, Debug)]
pub struct Fraction {
    pub top: Polynomial,
    /// It is never zero. `None` stands for 1.
    pub bottom: Option<Polynomial>,
}

impl From<Polynomial> for Fraction {
    fn from(top: Polynomial) -> Fraction {
        Fraction { top, bottom: None }
    }
}

impl From<Sum> for Fraction {
    fn from(sum: Sum) -> Fraction {
        Polynomial::from(sum).into()
    }
}

fn scaled(
    polynomial: &Polynomial,
    by: &Option<Polynomial>,
    arithmetic: &Arithmetic,
) -> Result<Polynomial, NoValue> {
    by.as_ref().map_or_else(|| Ok(polynomial.clone()), |by| polynomial.times(by, arithmetic))
}

impl Fraction {
    pub fn is_zero(&self) -> bool {
        self.top.is_zero()
    }

    pub fn as_polynomial(&self) -> Option<&Polynomial> {
        self.bottom.is_none().then_some(&self.top)
    }

    pub fn as_sum(&self) -> Option<Sum> {
        self.as_polynomial()?.as_sum()
    }

    pub fn atoms(&self) -> impl Iterator<Item = &Atom> {
        self.top.atoms().chain(self.bottom.iter().flat_map(Polynomial::atoms))
    }

    pub fn negated(self) -> Fraction {
        Fraction { top: self.top.negated(), ..self }
    }

    fn common_bottom(
        &self,
        other: &Fraction,
        arithmetic: &Arithmetic,
    ) -> Result<Option<Polynomial>, NoValue> {
        match &self.bottom {
            Some(own) => scaled(own, &other.bottom, arithmetic).map(Some),
            None => Ok(other.bottom.clone()),
        }
    }

    pub fn plus(self, other: &Fraction, arithmetic: &Arithmetic) -> Result<Fraction, NoValue> {
        if self.bottom == other.bottom {
            return Ok(Fraction { top: self.top.plus(&other.top, arithmetic)?, bottom: self.bottom });
        }
        let (own, others) =
            (scaled(&self.top, &other.bottom, arithmetic)?, scaled(&other.top, &self.bottom, arithmetic)?);
        Ok(Fraction { top: own.plus(&others, arithmetic)?, bottom: self.common_bottom(other, arithmetic)? })
    }

    pub fn times(&self, other: &Fraction, arithmetic: &Arithmetic) -> Result<Fraction, NoValue> {
        Ok(Fraction {
            top: self.top.times(&other.top, arithmetic)?,
            bottom: self.common_bottom(other, arithmetic)?,
        })
    }

    /// The caller must know that it is never zero.
    pub(super) fn inverted(&self, arithmetic: &Arithmetic) -> Result<Fraction, NoValue> {
        match self.top.as_sum().filter(|sum| sum.as_geometric().is_some()) {
            Some(sum) => {
                Ok(scaled(&sum.raised(&-Number::one(), arithmetic)?.into(), &self.bottom, arithmetic)?.into())
            }
            None => {
                let top = self.bottom.clone().map_or_else(|| Polynomial::constant(Number::one()), Ok)?;
                Ok(Fraction { top, bottom: Some(self.top.clone()) })
            }
        }
    }

    /// With `value` in place of an atom that it always equals.
    pub(super) fn with(
        &self,
        atom: &Atom,
        value: &Fraction,
        arithmetic: &Arithmetic,
    ) -> Result<Fraction, NoValue> {
        let put_in = |polynomial: &Polynomial| {
            let mut powers = polynomial.by_powers_of(atom);
            let mut total = Fraction::from(powers.pop().unwrap_or_default());
            for coefficient in powers.into_iter().rev() {
                total = total.times(value, arithmetic)?.plus(&coefficient.into(), arithmetic)?;
            }
            Ok(total)
        };
        match &self.bottom {
            Some(bottom) => put_in(&self.top)?.times(&put_in(bottom)?.inverted(arithmetic)?, arithmetic),
            None => put_in(&self.top),
        }
    }

    pub fn to_expression(&self) -> Option<Expression> {
        let top = self.top.to_expression()?;
        match &self.bottom {
            Some(bottom) if !self.is_zero() => {
                Some(Expression::binary(top, Operator::Divide, bottom.to_expression()?))
            }
            _ => Some(top),
        }
    }
}
