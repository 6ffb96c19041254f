//! `expect`: a script's check on the last result.

use super::state::Session;
use super::table::Turn;
use crate::base::text::{excerpt, listed};
use crate::base::{Kind, Result};
use crate::render::{BlockWriter, Report, Summary, Value, View};
use crate::syntax::python::{self, Numeral, PyValue};
use crate::syntax::{Args, expression, names, position};

pub struct Met {
    key: String,
    value: Value,
}

impl Report for Met {
    fn summary(&self) -> Summary {
        Summary::of("key", self.key.as_str()).with("value", self.value.clone())
    }
}

pub fn expect(turn: &mut Turn, args: &mut Args) -> Result<Met> {
    let Session { shell, task, lesson, .. } = &*turn.session;
    // A result holds more than its reply shows, such as the moves that are left, which may be the task's answer.
    // With no lesson open, it is a model solution that is being checked.
    let is_secret = lesson.is_some() && task.as_ref().is_some_and(|open| !open.is_unguarded);
    let key = args.take_while(|c| !c.is_whitespace() && c != '=');
    if key.text.is_empty() || !(args.symbol("==") || args.symbol("=")) || args.is_empty() {
        return Err(args.missing("a key, `=` and a value").hint("For example: `expect moves_made = 7`."));
    }
    let last = shell.last.as_ref().ok_or_else(|| {
        Kind::State
            .error("There is no result to check yet.")
            .hint("Put `expect` after the command that it checks.")
    })?;
    let summary = Summary::ok().and(last.summary());
    let actual = find(&summary, key.text).ok_or_else(|| {
        Kind::Expectation
            .error(format!("The last result has no key \"{}\".", excerpt(key.text)))
            .hint(format!("It has {}.", listed(summary.keys(), "and")))
            .at(key.span)
    })?;
    let (written, span) = (args.rest(), args.span());
    let expected = args.take_rest();
    let is_met = match actual {
        Value::Null => !expected.quoted && is_null(expected.text),
        Value::List(_) if expected.quoted => matches(actual, written) || matches(actual, expected.text),
        _ => matches(actual, expected.text),
    };
    if !is_met {
        let found = if is_secret { "something else".into() } else { actual.to_json() };
        let message = format!("Expected {} = {}, but it is {}.", key.text, excerpt(written), excerpt(&found));
        return Err(Kind::Expectation.error(message).at(span));
    }
    Ok(Met { key: key.text.to_string(), value: actual.clone() })
}

/// A key, or a way into its value such as `stack.0.kind`.
fn find<'a>(summary: &'a Summary, key: &str) -> Option<&'a Value> {
    let mut steps = key.split('.');
    let first = summary.get(steps.next()?)?;
    steps.try_fold(first, |value, step| match value {
        Value::Object(inner) => inner.get(step),
        Value::List(items) => items.get(step.parse::<usize>().ok()?),
        _ => None,
    })
}

/// The text is read as whatever the actual value is: a count, a position, a list of names and so on.
fn matches(actual: &Value, text: &str) -> bool {
    match actual {
        Value::Null => false,
        Value::Bool(value) => text.eq_ignore_ascii_case(&value.to_string()),
        Value::Number(number) => expression::number(text).is_ok_and(|read| read == number.clone().into()),
        Value::Points(points) => points.to_string() == text,
        Value::Text(actual) => {
            actual == text
                || position::parse(text)
                    .is_some_and(|read| read.is_ok_and(|read| read.to_string() == *actual))
        }
        Value::List(items) if items.is_empty() && text == "-" => true,
        Value::List(items) => matches_written(actual, text) || matches_names(items, text),
        Value::Object(_) => matches_written(actual, text),
    }
}

/// As Python, or as loosely as an answer may be.
fn matches_written(actual: &Value, text: &str) -> bool {
    [python::parse, python::parse_typed]
        .iter()
        .any(|parse| parse(text).is_ok_and(|read| matches_literal(actual, &read)))
}

fn matches_names(items: &[Value], text: &str) -> bool {
    names::parse(text).is_ok_and(|names| all_match(items, &names, |item, name| matches(item, name)))
}

fn is_null(word: &str) -> bool {
    ["null", "none"].iter().any(|null| word.eq_ignore_ascii_case(null))
}

fn matches_literal(actual: &Value, literal: &PyValue) -> bool {
    match (actual, literal) {
        (Value::Null, PyValue::None) => true,
        (Value::Bool(actual), PyValue::Bool(expected)) => actual == expected,
        (Value::Number(_) | Value::Text(_), PyValue::Number(Numeral(text)))
        | (Value::Text(_), PyValue::Text(text)) => matches(actual, text),
        (Value::Null, PyValue::Bare(word)) => is_null(word),
        (Value::Bool(_) | Value::Number(_) | Value::Text(_), PyValue::Bare(words)) => matches(actual, words),
        (Value::List(items), _) => match literal.as_slice() {
            Some([PyValue::Bare(words)]) if items.len() > 1 => matches_names(items, words),
            Some(expected) => all_match(items, expected, matches_literal),
            None => matches!(literal, PyValue::Bare(words) if matches_names(items, words)),
        },
        (Value::Object(summary), PyValue::Dict(entries)) => {
            let has = |(key, expected): &(PyValue, PyValue)| match key {
                PyValue::Text(key) | PyValue::Bare(key) => {
                    summary.get(key).is_some_and(|value| matches_literal(value, expected))
                }
                _ => false,
            };
            entries.len() == summary.keys().count() && entries.iter().all(has)
        }
        _ => false,
    }
}

fn all_match<T>(items: &[Value], expected: &[T], matches: impl Fn(&Value, &T) -> bool) -> bool {
    items.len() == expected.len()
        && items.iter().zip(expected).all(|(item, expected)| matches(item, expected))
}

impl View for Met {
    fn show(&self, _: &mut BlockWriter) {}
}
