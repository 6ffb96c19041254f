//! What follows from equations or inequalities that are supposed.

use num_traits::Signed;

use super::polynomial::{Polynomial, PolynomialPart};
use super::sum::Sum;
use super::{Algebra, Decision};
use crate::induction::expression::Sign;

/// The statement that `gap` has at least this sign.
#[derive(Clone)]
pub struct KnownBound {
    pub gap: Polynomial,
    pub sign: Sign,
}

impl Algebra<'_> {
    /// Whether `gap` is zero wherever all of `zeros` are. It is long division, which needs no fractions because `gap`
    /// may be multiplied by anything that is never zero.
    pub fn vanishes_with(&self, gap: &Polynomial, zeros: &[Polynomial]) -> Decision<bool> {
        let mut divisors = Vec::new();
        for zero in zeros {
            if let Some((product, coefficient)) = zero.terms().next()
                && self.is_never_zero(&coefficient.clone().into())?
            {
                divisors.push((zero, product, Polynomial::from(coefficient.clone())));
            }
        }
        let mut rest = gap.clone();
        loop {
            let Some((product, coefficient)) = rest.terms().next() else { return Ok(true) };
            let fitting =
                divisors.iter().find_map(|(zero, own, scale)| Some((zero, product.divided_by(own)?, scale)));
            let Some((zero, quotient, scale)) = fitting else { return Ok(false) };
            let taken = zero.times(&Polynomial::single(quotient, coefficient.clone()), self.arithmetic)?;
            rest = rest.times(scale, self.arithmetic)?.plus(&taken.negated(), self.arithmetic)?;
        }
    }

    /// Whether `wanted` is a supposed bound, times a positive number.
    pub fn restates(&self, wanted: &KnownBound, supposed: &KnownBound) -> Decision<bool> {
        let ratio = wanted.gap.ratio_to(&supposed.gap, self.arithmetic)?;
        Ok(supposed.sign >= wanted.sign && ratio.is_some_and(|ratio| ratio.is_positive()))
    }

    /// Whether `wanted` is plain, once multiples of supposed bounds have been taken from it, up to `uses` times.
    pub fn follows(&self, wanted: &KnownBound, supposed: &[KnownBound], uses: usize) -> Decision<bool> {
        if self.sign(&wanted.gap)? >= wanted.sign {
            return Ok(true);
        }
        for bound in supposed.iter().filter(|_| uses > 0) {
            for own in wanted.gap.parts() {
                for other in bound.gap.parts() {
                    if let Some(rest) = self.cancelled(wanted, &own, bound, &other)?
                        && self.follows(&rest, supposed, uses - 1)?
                    {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    /// What is still to be shown, after taking away the multiple of `bound` that cancels the part `own` by `other`.
    fn cancelled(
        &self,
        wanted: &KnownBound,
        own: &PolynomialPart,
        bound: &KnownBound,
        other: &PolynomialPart,
    ) -> Decision<Option<KnownBound>> {
        let Some(product) = own.product.divided_by(&other.product) else { return Ok(None) };
        let growth = Sum::term(num_traits::one(), 0, self.arithmetic.divide(&own.base, &other.base)?)?;
        let mut multiple = Polynomial::single(product, own.coefficient.times(&growth, self.arithmetic)?);
        let mut scale = Polynomial::from(other.coefficient.clone());
        if self.sign(&scale)? != Sign::Positive {
            (multiple, scale) = (multiple.negated(), scale.negated());
        }
        let sign_of_multiple = self.sign(&multiple)?;
        if self.sign(&scale)? != Sign::Positive || sign_of_multiple == Sign::Unknown {
            return Ok(None);
        }
        let taken = bound.gap.times(&multiple, self.arithmetic)?.negated();
        let gap = wanted.gap.times(&scale, self.arithmetic)?.plus(&taken, self.arithmetic)?;
        let has_slack = sign_of_multiple.min(bound.sign) == Sign::Positive;
        Ok(Some(KnownBound { gap, sign: if has_slack { Sign::NotNegative } else { wanted.sign } }))
    }
}
