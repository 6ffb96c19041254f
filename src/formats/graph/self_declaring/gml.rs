//! GML: `graph [ node [ id 0 label "A" ] edge [ source 0 target 0 ] ]`.

use html_escape::decode_html_entities;
use nom::branch::alt;
use nom::bytes::complete::{take_till, take_till1, take_while1};
use nom::character::complete::{char, multispace1};
use nom::combinator::recognize;
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::nodes::{ListedEdge, ListedGraph, ListedNode};
use crate::base::Result;
use crate::base::limits::{LITERAL_BYTES, NESTING};
use crate::base::text::excerpt;
use crate::formats::graph::GraphOptions;
use crate::formats::graph::partial::PartialGraph;
use crate::formats::graph::source::GraphText;

enum GmlValue<'a> {
    Plain(&'a str),
    List(Vec<GmlEntry<'a>>),
}

struct GmlEntry<'a> {
    key: &'a str,
    value: GmlValue<'a>,
}

/// Whether `graph [` comes first, or after such entries as `Creator "..."`.
pub fn is_declared(source: GraphText) -> bool {
    let start = &source.text[..source.text.floor_char_boundary(5_000)];
    let opening = (many0_count((key, plain)), key, preceded(blank, char('[')), key).parse(start);
    opening.is_ok_and(|(_, (_, key, ..))| key == "graph")
}

pub fn read(source: GraphText, options: GraphOptions) -> Result<PartialGraph> {
    LITERAL_BYTES.check(source.text.len()).map_err(|error| error.within(source.origin))?;
    let (_, top) = entries(source, source.text, 0)?;
    let mut graphs = top.iter().filter(|entry| entry.key == "graph");
    let (Some(graph), second) = (graphs.next(), graphs.next()) else { return Ok(PartialGraph::default()) };
    if let Some(second) = second {
        return Err(source
            .fault(source.offset_of(second.key), "A second graph starts here.")
            .hint("Keep only one."));
    }
    let is_directed = graph.field("directed").is_some_and(|directed| directed != "0");
    let mut listed = ListedGraph::default();
    for entry in graph.entries() {
        let offset = source.offset_of(entry.key);
        let required = |key: &str| {
            entry
                .field(key)
                .ok_or_else(|| source.fault(offset, format!("This {} has no `{key}`.", entry.key)))
        };
        match entry.key {
            "node" => {
                let label = entry.field("label").or_else(|| entry.field("name"));
                listed.nodes.push(ListedNode { offset, id: required("id")?, label });
            }
            "edge" => {
                let is_directed = entry.field("directed").map_or(is_directed, |directed| directed != "0");
                listed.edges.push(ListedEdge {
                    offset,
                    ends: [required("source")?, required("target")?],
                    is_directed,
                });
            }
            _ => {}
        }
    }
    listed.into_reading(source, options)
}

impl<'a> GmlEntry<'a> {
    fn entries(&self) -> &[GmlEntry<'a>] {
        if let GmlValue::List(entries) = &self.value { entries } else { &[] }
    }

    fn field(&self, key: &str) -> Option<String> {
        self.entries().iter().find_map(|entry| match entry.value {
            GmlValue::Plain(text) if entry.key == key => Some(decode_html_entities(text).into_owned()),
            _ => None,
        })
    }
}

/// The entries up to the bracket that closes them, or at depth 0 up to the end, and what follows.
fn entries<'a>(source: GraphText, mut input: &'a str, depth: usize) -> Result<(&'a str, Vec<GmlEntry<'a>>)> {
    let mut all = Vec::new();
    loop {
        source.cancel.check()?;
        input = skip_blank(input);
        let offset = source.offset_of(input);
        match input.chars().next() {
            None if depth == 0 => return Ok((input, all)),
            None => {
                let error = source
                    .fault(source.text.trim_end().len(), "This is incomplete: a bracket is not closed.");
                return Err(error.hint("Download or copy it again."));
            }
            Some(']') if depth > 0 => return Ok((&input[1..], all)),
            Some(_) => {}
        }
        let found = || excerpt(input.split_whitespace().next().unwrap_or_default());
        let unread =
            |_| source.fault(offset, format!("Expected a key and its value here, but found `{}`.", found()));
        let (rest, key) = key(input).map_err(unread)?;
        let (rest, value) = match skip_blank(rest).strip_prefix('[') {
            Some(inside) => {
                NESTING.check(depth + 1).map_err(|error| source.locate(offset, error))?;
                entries(source, inside, depth + 1).map(|(rest, inner)| (rest, GmlValue::List(inner)))?
            }
            None => plain(rest).map(|(rest, text)| (rest, GmlValue::Plain(text))).map_err(unread)?,
        };
        all.push(GmlEntry { key, value });
        input = rest;
    }
}

fn blank(input: &str) -> IResult<&str, usize, ()> {
    many0_count(alt((multispace1, recognize((char('#'), take_till(|c| c == '\n')))))).parse(input)
}

fn skip_blank(input: &str) -> &str {
    blank(input).map_or(input, |(rest, _)| rest)
}

fn key(input: &str) -> IResult<&str, &str, ()> {
    preceded(blank, take_while1(|c: char| c.is_alphanumeric() || c == '_')).parse(input)
}

fn plain(input: &str) -> IResult<&str, &str, ()> {
    let quoted = delimited(char('"'), take_till(|c| c == '"'), char('"'));
    let bare = take_till1(|c: char| c.is_whitespace() || matches!(c, '[' | ']' | '"'));
    preceded(blank, alt((quoted, bare))).parse(input)
}
