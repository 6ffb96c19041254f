//! Claims such as `2^n > n^2 for n >= 5`, and the answers that make up a proof.

use nom::Offset;

use super::expression::{self, in_vocabulary};
use super::vocabulary::Vocabulary;
use crate::base::limits;
use crate::base::{Error, Kind, Result};
use crate::induction::claim::{Claim, Relation, Statement};
use crate::induction::expression::Expression;
use crate::induction::number::Number;
use crate::induction::proof::Chain;

/// A longer spelling comes before any that it begins with.
const RELATIONS: [(&str, Relation); 12] = [
    ("<=", Relation::AtMost),
    ("=<", Relation::AtMost),
    ("≤", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("=>", Relation::AtLeast),
    ("≥", Relation::AtLeast),
    ("==", Relation::Equal),
    ("=", Relation::Equal),
    ("<", Relation::Less),
    (">", Relation::Greater),
    ("|", Relation::Divides),
    ("divides", Relation::Divides),
];
const DIVIDED_BY: [&str; 2] = [" is divisible by ", " is a multiple of "];

/// Reads a slice of `whole`, so that an error points into `whole`.
pub(super) fn part<'a, T>(whole: &str, slice: &'a str, read: impl FnOnce(&'a str) -> Result<T>) -> Result<T> {
    read(slice).map_err(|error| error.at(0..slice.len()).shifted(whole.offset(slice)))
}

/// What comes before and after the first of these words to be found, in any case.
pub(super) fn split_at<'a>(text: &'a str, words: &[&str]) -> Option<(&'a str, &'a str)> {
    let lower = text.to_ascii_lowercase();
    words.iter().find_map(|word| lower.find(word).map(|at| (&text[..at], &text[at + word.len()..])))
}

/// What comes before the first relation, and then each relation with what follows it.
fn split_at_relations(text: &str) -> (&str, Vec<(Relation, &str)>) {
    let (mut pieces, mut relations, mut start) = (Vec::new(), Vec::new(), 0);
    for (at, _) in text.char_indices() {
        let is_here = |(spelling, _): &&(&str, Relation)| {
            text.get(at..at + spelling.len()).is_some_and(|own| own.eq_ignore_ascii_case(spelling))
        };
        if let Some((spelling, relation)) = RELATIONS.iter().find(is_here).filter(|_| at >= start) {
            pieces.push(&text[start..at]);
            relations.push(*relation);
            start = at + spelling.len();
        }
    }
    pieces.push(&text[start..]);
    (pieces[0], relations.into_iter().zip(pieces[1..].iter().copied()).collect())
}

/// Students move between n and k, so either will do, if one answer keeps to one.
fn in_either_letter<T>(vocabulary: &Vocabulary, read: impl Fn(&Vocabulary) -> Result<T>) -> Result<T> {
    let other = Vocabulary { variable: if vocabulary.variable == 'n' { 'k' } else { 'n' }, ..*vocabulary };
    read(vocabulary).or_else(|error| read(&other).map_err(|_| error))
}

fn side(whole: &str, slice: &str, vocabulary: &Vocabulary) -> Result<Expression> {
    if slice.trim().is_empty() {
        return Err(Kind::Syntax
            .error("A formula is missing here.")
            .at(whole.offset(slice)..whole.offset(slice)));
    }
    part(whole, slice, |slice| in_vocabulary(slice, vocabulary))
}

fn unnamed_sum() -> Error {
    Kind::Syntax
        .error("A sum needs a name before it can be used.")
        .hint("For example: `define S(n) = sum of k^2 for k = 1 to n`, and then write `S(n)`.")
}

pub fn statement(text: &str, vocabulary: &Vocabulary) -> Result<Statement> {
    if split_at(text, &["...", "…", "sum of "]).is_some() {
        return Err(unnamed_sum());
    }
    if let Some((multiple, "")) = split_at(text.trim_end(), &[" is even"]) {
        let right = in_either_letter(vocabulary, |vocabulary| side(text, multiple, vocabulary))?;
        return Ok(Statement { left: Expression::whole(2), relation: Relation::Divides, right });
    }
    let (left, relation, right) = match (split_at(text, &DIVIDED_BY), split_at_relations(text)) {
        (Some((multiple, divisor)), _) => (divisor, Relation::Divides, multiple),
        (None, (left, links)) if links.len() == 1 => (left, links[0].0, links[0].1),
        _ => {
            return Err(Kind::Syntax
                .error("This needs two sides, with one of = < <= > >= or `divides` between them.")
                .hint("For example: `2^n > n`, or `6 divides n^3 - n`."));
        }
    };
    in_either_letter(vocabulary, |vocabulary| {
        let left = match relation {
            Relation::Divides => part(text, left, divisor)?,
            _ => side(text, left, vocabulary)?,
        };
        Ok(Statement { left, relation, right: side(text, right, vocabulary)? })
    })
}

fn divisor(text: &str) -> Result<Expression> {
    let divisor = expression::count(text).ok().filter(|divisor| divisor.bits() > 0);
    let divisor =
        divisor.ok_or_else(|| Kind::Syntax.error("What divides must be a fixed whole number, 1 or more."))?;
    Ok(Expression::Number(Number::from_integer(divisor.into())))
}

