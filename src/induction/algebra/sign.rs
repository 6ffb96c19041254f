//! Signs that are plain to see: that of a polynomial in n, and such facts as 3^n >= 2^n and n! >= 1.
//!
//! That 2^n outgrows n^2 is left out on purpose, as it is what students are asked to prove.

use num_traits::{One, Signed, Zero};

use super::fraction::Fraction;
use super::polynomial::{Atom, Polynomial, PolynomialPart, Product};
use super::sum::Sum;
use super::{Algebra, Decision};
use crate::induction::expression::{Facts, Sign};
use crate::induction::number::{self, Number};

#[derive(Default)]
struct SignsTaken {
    negative: bool,
    zero: bool,
}

impl Algebra<'_> {
    pub fn sign(&self, polynomial: &Polynomial) -> Decision<Sign> {
        let (mut parts, mut best) = (polynomial.parts(), Sign::NotNegative);
        for index in 0..parts.len() {
            let part = parts[index].clone();
            let of_base = if part.base.is_positive() { Sign::Positive } else { Sign::Unknown };
            let sign = self.plain_sign(&part.coefficient)?.min(of_base).min(self.product_sign(&part.product));
            if sign == Sign::Unknown {
                return Ok(Sign::Unknown);
            }
            if !self.lend(&part, &mut parts[index + 1..])? {
                best = best.max(sign);
            }
        }
        Ok(best)
    }

    /// A polynomial that always has the fraction's sign.
    pub fn cleared(&self, fraction: &Fraction) -> Decision<Option<Polynomial>> {
        Ok(match &fraction.bottom {
            None => Some(fraction.top.clone()),
            Some(bottom) if self.sign(bottom)? != Sign::Unknown => Some(fraction.top.clone()),
            Some(bottom) if self.sign(&bottom.clone().negated())? != Sign::Unknown => {
                Some(fraction.top.clone().negated())
            }
            Some(_) => None,
        })
    }

    pub fn fraction_sign(&self, fraction: &Fraction) -> Decision<Sign> {
        self.cleared(fraction)?.map_or(Ok(Sign::Unknown), |cleared| self.sign(&cleared))
    }

    pub(super) fn is_never_zero(&self, polynomial: &Polynomial) -> Decision<bool> {
        if let [part] = &polynomial.parts()[..] {
            return Ok(self.product_sign(&part.product) == Sign::Positive
                && !self.signs_taken(&part.coefficient)?.zero);
        }
        Ok(self.sign(polynomial)? == Sign::Positive
            || self.sign(&polynomial.clone().negated())? == Sign::Positive)
    }

    /// Hands a part that is never negative to the first lesser one that needs it, and that it is at least a multiple of.
    fn lend(&self, part: &PolynomialPart, lesser: &mut [PolynomialPart]) -> Decision<bool> {
        for other in lesser {
            if self.plain_sign(&other.coefficient)? == Sign::Unknown
                && let Some(ratio) = self.least_ratio(part, other)?
            {
                let lent = part.coefficient.times(&Sum::constant(ratio)?, self.arithmetic)?;
                other.coefficient = lent.plus(&other.coefficient, self.arithmetic)?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Leaves their coefficients out. The ratio must never fall, so that its first value is its least.
    fn least_ratio(&self, part: &PolynomialPart, other: &PolynomialPart) -> Decision<Option<Number>> {
        let extra = part.product.divided_by(&other.product);
        let Some(extra) = extra.filter(|_| other.base.is_positive() && part.base >= other.base) else {
            return Ok(None);
        };
        let growth = self.arithmetic.divide(&part.base, &other.base)?;
        let mut ratio = self.arithmetic.power(&growth, &number::whole(self.from))?;
        for atom in extra.atoms() {
            let least = match (atom, self.facts(atom)) {
                (Atom::Factorial { slope }, _) => {
                    self.arithmetic.factorial(&number::whole(slope * self.from))?
                }
                (_, Facts { is_whole: true, sign: Sign::Positive, .. }) => Number::one(),
                _ => return Ok(None),
            };
            ratio = self.arithmetic.multiply(&ratio, &least)?;
        }
        Ok(Some(ratio))
    }

    pub(super) fn facts(&self, atom: &Atom) -> Facts {
        match atom {
            Atom::Factorial { .. } => Facts { has_value: true, is_whole: true, sign: Sign::Positive },
            Atom::Witness(_) => Facts { has_value: true, is_whole: true, sign: Sign::Unknown },
            Atom::Own(_) => self.own,
            Atom::Term(sequence, _) => sequence.facts,
        }
    }

    fn product_sign(&self, product: &Product) -> Sign {
        let of_power = |power: &[Atom]| match self.facts(&power[0]).sign {
            Sign::Unknown if power.len().is_multiple_of(2) => Sign::NotNegative,
            sign => sign,
        };
        product.atoms().chunk_by(|one, next| one == next).map(of_power).min().unwrap_or(Sign::Positive)
    }

    fn plain_sign(&self, polynomial: &Sum) -> Decision<Sign> {
        if polynomial.terms().next_back().is_some_and(|(leading, ..)| leading.is_negative()) {
            return Ok(Sign::Unknown);
        }
        Ok(match self.signs_taken(polynomial)? {
            SignsTaken { negative: true, .. } => Sign::Unknown,
            SignsTaken { zero: true, .. } => Sign::NotNegative,
            _ => Sign::Positive,
        })
    }

    /// Steps along a polynomial's table of differences. Once they all have the sign of its value, it keeps that sign.
    fn signs_taken(&self, polynomial: &Sum) -> Decision<SignsTaken> {
        let mut taken = SignsTaken { zero: polynomial.is_zero(), negative: false };
        let points = (self.from..).take(polynomial.order());
        let mut table =
            points.map(|n| polynomial.value_at(n, self.arithmetic)).collect::<Decision<Vec<_>>>()?;
        for row in 1..table.len() {
            for index in (row..table.len()).rev() {
                table[index] = self.arithmetic.add(&table[index], &-&table[index - 1])?;
            }
        }
        while let Some(value) = table.first() {
            taken.negative |= value.is_negative();
            taken.zero |= value.is_zero();
            if table.iter().all(|difference| difference.is_zero() || difference.signum() == value.signum()) {
                break;
            }
            for index in 1..table.len() {
                table[index - 1] = self.arithmetic.add(&table[index - 1], &table[index])?;
            }
        }
        Ok(taken)
    }
}
