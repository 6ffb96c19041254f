//! Whether something is always a whole multiple of a number.

use num_traits::One;

use super::fraction::Fraction;
use super::{Algebra, Decision};
use crate::induction::number::Number;

impl Algebra<'_> {
    /// A sum of terms c n^k b^n, with each b whole, obeys a recurrence with whole coefficients. So if as many values
    /// as its order are multiples, then all later ones are.
    pub fn is_multiple(&self, fraction: &Fraction, divisor: &Number) -> Decision<bool> {
        let Some(polynomial) = fraction.as_polynomial() else { return Ok(false) };
        if polynomial.atoms().any(|atom| !self.facts(atom).is_whole) {
            return Ok(false);
        }
        for (_, sum) in polynomial.terms() {
            if sum.terms().any(|(.., base)| !base.is_integer()) {
                return Ok(false);
            }
            for n in (self.from..).take(sum.order()) {
                if !self.arithmetic.divide(&sum.value_at(n, self.arithmetic)?, divisor)?.is_integer() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    pub fn is_whole(&self, fraction: &Fraction) -> Decision<bool> {
        self.is_multiple(fraction, &Number::one())
    }
}