pub fn claim(text: &str, vocabulary: &Vocabulary) -> Result<Claim> {
    let text = text.trim_end_matches('.');
    if split_at(text, &["sum of "]).is_some() {
        return Err(unnamed_sum());
    }
    let openings = [" for all ", " for every ", " for ", " whenever ", " when ", " where ", " if ", ", "];
    let (body, range) = split_at(text, &openings)
        .map_or((text, None), |(body, range)| (body.trim_end_matches(','), Some(range)));
    let statement = statement(body, vocabulary)?;
    let from = range.map(|range| part(text, range, least_value)).transpose()?.flatten();
    Ok(Claim { from: from.unwrap_or_else(|| statement.natural_start()), statement })
}

/// `None` for "n" alone, as in "for all n".
fn least_value(text: &str) -> Result<Option<i64>> {
    let (letter, links) = split_at_relations(text);
    let is_variable = ["n", "k"].iter().any(|own| letter.trim().eq_ignore_ascii_case(own));
    match links[..] {
        [] if is_variable => Ok(None),
        [(relation @ (Relation::AtLeast | Relation::Greater), least)] if is_variable => {
            let least = limits::INDEX.check(part(text, least, expression::count)?)?;
            Ok(Some(least as i64 + i64::from(relation.is_strict())))
        }
        _ => Err(Kind::Syntax.error("Say where the claim starts like this: `for n >= 5`.")),
    }
}

/// The checker finds the reason for itself.
pub fn without_reason(text: &str) -> &str {
    let reasons = [" by ", " (by ", " since ", " (since ", " because ", " (because ", " using "];
    let is_claim = split_at(text, &DIVIDED_BY).is_some();
    let shortest = reasons
        .iter()
        .filter_map(|reason| split_at(text, &[reason]))
        .map(|(line, _)| line)
        .min_by_key(|line| line.len());
    shortest.filter(|_| !is_claim).map_or(text, |line| line.trim_end().trim_end_matches(','))
}

/// A line with no relation at all is taken to begin with `=`.
pub fn chain(text: &str, vocabulary: &Vocabulary) -> Result<Chain> {
    let (first, mut links) = split_at_relations(text);
    let first = match links.is_empty() {
        true => {
            links.push((Relation::Equal, first));
            None
        }
        false => Some(first).filter(|first| !first.trim().is_empty()),
    };
    limits::PROOF_LINES.check(links.len())?;
    in_either_letter(vocabulary, |vocabulary| {
        let link = |&(relation, slice): &(Relation, &str)| Ok((relation, side(text, slice, vocabulary)?));
        Ok(Chain {
            first: first
                .filter(|_| links[0].0 != Relation::Divides)
                .map(|first| side(text, first, vocabulary))
                .transpose()?,
            links: links.iter().map(link).collect::<Result<_>>()?,
        })
    })
}

/// Each way of reading one number or two. There can be several, as a comma may mark thousands: `720,128`.
pub fn sides(text: &str) -> Result<Vec<Vec<Number>>> {
    const MOST_COMMAS: usize = 20;
    let (first, links) = split_at_relations(text);
    let mut pairs: Vec<(&str, &str)> =
        text.match_indices(',').take(MOST_COMMAS).map(|(at, _)| (&text[..at], &text[at + 1..])).collect();
    pairs.extend(split_at(text, &[" and "]));
    if let [(_, second)] = links[..] {
        pairs.push((first, second));
    }
    let both = |(left, right)| {
        Some(vec![expression::number(str::trim(left)).ok()?, expression::number(str::trim(right)).ok()?])
    };
    let mut readings: Vec<_> = pairs.into_iter().filter_map(both).collect();
    readings.extend(labelled_sides(text));
    match expression::number(text) {
        Ok(number) => readings.push(vec![number]),
        Err(error) if readings.is_empty() => {
            return Err(
                error.hint("Give the value of both sides, such as `1`, or of each, such as `32, 25`.")
            );
        }
        Err(_) => {}
    }
    Ok(readings)
}

/// As in `S(1) = 1 = 1^2` and `LHS = 32, RHS = 25`.
fn labelled_sides(text: &str) -> Option<Vec<Number>> {
    let is_label = |piece: &str| {
        let is_term =
            piece.strip_suffix(')').and_then(|call| call.split_once('(')).is_some_and(|(name, index)| {
                !name.is_empty()
                    && name.chars().all(char::is_alphabetic)
                    && index.trim().parse::<u32>().is_ok()
            });
        is_term || ["lhs", "rhs", "left", "right"].iter().any(|label| piece.eq_ignore_ascii_case(label))
    };
    let side = |side: &str| {
        let mut values =
            side.split('=').map(str::trim).filter(|piece| !is_label(piece)).map(expression::number);
        let first = values.next()?.ok()?;
        values.all(|other| other.is_ok_and(|other| other == first)).then_some(first)
    };
    text.splitn(2, ", ").map(side).collect()
}
