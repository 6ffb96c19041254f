//! Counts such as `1,023` and `2^63-1`, and formulas such as `T(n) = 2**n - 1`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while_m_n};
use nom::character::complete::{alpha1, char, digit1, one_of};
use nom::combinator::{not, opt, peek, recognize, rest, value, verify};
use nom::multi::many0_count;
use nom::sequence::{preceded, terminated};
use num_bigint::{BigInt, BigUint};

use super::failure::{Parsed, fail, parse_all, required, spaces};
use super::vocabulary::{FormulaWord, Vocabulary};
use crate::base::{Error, Kind, Result, limits};
use crate::induction::expression::{Expression, Operator};
use crate::induction::number::{self, Arithmetic, NoValue, Number};

pub fn count(text: &str) -> Result<BigUint> {
    let whole = exact(text)?.filter(|value| value.is_integer()).and_then(|value| value.numer().to_biguint());
    whole.ok_or_else(|| Kind::Syntax.error("This must be a whole number, 0 or more.").at(0..text.len()))
}

/// Any exact number, negative or fractional too.
pub fn number(text: &str) -> Result<Number> {
    // Grading a class reads hundreds of thousands of these.
    if let Ok(plain) = text.parse::<u32>() {
        return Ok(number::whole(plain));
    }
    exact(text)?.ok_or_else(|| Kind::Syntax.error("That cannot be worked out exactly.").at(0..text.len()))
}

/// `None` for a value such as the square root of 2.
fn exact(text: &str) -> Result<Option<Number>> {
    match parse(text, Grammar::of(Letters::None))?.value_at(0, &Arithmetic::default()) {
        Ok(value) => Ok(Some(value)),
        Err(NoValue::Inexact) => Ok(None),
        Err(NoValue::Undefined) => {
            Err(Kind::Syntax.error("That has no value: check for a division by zero.").at(0..text.len()))
        }
        Err(NoValue::TooBig(limit)) => Err(limit.exceeded().at(0..text.len())),
    }
}

/// A count as stored files have it: digits only, so that reading it takes no arithmetic.
pub fn digits(text: &str) -> Result<BigUint> {
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Kind::Syntax.error("A number has something other than digits in it."));
    }
    count(text)
}

/// A number as stored files have it: digits, perhaps with a sign and one stroke.
pub fn fraction(text: &str) -> Result<Number> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    if !unsigned.splitn(2, '/').all(|part| part.bytes().all(|byte| byte.is_ascii_digit())) {
        return Err(Kind::Syntax.error("A number has something other than digits in it."));
    }
    number(text)
}

pub fn formula(text: &str) -> Result<Expression> {
    after_name(text, |body| parse(body, Grammar::of(Letters::OnlyN)))
}

pub fn in_vocabulary(text: &str, vocabulary: &Vocabulary) -> Result<Expression> {
    parse(text, Grammar::of(Letters::Of(vocabulary)))
}

/// Reads what follows the `T(n) =` of a formula, if it has that.
pub fn after_name(text: &str, read: impl FnOnce(&str) -> Result<Expression>) -> Result<Expression> {
    let name = (
        spaces,
        alpha1,
        opt((spaces, char('('), spaces, one_of("nN"), spaces, char(')'))),
        spaces,
        char('='),
    );
    let body = opt(name).parse(text).map_or(text, |(body, _)| body);
    read(body).map_err(|error| error.shifted(text.len() - body.len()))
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
enum Letters<'v> {
    None,
    OnlyN,
    Of(&'v Vocabulary<'v>),
}

#[derive(Clone, Copy)]
struct Grammar<'v> {
    letters: Letters<'v>,
    depth: usize,
}

impl<'v> Grammar<'v> {
    fn of(letters: Letters<'v>) -> Self {
        Grammar { letters, depth: 0 }
    }

    fn unexpected(self) -> Error {
        let in_formula = Kind::Syntax.error("This cannot come here in a formula.");
        match self.letters {
            Letters::None => {
                Kind::Syntax.error("A number belongs here.").hint("Write it like `12`, `1,023` or `2^10-1`.")
            }
            Letters::OnlyN => in_formula.hint(
                "The only letter is n. Use it with numbers, brackets and + - * / ^, as in `n^2 + 3n - 1`.",
            ),
            Letters::Of(vocabulary) => in_formula.hint(vocabulary.described()),
        }
    }

