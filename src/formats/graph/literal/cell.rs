//! Finds the graph among the other code of a notebook cell.

use nom::Offset;

use super::value::{is_collection, items_of};
use crate::base::text::excerpt;
use crate::base::{Error, Result};
use crate::formats::graph::source::Source;
use crate::syntax::python::{self, Literal};

const OPENERS: [char; 3] = ['[', '{', '('];
const SAMPLE_LINES: usize = 100;

pub fn is_literal(source: Source) -> bool {
    bare_value(source).is_some()
        || source.lines().take(SAMPLE_LINES).any(|(_, line)| assigned(line).is_some())
}

/// The graph's literal and its offset.
pub fn graph_in(source: Source, notes: &mut Vec<String>) -> Result<(usize, Literal)> {
    let text = source.text;
    if let Some(offset) = bare_value(source) {
        return Ok((offset, python::parse(&text[offset..]).map_err(|error| located(source, offset, error))?));
    }
    let mut graph: Option<(&str, usize, Literal)> = None;
    let (mut first_fault, mut other_code, mut read_up_to) = (None, None, 0);
    for (start, line) in source.lines() {
        source.cancel.check()?;
        if start < read_up_to {
            continue;
        }
        let Some((name, value)) = assigned(line) else {
            other_code.get_or_insert(start);
            continue;
        };
        let offset = text.offset(value);
        match statement(&text[offset..]) {
            Ok((literal, length)) if could_be_graph(&literal) => {
                if let Some((first, ..)) = graph {
                    let message =
                        format!("Both `{}` and `{}` could be the graph.", excerpt(first), excerpt(name));
                    return Err(source.fault(offset, message).hint("Keep only one of them."));
                }
                (graph, read_up_to) = (Some((name, offset, literal)), offset + length);
                continue;
            }
            Ok((_, length)) => read_up_to = offset + length,
            // `queue = [start]` is no literal, but a fault past the first line is most likely in a graph.
            Err(error) => {
                let at = error.span.as_ref().map_or(0, |span| span.start);
                if graph.is_none() && at > value.len() {
                    return Err(located(source, offset, error));
                }
                read_up_to = offset + at;
                first_fault.get_or_insert((offset, error));
            }
        }
        other_code.get_or_insert(start);
    }
    let Some((name, offset, literal)) = graph else {
        return Err(match first_fault {
            Some((offset, error)) => located(source, offset, error),
            None => source
                .fault(other_code.unwrap_or(0), "This holds no dict of neighbours and no list of lists."),
        });
    };
    if let Some(start) = other_code {
        let (name, line) = (excerpt(name), source.line_at(start));
        notes.push(format!(
            "Only the value of `{name}` was read. Other code, as on line {line}, was not run."
        ));
    }
    Ok((offset, literal))
}

fn bare_value(source: Source) -> Option<usize> {
    source.lines().next().filter(|(_, line)| line.trim_start().starts_with(OPENERS)).map(|(offset, _)| offset)
}

/// The name and the value in `name = [...`.
fn assigned(line: &str) -> Option<(&str, &str)> {
    python::assignment(line.trim_start()).filter(|(_, value)| value.starts_with(OPENERS))
}

/// A literal that ends its statement, and its length. In `[...] + more`, it would be only part of the graph.
fn statement(text: &str) -> Result<(Literal, usize)> {
    let (literal, rest) = python::parse_start(text)?;
    let length = text.len() - rest.len();
    let rest_of_line = rest.lines().next().unwrap_or_default();
    if !python::skip_blank(rest_of_line).is_empty() && !rest_of_line.trim_start().starts_with(';') {
        python::parse(&text[..length + rest_of_line.len()])?;
    }
    Ok((literal, length))
}

fn could_be_graph(literal: &Literal) -> bool {
    match literal {
        Literal::Dict(entries) => entries.iter().any(|(_, value)| is_collection(value)),
        _ => items_of(literal).is_some_and(|items| items.iter().any(is_collection)),
    }
}

fn located(source: Source, offset: usize, error: Error) -> Error {
    source.locate(offset + error.span.as_ref().map_or(0, |span| span.start), error)
}
