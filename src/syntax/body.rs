//! The body that `try` takes: `helper(m-1, a, c), move(a, b), ...`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while};
use nom::character::complete::{alphanumeric1, char, i32 as integer, one_of};
use nom::combinator::{opt, value};
use nom::multi::many1;
use nom::sequence::{preceded, terminated};

use super::failure::{GrammarFailure, Parsed, parse_all, required, spaces};
use crate::base::{Kind, Result, limits};
use crate::hanoi::Peg;
use crate::induction::recursion::{BodyStep, PegName, Size};

pub fn parse(text: &str) -> Result<Vec<BodyStep>> {
    limits::NESTING.check(deepest_brackets(text))?;
    let gap = take_while(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let steps = parse_all(text, many1(terminated(step, gap)), || {
        Kind::Syntax
            .error("Each step of the body is `helper(SIZE, FROM, TO)` or `move(FROM, TO)`.")
            .hint("Join the steps with commas. `help try` has an example.")
    })?;
    limits::BODY_STEPS.check(steps.len())?;
    Ok(steps)
}

/// Whether text after a `;` is more steps of a body. `move(0, 1)` is not: it is a command in its own right.
pub fn is_more_steps(text: &str) -> bool {
    let is_command = |step| matches!(step, BodyStep::Move(PegName::Fixed(_), PegName::Fixed(_)));
    step(text).is_ok_and(|(_, first)| !is_command(first))
}

/// Whether a line with no command word is meant as a body, even if it has a fault further on.
pub fn is_meant(text: &str) -> bool {
    is_more_steps(text) || (token("helper").or(token("tower")), token("(")).parse(text).is_ok()
}

/// One spelling for each body.
pub fn written(steps: &[BodyStep]) -> String {
    let peg = |name: &PegName| match name {
        PegName::A => "a".to_string(),
        PegName::B => "b".to_string(),
        PegName::C => "c".to_string(),
        PegName::Fixed(peg) => peg.to_string(),
    };
    let step = |step: &BodyStep| match step {
        BodyStep::Move(from, to) => format!("move({}, {})", peg(from), peg(to)),
        BodyStep::Helper(Size::Fixed(size), from, to) => {
            format!("helper({size}, {}, {})", peg(from), peg(to))
        }
        BodyStep::Helper(Size::Relative(0), from, to) => format!("helper(m, {}, {})", peg(from), peg(to)),
        BodyStep::Helper(Size::Relative(change), from, to) => {
            format!("helper(m{change:+}, {}, {})", peg(from), peg(to))
        }
    };
    steps.iter().map(step).collect::<Vec<_>>().join(", ")
}

fn deepest_brackets(text: &str) -> usize {
    let depths = text.chars().scan(0usize, |depth, c| {
        *depth = (*depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

fn token<'a>(text: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = GrammarFailure<'a>> {
    preceded(spaces, tag_no_case(text))
}

fn step(input: &str) -> Parsed<'_, BodyStep> {
    // The lecture passes the game along, as in `helper(hanoi, m, a, b)` and `hanoi.move(a, b)`.
    let helper = (token("helper").or(token("tower")), open, opt((token("hanoi"), comma)), size, comma, pegs);
    let moving = (opt(token("hanoi.")), token("move"), open, pegs);
    alt((
        helper.map(|(_, _, _, size, _, (from, to))| BodyStep::Helper(size, from, to)),
        moving.map(|(_, _, _, (from, to))| BodyStep::Move(from, to)),
    ))
    .parse(input)
}

fn open(input: &str) -> Parsed<'_, &str> {
    required(token("("), "An opening bracket belongs here.")(input)
}

fn comma(input: &str) -> Parsed<'_, &str> {
    required(token(","), "A comma belongs here: `helper` takes a size and two pegs, and `move` two pegs.")(
        input,
    )
}

fn pegs(input: &str) -> Parsed<'_, (PegName, PegName)> {
    let close = required(token(")"), "A closing bracket belongs here.");
    (peg, comma, peg, close).map(|(from, _, to, _)| (from, to)).parse(input)
}

fn size(input: &str) -> Parsed<'_, Size> {
    let sign = preceded(spaces, alt((value(1, char('+')), value(-1, one_of("-−–")))));
    let change = (sign, spaces, integer).map(|(sign, (), amount)| amount.saturating_mul(sign));
    let relative = preceded(token("m"), opt(change)).map(|change| Size::Relative(change.unwrap_or(0)));
    let fixed = preceded(spaces, integer).map(Size::Fixed);
    required(alt((relative, fixed)), "The number of disks belongs here, written with m.")(input)
}

fn peg(input: &str) -> Parsed<'_, PegName> {
    let spare = (token("3"), token("-"), token("a"), token("-"), token("b")).map(|_| PegName::C);
    let named = preceded(spaces, alphanumeric1).map_opt(|name: &str| match name {
        "a" | "A" => Some(PegName::A),
        "b" | "B" => Some(PegName::B),
        "c" | "C" => Some(PegName::C),
        _ => name.parse().ok().and_then(Peg::new).map(PegName::Fixed),
    });
    required(alt((spare, named)), "A peg belongs here: a (the start), b (the end) or c (the spare).")(input)
}
