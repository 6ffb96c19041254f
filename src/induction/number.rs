//! Exact arithmetic that refuses to grow past the limits.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::base::limits::{self, Limit};

pub type Number = BigRational;

/// Why a calculation has no exact answer.
#[derive(Clone, Copy, Debug)]
pub enum NoValue {
    /// Division by zero and the like.
    Undefined,
    /// There may be an answer, but this arithmetic cannot write it down.
    Inexact,
    TooBig(Limit),
}

pub fn whole(value: impl Into<BigInt>) -> Number {
    Number::from_integer(value.into())
}

pub fn bits(number: &Number) -> u64 {
    number.numer().bits().max(number.denom().bits())
}

pub fn within(limit: Limit, number: Number) -> Result<Number, NoValue> {
    if bits(&number) > limit.max as u64 { Err(NoValue::TooBig(limit)) } else { Ok(number) }
}

/// Reducing a fraction takes quadratic time, so whole numbers skip it and fractions have the lower limit.
fn combine(
    a: &Number,
    b: &Number,
    of_whole: impl Fn(&BigInt, &BigInt) -> Option<BigInt>,
    of_fractions: impl Fn(&Number, &Number) -> Number,
) -> Result<Number, NoValue> {
    let both_whole = a.is_integer() && b.is_integer();
    if let Some(result) = both_whole.then(|| of_whole(a.numer(), b.numer())).flatten() {
        return within(limits::NUMBER_BITS, whole(result));
    }
    let small = |number: &Number| within(limits::FRACTION_BITS, number.clone());
    small(&of_fractions(&small(a)?, &small(b)?))
}

pub fn add(a: &Number, b: &Number) -> Result<Number, NoValue> {
    combine(a, b, |a, b| Some(a + b), |a, b| a + b)
}

pub fn multiply(a: &Number, b: &Number) -> Result<Number, NoValue> {
    combine(a, b, |a, b| Some(a * b), |a, b| a * b)
}

pub fn divide(a: &Number, b: &Number) -> Result<Number, NoValue> {
    if b.is_zero() {
        return Err(NoValue::Undefined);
    }
    combine(a, b, |a, b| (a % b).is_zero().then(|| a / b), |a, b| a / b)
}

pub fn power(base: &Number, exponent: &Number) -> Result<Number, NoValue> {
    let base = if exponent.is_integer() { base.clone() } else { root(base, exponent.denom())? };
    let exponent = exponent.numer();
    if base.is_zero() && exponent.is_negative() {
        return Err(NoValue::Undefined);
    }
    if exponent.is_zero() {
        return Ok(Number::one());
    }
    if bits(&base) <= 1 {
        return Ok(if exponent.bit(0) { base } else { base.abs() });
    }
    let is_whole = base.is_integer() && exponent.is_positive();
    let limit = if is_whole { limits::NUMBER_BITS } else { limits::FRACTION_BITS };
    let fits = |exponent: &i32| u64::from(exponent.unsigned_abs()) * (bits(&base) - 1) <= limit.max as u64;
    let exponent = exponent.to_i32().filter(fits).ok_or(NoValue::TooBig(limit))?;
    within(limit, base.pow(exponent))
}

fn root(number: &Number, degree: &BigInt) -> Result<Number, NoValue> {
    let degree = degree.to_u8().filter(|_| !number.is_negative()).ok_or(NoValue::Inexact)?;
    let exact =
        |part: &BigInt| Some(part.nth_root(degree.into())).filter(|root| root.pow(degree.into()) == *part);
    let (numerator, denominator) =
        exact(number.numer()).zip(exact(number.denom())).ok_or(NoValue::Inexact)?;
    Ok(Number::new_raw(numerator, denominator))
}

pub fn factorial(number: &Number) -> Result<Number, NoValue> {
    if !number.is_integer() || number.is_negative() {
        return Err(NoValue::Undefined);
    }
    let last = number.to_u32().ok_or(NoValue::TooBig(limits::NUMBER_BITS))?;
    (1..=last).try_fold(Number::one(), |product, factor| multiply(&product, &whole(factor)))
}
