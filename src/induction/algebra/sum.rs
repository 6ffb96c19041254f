//! Formulas multiplied out into sums of terms c * n^k * b^n.
//!
//! The functions n^k * b^n, for different k and different b other than 0, are linearly independent. So two such
//! sums agree for every n exactly when they are the same sum, and comparing them is a proof.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use num_traits::{One, Signed, Zero};

use crate::base::limits;
use crate::induction::number::{self, Arithmetic, NoValue, Number};

/// The n^k * b^n of a term.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct TermShape {
    base: Number,
    degree: usize,
}

/// The coefficient of each shape, none of them zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sum(BTreeMap<TermShape, Number>);

impl Sum {
    pub fn term(coefficient: Number, degree: usize, base: Number) -> Result<Sum, NoValue> {
        let mut sum = Sum::default();
        sum.set_term(TermShape { base, degree }, coefficient)?;
        Ok(sum)
    }

    pub fn constant(value: Number) -> Result<Sum, NoValue> {
        Sum::term(value, 0, Number::one())
    }

    /// The sum must have no term of this shape.
    fn set_term(&mut self, shape: TermShape, coefficient: Number) -> Result<(), NoValue> {
        let degree = shape.degree;
        number::within(limits::FRACTION_BITS, shape.base.clone())?;
        if !coefficient.is_zero() {
            self.0.insert(shape, number::within(limits::FRACTION_BITS, coefficient)?);
        }
        if degree.max(self.0.len()) > limits::FORMULA_TERMS.max {
            return Err(NoValue::TooBig(limits::FORMULA_TERMS));
        }
        Ok(())
    }

    fn add_term(
        &mut self,
        shape: TermShape,
        coefficient: &Number,
        arithmetic: &Arithmetic,
    ) -> Result<(), NoValue> {
        let total = arithmetic.add(&self.0.remove(&shape).unwrap_or_default(), coefficient)?;
        self.set_term(shape, total)
    }

    pub fn plus(mut self, other: &Sum, arithmetic: &Arithmetic) -> Result<Sum, NoValue> {
        for (shape, coefficient) in &other.0 {
            self.add_term(shape.clone(), coefficient, arithmetic)?;
        }
        Ok(self)
    }

    pub fn negated(self) -> Sum {
        Sum(self.0.into_iter().map(|(shape, coefficient)| (shape, -coefficient)).collect())
    }

    pub fn times(&self, other: &Sum, arithmetic: &Arithmetic) -> Result<Sum, NoValue> {
        let mut product = Sum::default();
        for (left, a) in &self.0 {
            for (right, b) in &other.0 {
                let base = arithmetic.multiply(&left.base, &right.base)?;
                let shape = TermShape { base, degree: left.degree + right.degree };
                product.add_term(shape, &arithmetic.multiply(a, b)?, arithmetic)?;
            }
        }
        Ok(product)
    }

    /// Only for a sum that is 0, or just c * b^n.
    pub fn raised(&self, exponent: &Number, arithmetic: &Arithmetic) -> Result<Sum, NoValue> {
        if self.is_zero() {
            return Sum::constant(arithmetic.power(&Number::zero(), exponent)?);
        }
        let (coefficient, base) = self.as_geometric().ok_or(NoValue::Inexact)?;
        Sum::term(arithmetic.power(coefficient, exponent)?, 0, arithmetic.power(base, exponent)?)
    }

    /// b^(p n + q) is b^q * (b^p)^n.
    pub fn exponential(base: &Sum, exponent: &Sum, arithmetic: &Arithmetic) -> Result<Sum, NoValue> {
        let base = base.as_constant().filter(|base| !base.is_zero()).ok_or(NoValue::Inexact)?;
        let (slope, offset) = exponent.as_linear().ok_or(NoValue::Inexact)?;
        Sum::term(arithmetic.power(&base, &offset)?, 0, arithmetic.power(&base, &slope)?)
    }

    /// The p and q of a sum that is just p n + q.
    pub fn as_linear(&self) -> Option<(Number, Number)> {
        let is_linear = self.0.keys().all(|shape| shape.base.is_one() && shape.degree <= 1);
        is_linear.then(|| (self.coefficient(1), self.coefficient(0)))
    }

    /// The c, k and b of each term, from the smallest.
    pub fn terms(&self) -> impl DoubleEndedIterator<Item = (&Number, usize, &Number)> {
        self.0.iter().map(|(shape, coefficient)| (coefficient, shape.degree, &shape.base))
    }

    /// For each b, the polynomial that multiplies b^n.
    pub fn by_base(&self) -> BTreeMap<Number, Sum> {
        let mut polynomials = BTreeMap::<Number, Sum>::new();
        for (coefficient, degree, base) in self.terms() {
            let polynomial = polynomials.entry(base.clone()).or_default();
            polynomial.0.insert(TermShape { base: Number::one(), degree }, coefficient.clone());
        }
        polynomials
    }

    pub fn value_at(&self, n: i64, arithmetic: &Arithmetic) -> Result<Number, NoValue> {
        let (n, mut total) = (number::whole(n), Number::zero());
        for (coefficient, degree, base) in self.terms() {
            let powers = arithmetic
                .multiply(&arithmetic.power(&n, &number::whole(degree))?, &arithmetic.power(base, &n)?)?;
            total = arithmetic.add(&total, &arithmetic.multiply(coefficient, &powers)?)?;
        }
        Ok(total)
    }

    /// The coefficient of n^degree.
    fn coefficient(&self, degree: usize) -> Number {
        self.0.get(&TermShape { base: Number::one(), degree }).cloned().unwrap_or_default()
    }

    /// The c and b of a sum that is just c * b^n.
    pub fn as_geometric(&self) -> Option<(&Number, &Number)> {
        let (shape, coefficient) = self.0.first_key_value()?;
        (self.0.len() == 1 && shape.degree == 0).then_some((coefficient, &shape.base))
    }

    pub fn as_constant(&self) -> Option<Number> {
        self.0.keys().all(|shape| shape.base.is_one() && shape.degree == 0).then(|| self.coefficient(0))
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// The order of a linear recurrence that the sum obeys. Unless it is zero everywhere, it cannot be zero at
    /// this many numbers in a row.
    pub fn order(&self) -> usize {
        let degrees: BTreeMap<&Number, usize> =
            self.0.keys().map(|shape| (&shape.base, shape.degree)).collect();
        degrees.values().map(|degree| degree + 1).sum()
    }
}

/// Written so that it parses back, largest term first.
impl Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_zero() {
            return f.write_str("0");
        }
        for (index, (TermShape { base, degree }, coefficient)) in self.0.iter().rev().enumerate() {
            f.write_str(match (index, coefficient.is_negative()) {
                (0, false) => "",
                (0, true) => "-",
                (_, false) => " + ",
                (_, true) => " - ",
            })?;
            let mut factors = Vec::new();
            match degree {
                0 => {}
                1 => factors.push("n".to_string()),
                _ => factors.push(format!("n^{degree}")),
            }
            if !base.is_one() {
                let is_plain = base.is_integer() && base.is_positive();
                factors.push(if is_plain { format!("{base}^n") } else { format!("({base})^n") });
            }
            if factors.is_empty() || !coefficient.abs().is_one() {
                factors.insert(0, coefficient.abs().to_string());
            }
            f.write_str(&factors.join("*"))?;
        }
        Ok(())
    }
}
