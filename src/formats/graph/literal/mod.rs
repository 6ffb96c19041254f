//! Graphs written as a Python or JSON value: a dict of neighbours, or a list of lists or of edges.

mod dict;
mod list;
mod located;
mod node_link;
mod typed;

use std::borrow::Cow;

use nom::Offset;

pub use dict::{holds_positions, neighbor_lists};
pub use list::may_be_edges;
pub use located::LocatedValue;

use super::partial::PartialGraph;
use super::source::GraphText;
use super::{Format, GraphOptions, Loaded};
use crate::base::Result;
use crate::base::limits::{ANSWER_BYTES, LITERAL_BYTES};
use crate::syntax::python::{self, PyValue, TokenKind, Tokenizer};

const OPENERS: [char; 3] = ['[', '{', '('];

/// Reads a text that is one value and nothing else, as Python prints it.
pub fn read(source: GraphText, options: GraphOptions) -> Result<Option<Loaded>> {
    let Some((offset, _)) = source.lines().next().filter(|(_, line)| starts_value(line.trim_start())) else {
        return Ok(None);
    };
    // A literal is held whole in memory, at many times the size of its text.
    LITERAL_BYTES.check(source.text.len()).map_err(|error| error.within(source.origin))?;
    let text = with_commas(source.text, offset);
    let source = GraphText { text: &text, ..source };
    if let Some(gap) = text.find("...").filter(|_| !text.contains(['\'', '"', '#'])) {
        let error =
            source.fault(gap, "The `...` stands for values that were left out when this was printed.");
        return Err(error.hint("Save the whole array with `np.savetxt('graph.txt', A)`, and load that file."));
    }
    let literal = parse(&text[offset..], options).map_err(|error| source.locate_span(offset, error))?;
    read_value(&LocatedValue::whole(source, offset, &literal), options).map(Some)
}

/// If neither reading works, a value with quotes was meant as Python, and is told what is wrong with it as Python.
fn parse(text: &str, options: GraphOptions) -> Result<PyValue> {
    match python::parse(text) {
        Err(as_python) if options.is_typed => {
            let has_quotes = || Tokenizer::new(text).any(|token| token.kind == TokenKind::String);
            typed::parse(text).map_err(|as_typed| if has_quotes() { as_python } else { as_typed })
        }
        parsed => parsed,
    }
}

/// Reads `roads = {A: [B]}` and `A: [B], B: [A]`, if that is all that was typed. In any longer code, or in a file, a
/// bare name is a variable. No more is tried than an answer may hold, so that a big paste is not parsed twice.
pub fn read_typed(source: GraphText, options: GraphOptions) -> Result<Option<Loaded>> {
    let body = source.body();
    let is_assignment = || {
        python::assignment(body).is_some_and(|(_, value)| value.starts_with(OPENERS))
            && python::statements(body, |_| false).len() == 1
            && python::parse(body).is_err()
    };
    let is_one_line_of_lists = || source.lines().nth(1).is_none() && body.matches(": [").count() > 1;
    if !options.is_typed || body.len() > ANSWER_BYTES.max || !(is_assignment() || is_one_line_of_lists()) {
        return Ok(None);
    }
    let Ok(literal) = typed::parse(body) else { return Ok(None) };
    let value = python::assignment(body).map_or(body, |(_, value)| value);
    read_value(&LocatedValue::whole(source, source.offset_of(value), &literal), options).map(Some)
}

pub fn read_value(value: &LocatedValue, options: GraphOptions) -> Result<Loaded> {
    match value.literal {
        PyValue::Dict(_) if options.format != Some(Format::Adjacency) && node_link::is_one(value) => {
            node_link::read(value, options)
        }
        PyValue::Dict(_) => dict::read(value, options),
        _ => list::read(value, options, PartialGraph::default()),
    }
}

/// Whether the line opens a bracket, or a call around one, such as `array([`.
fn starts_value(line: &str) -> bool {
    let after_name = line.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let is_wrapped = after_name.strip_prefix('(').is_some_and(|inside| inside.starts_with(['[', '{', '<']));
    line.starts_with(OPENERS) || (is_wrapped && !line.starts_with("print"))
}

/// `print` shows a numpy array with no commas: `[[0 1]`, and ` [1 0]]` below.
pub fn with_commas(text: &str, offset: usize) -> Cow<'_, str> {
    let (before, value) = text.split_at(offset);
    if !value.trim_start().starts_with("[[") || value.contains([',', '#', '\'', '"']) {
        return Cow::Borrowed(text);
    }
    let mut with_commas = before.to_string();
    let mut previous = "[";
    let mut copied = 0;
    for token in value.split_ascii_whitespace() {
        let start = value.offset(token);
        with_commas.push_str(&value[copied..start]);
        if !previous.ends_with('[') && !token.starts_with(']') {
            with_commas.push(',');
        }
        (previous, copied) = (token, start);
    }
    Cow::Owned(with_commas + &value[copied..])
}
