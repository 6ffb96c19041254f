//! Counts such as `1,023` and `2^63-1`, and formulas such as `T(n) = 2**n - 1`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while_m_n};
use nom::character::complete::{alpha1, char, digit1, one_of};
use nom::combinator::{not, opt, peek, recognize, value};
use nom::multi::many0_count;
use nom::sequence::{preceded, terminated};
use num_bigint::{BigInt, BigUint};

use super::failure::{Parsed, fail, parse_all, required, spaces};
use crate::base::{Error, Kind, Result, limits};
use crate::induction::expression::{Expression, Operator};
use crate::induction::number::{self, Arithmetic, NoValue};

pub fn count(text: &str) -> Result<BigUint> {
    let refuse = |message: String| Kind::Syntax.error(message).at(0..text.len());
    let value = match parse(text, Grammar { has_n: false, depth: 0 })?.value_at(0, &Arithmetic::default()) {
        Ok(value) => Some(value),
        Err(NoValue::Inexact) => None,
        Err(NoValue::Undefined) => {
            return Err(refuse("That has no value: check for a division by zero.".into()));
        }
        Err(NoValue::TooBig(limit)) => return Err(limit.exceeded().at(0..text.len())),
    };
    let whole = value.filter(|value| value.is_integer()).and_then(|value| value.numer().to_biguint());
    whole.ok_or_else(|| refuse("This must be a whole number, 0 or more.".into()))
}

/// A count as stored files have it: digits only, so that reading it takes no arithmetic.
pub fn digits(text: &str) -> Result<BigUint> {
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Kind::Syntax.error("A number has something other than digits in it."));
    }
    count(text)
}

pub fn formula(text: &str) -> Result<Expression> {
    let name = (
        spaces,
        alpha1,
        opt((spaces, char('('), spaces, one_of("nN"), spaces, char(')'))),
        spaces,
        char('='),
    );
    let body = opt(name).parse(text).map_or(text, |(body, _)| body);
    parse(body, Grammar { has_n: true, depth: 0 }).map_err(|error| error.shifted(text.len() - body.len()))
}

fn parse(text: &str, grammar: Grammar) -> Result<Expression> {
    // The tree is no deeper than this count, which keeps every walk over it off the end of the stack.
    let operations =
        text.chars().filter(|&c| !c.is_ascii_digit() && !c.is_whitespace() && !",.)".contains(c));
    if operations.count() > limits::OPERATORS.max {
        let is_nesting = text.contains(&"(".repeat(limits::NESTING.max));
        return Err(if is_nesting { limits::NESTING } else { limits::OPERATORS }
            .exceeded()
            .at(0..text.len()));
    }
    parse_all(text, |input| grammar.sum(input), || grammar.unexpected())
}

#[derive(Clone, Copy)]
struct Grammar {
    has_n: bool,
    depth: usize,
}

impl Grammar {
    fn unexpected(self) -> Error {
        if self.has_n {
            Kind::Syntax.error("This cannot come here in a formula.").hint(
                "The only letter is n. Use it with numbers, brackets and + - * / ^, as in `n^2 + 3n - 1`.",
            )
        } else {
            Kind::Syntax.error("A number belongs here.").hint("Write it like `12`, `1,023` or `2^10-1`.")
        }
    }

