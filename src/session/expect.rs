//! `expect`: a script's check on the last result.

use super::state::Session;
use super::table::Turn;
use crate::base::text::{excerpt, listed};
use crate::base::{Kind, Result};
use crate::render::{Page, Report, Summary, Value, View};
use crate::syntax::python::{self, Literal};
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
    let is_null = !expected.quoted && ["null", "none"].iter().any(|word| expected.is(word));
    let is_met = match actual {
        Value::Null => is_null,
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
        Value::Text(actual) => {
            actual == text
                || position::parse(text)
                    .is_some_and(|read| read.is_ok_and(|read| read.to_string() == *actual))
        }
        Value::List(items) if items.is_empty() && text == "-" => true,
        Value::List(items) => {
            python::parse(text).is_ok_and(|literal| matches_literal(actual, &literal))
                || names::parse(text)
                    .is_ok_and(|names| all_match(items, &names, |item, name| matches(item, name)))
        }
        Value::Object(_) => python::parse(text).is_ok_and(|literal| matches_literal(actual, &literal)),
    }
}

fn matches_literal(actual: &Value, literal: &Literal) -> bool {
    match (actual, literal) {
        (Value::Null, Literal::None) => true,
        (Value::Bool(actual), Literal::Bool(expected)) => actual == expected,
        (Value::Number(_) | Value::Text(_), Literal::Number(text))
        | (Value::Text(_), Literal::Text(text)) => matches(actual, text),
        (Value::List(items), Literal::List(expected) | Literal::Tuple(expected)) => {
            all_match(items, expected, matches_literal)
        }
        (Value::Object(summary), Literal::Dict(entries)) => {
            let has = |(key, expected): &(Literal, Literal)| match key {
                Literal::Text(key) => summary.get(key).is_some_and(|value| matches_literal(value, expected)),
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
    fn show(&self, _: &mut Page) {}
}