    fn deeper(self, input: &str) -> Parsed<'_, Self> {
        match limits::NESTING.check(self.depth + 1) {
            Ok(depth) => Ok((input, Grammar { depth, ..self })),
            Err(error) => fail(input, error),
        }
    }

    /// Whether a factor begins here that needs no sign before it.
    fn starts_factor(self, input: &str) -> bool {
        let is_power = || input.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with('^');
        match self.letters {
            // As in `(n-1)2^n`.
            Letters::Of(vocabulary) => {
                input.starts_with(['(', '[']) || vocabulary.word(input).is_some() || is_power()
            }
            _ => input.starts_with(['n', 'N', '(']),
        }
    }

    /// The letter x is one too, unless it could be an unknown, as in `2x - 1`.
    fn times(self, input: &str) -> Parsed<'_, char> {
        let is_factor =
            |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit()) || self.starts_factor(rest);
        let is_sign = |_: &char| !self.starts_factor(input) && is_factor(input[1..].trim_start());
        alt((one_of("*×·⋅"), verify(one_of("xX"), is_sign))).parse(input)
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
        let times = |input| self.times(input);
        let written = alt((value(Operator::Multiply, times), value(Operator::Divide, one_of("/÷"))));
        let unwritten = verify(peek(rest), |rest: &str| self.starts_factor(rest));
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
        if let Ok((rest, exponent)) = raised_digit(input) {
            return Ok((rest, Expression::binary(base, Operator::Power, Expression::whole(exponent))));
        }
        let Ok((start, _)) = preceded(spaces, alt((tag("^"), tag("**")))).parse(input) else {
            return Ok((input, base));
        };
        let (rest, exponent) = self.deeper(start)?.1.signed(start)?;
        if rest.starts_with(char::is_alphabetic)
            && self.starts_factor(rest)
            && !start.trim_start().starts_with('(')
        {
            return fail(start, two_readings("`2^(2n)` or `(2^2)n`"));
        }
        Ok((rest, Expression::binary(base, Operator::Power, exponent)))
    }

    fn atom(self, input: &str) -> Parsed<'_, Expression> {
        let Letters::Of(vocabulary) = self.letters else {
            return match input.strip_prefix(['n', 'N']) {
                Some(rest)
                    if matches!(self.letters, Letters::OnlyN) && !rest.starts_with(char::is_alphabetic) =>
                {
                    Ok((rest, Expression::N))
                }
                _ if input.starts_with('(') => self.in_brackets(input),
                _ => literal(input),
            };
        };
        match vocabulary.word(input) {
            Some((rest, FormulaWord::Alone(meaning))) => Ok((rest, meaning)),
            Some((rest, FormulaWord::Sequence(sequence))) => {
                let (rest, index) = self.in_brackets(rest)?;
                Ok(match sequence {
                    Some(known) => (rest, Expression::Term(known.clone(), Box::new(index))),
                    None => (rest, Expression::Own(Box::new(index))),
                })
            }
            None if input.starts_with(['(', '[']) => {
                self.in_brackets(input).map(|(rest, inner)| (rest, Expression::Brackets(Box::new(inner))))
            }
            None => literal(input),
        }
    }

    /// `input` begins with the opening one.
    fn in_brackets(self, input: &str) -> Parsed<'_, Expression> {
        let closing = if input.starts_with('[') { ']' } else { ')' };
        let (rest, inner) = self.deeper(input)?.1.sum(&input[1..])?;
        if rest.trim_start().starts_with(char::is_alphabetic) && matches!(self.letters, Letters::Of(_)) {
            return fail(rest, self.unexpected());
        }
        let (rest, _) =
            required(preceded(spaces, char(closing)), "A closing bracket is missing here.")(rest)?;
        Ok((rest, inner))
    }
}

fn two_readings(choices: &str) -> Error {
    Kind::Syntax
        .error("This can be read in two ways.")
        .hint(format!("Add brackets to say which, as in {choices}."))
}

/// As a phone's keyboard offers them.
fn raised_digit(input: &str) -> Parsed<'_, i64> {
    alt((value(2, char('²')), value(3, char('³')), value(4, char('⁴')))).parse(input)
}

fn minus(input: &str) -> Parsed<'_, char> {
    one_of("-−–").parse(input)
}

fn literal(input: &str) -> Parsed<'_, Expression> {
    let group = terminated((char(','), take_while_m_n(3, 3, |c: char| c.is_ascii_digit())), not(digit1));
    let whole = alt((recognize((digit1, many0_count(group))), value("", peek((char('.'), digit1)))));
    let (rest, (whole, fraction)) = (whole, opt(preceded(char('.'), digit1))).parse(input)?;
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