    fn deeper(self, input: &str) -> Parsed<'_, Grammar> {
        match limits::NESTING.check(self.depth + 1) {
            Ok(depth) => Ok((input, Grammar { depth, ..self })),
            Err(error) => fail(input, error),
        }
    }

    fn sum(self, input: &str) -> Parsed<'_, Expression> {
        let (mut input, mut sum) = self.product(input)?;
        let mut sign =
            preceded(spaces, alt((value(Operator::Add, char('+')), value(Operator::Subtract, minus))));
        while let Ok((rest, operator)) = sign.parse(input) {
            let (rest, term) = self.product(rest)?;
            (input, sum) = (rest, Expression::binary(sum, operator, term));
        }
        Ok((input, sum))
    }

    fn product(self, input: &str) -> Parsed<'_, Expression> {
        let (mut input, mut product) = self.signed(input)?;
        let written = alt((value(Operator::Multiply, one_of("*×·")), value(Operator::Divide, one_of("/÷"))));
        let unwritten = peek(one_of("nN("));
        let mut sign = preceded(spaces, alt((written.map(Some), unwritten.map(|_| None))));
        let mut latest = None;
        while let Ok((rest, operator)) = sign.parse(input) {
            if operator.is_none() && latest == Some(Operator::Divide) {
                return fail(input, two_readings("`1/(2n)` or `(1/2)n`"));
            }
            let (rest, factor) = self.signed(rest)?;
            product = Expression::binary(product, operator.unwrap_or(Operator::Multiply), factor);
            (input, latest) = (rest, operator);
        }
        Ok((input, product))
    }

    fn signed(self, input: &str) -> Parsed<'_, Expression> {
        let Ok((rest, _)) = preceded(spaces, minus).parse(input) else {
            return self.power(input);
        };
        let (rest, inner) = self.deeper(rest)?.1.signed(rest)?;
        Ok((rest, Expression::Negate(Box::new(inner))))
    }

    fn power(self, input: &str) -> Parsed<'_, Expression> {
        let (input, atom) = self.atom(input.trim_start())?;
        let (input, factorial) = opt(char('!')).parse(input)?;
        let base = if factorial.is_some() { Expression::Factorial(Box::new(atom)) } else { atom };
        let Ok((start, _)) = preceded(spaces, alt((tag("^"), tag("**")))).parse(input) else {
            return Ok((input, base));
        };
        let (rest, exponent) = self.deeper(start)?.1.signed(start)?;
        if rest.starts_with(['n', 'N']) && !start.trim_start().starts_with('(') {
            return fail(start, two_readings("`2^(2n)` or `(2^2)n`"));
        }
        Ok((rest, Expression::binary(base, Operator::Power, exponent)))
    }

    fn atom(self, input: &str) -> Parsed<'_, Expression> {
        if let Some(inside) = input.strip_prefix('(') {
            let (rest, inner) = self.deeper(input)?.1.sum(inside)?;
            let (rest, _) =
                required(preceded(spaces, char(')')), "A closing bracket is missing here.")(rest)?;
            return Ok((rest, inner));
        }
        match input.strip_prefix(['n', 'N']) {
            Some(rest) if self.has_n && !rest.starts_with(char::is_alphabetic) => Ok((rest, Expression::N)),
            _ => literal(input),
        }
    }
}

fn two_readings(choices: &str) -> Error {
    Kind::Syntax
        .error("This can be read in two ways.")
        .hint(format!("Add brackets to say which, as in {choices}."))
}

fn minus(input: &str) -> Parsed<'_, char> {
    one_of("-−–").parse(input)
}

fn literal(input: &str) -> Parsed<'_, Expression> {
    let group = terminated((char(','), take_while_m_n(3, 3, |c: char| c.is_ascii_digit())), not(digit1));
    let (rest, (whole, fraction)) =
        (recognize((digit1, many0_count(group))), opt(preceded(char('.'), digit1))).parse(input)?;
    let fraction = fraction.unwrap_or_default();
    let digits = whole.replace(',', "") + fraction;
    // Three bits a digit is too few, so this refuses only numbers that are surely too long to read.
    let digits =
        (digits.len() * 3 <= limits::NUMBER_BITS.max).then(|| digits.parse::<BigInt>().ok()).flatten();
    let scale = number::whole(num_traits::pow(BigInt::from(10), fraction.len().min(limits::NUMBER_BITS.max)));
    match digits.map(|digits| Arithmetic::default().divide(&number::whole(digits), &scale)) {
        Some(Ok(value)) => Ok((rest, Expression::Number(value))),
        Some(Err(NoValue::TooBig(limit))) => fail(input, limit.exceeded()),
        _ => fail(input, limits::NUMBER_BITS.exceeded()),
    }
}

#[cfg(test)]
mod tests;
