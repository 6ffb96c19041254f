//! When a proof of divisibility is finished: each part of its last line is plainly a multiple.

use super::{Effort, InductiveStep};
use crate::induction::algebra::{Algebra, Decision, Fraction, Polynomial};
use crate::induction::expression::{Expression, Operator};
use crate::induction::number::Number;

/// The parts of a last line.
#[derive(Clone)]
pub struct Multiples {
    pub by_hypothesis: Vec<Expression>,
    /// The rest, which is a multiple for every k.
    pub always: Option<Expression>,
    /// That divided by the divisor, if it has whole coefficients. If not, the reason lies in its remainders.
    pub quotient: Option<Expression>,
}

/// Each part with whether it is taken away.
fn total(parts: &[(bool, &Expression)]) -> Option<Expression> {
    let add = |total: Option<Expression>, &(is_taken, part): &(bool, &Expression)| {
        let operator = if is_taken { Operator::Subtract } else { Operator::Add };
        Some(match total {
            Some(total) => Expression::binary(total, operator, part.clone()),
            None if is_taken => Expression::Negate(Box::new(part.clone())),
            None => part.clone(),
        })
    };
    parts.iter().fold(None, add)
}

impl InductiveStep {
    pub(super) fn multiples_in(&self, line: &Expression, effort: &Effort) -> Option<Multiples> {
        effort.on(self.least_k(), |algebra| self.sort_out(algebra, line).ok().flatten())
    }

    fn sort_out(&self, algebra: &Algebra, line: &Expression) -> Decision<Option<Multiples>> {
        let divisor = self.claim.statement.left.value_at(0, algebra.arithmetic)?;
        let known: Vec<Fraction> =
            self.supposed().map(|claim| algebra.expand(&claim.right)).collect::<Decision<_>>()?;
        let (mut by_hypothesis, mut others) = (Vec::new(), Vec::new());
        let summands = line.unbracketed().summands();
        let mut left = &summands[..];
        while let Some((first, after_first)) = left.split_first() {
            // Without brackets, the hypothesis may be several parts in a row.
            let mut runs =
                (1..=left.len()).rev().filter_map(|length| Some((length, total(&left[..length])?)));
            match runs.find(|(_, run)| has_factor_among(algebra, run, &known).unwrap_or(false)) {
                Some((length, run)) => {
                    by_hypothesis.push(run);
                    left = &left[length..];
                }
                None => {
                    others.push(*first);
                    left = after_first;
                }
            }
        }
        // Each part that uses the hypothesis must be a multiple by itself, as `56m` is and `8(7m + 1)` is not.
        let mut has_argued = !by_hypothesis.is_empty();
        for (_, part) in others.iter().filter(|(_, part)| has_witness(part)) {
            if !algebra.is_multiple(&algebra.expand(part)?, &divisor)? {
                return Ok(None);
            }
            has_argued = true;
        }
        let always = total(&others);
        let rest = algebra.expand(always.as_ref().unwrap_or(&Expression::whole(0)))?;
        // Otherwise the algebra would be doing the whole proof.
        let has_factor = has_multiples_as_coefficients(&rest.top, &divisor);
        let is_plain = has_argued || has_factor;
        let quotient = rest.top.times(&Polynomial::constant(divisor.recip())?, algebra.arithmetic)?;
        let quotient = quotient.to_expression().filter(|_| has_factor);
        Ok((is_plain && algebra.is_multiple(&rest, &divisor)?).then_some(Multiples {
            by_hypothesis,
            always,
            quotient,
        }))
    }
}

fn has_witness(expression: &Expression) -> bool {
    expression.parts().iter().any(|part| matches!(part, Expression::Witness(..)))
}

fn has_multiples_as_coefficients(polynomial: &Polynomial, divisor: &Number) -> bool {
    polynomial
        .terms()
        .flat_map(|(_, sum)| sum.terms())
        .all(|(coefficient, ..)| (coefficient / divisor).is_integer())
}

/// Whether it is one of the `known` multiples, times whole numbers.
fn has_factor_among(algebra: &Algebra, part: &Expression, known: &[Fraction]) -> Decision<bool> {
    let is_known = |factor: &Expression| {
        let own = algebra.expand(factor)?;
        for multiple in known.iter().filter(|multiple| multiple.bottom == own.bottom) {
            if own.top.ratio_to(&multiple.top, algebra.arithmetic)?.is_some_and(|ratio| ratio.is_integer()) {
                return Ok(true);
            }
        }
        Ok(false)
    };
    if is_known(part)? {
        return Ok(true);
    }
    let factors = if let Expression::Negate(inner) = part { inner.factors() } else { part.factors() };
    let mut has_known = false;
    for (is_divisor, factor) in factors {
        let is_multiple = is_known(factor)?;
        if is_divisor || !(is_multiple || algebra.is_whole(&algebra.expand(factor)?)?) {
            return Ok(false);
        }
        has_known |= is_multiple;
    }
    Ok(has_known)
}
