//! Graphviz's DOT: `digraph { a -> b -> {c d} }`. A node's name is its id, and attributes are passed over.

use html_escape::decode_html_entities;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_until, take_while1};
use nom::character::complete::{anychar, char, multispace1, none_of, one_of};
use nom::combinator::{opt, recognize, verify};
use nom::multi::{many0, many0_count};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::base::limits::NESTING;
use crate::base::text::{excerpt, tidy};
use crate::base::{Error, Result};
use crate::formats::graph::GraphOptions;
use crate::formats::graph::partial::PartialGraph;
use crate::formats::graph::source::GraphText;
use crate::graph::NodeId;

type DotResult<'a, T> = IResult<&'a str, T, ()>;

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

struct Dot<'a> {
    source: GraphText<'a>,
    rest: &'a str,
    reading: PartialGraph,
    /// `->` or `--`.
    link: &'static str,
    is_one_way: bool,
    /// Whether an attribute changes how an arrow is drawn.
    has_dir: bool,
}

pub fn is_declared(source: GraphText) -> bool {
    heading(source.body()).is_ok()
}

pub fn read(source: GraphText, options: GraphOptions) -> Result<PartialGraph> {
    let Ok((rest, is_directed)) = heading(source.body()) else { return Ok(PartialGraph::default()) };
    let link = if is_directed { "->" } else { "--" };
    let is_one_way = options.is_one_way(is_directed);
    let mut dot = Dot { source, rest, reading: PartialGraph::default(), link, is_one_way, has_dir: false };
    dot.statements(0)?;
    dot.take(symbol(";"));
    if !skip_blank(dot.rest).is_empty() {
        return Err(dot.expected("nothing after the graph's last `}`"));
    }
    if dot.has_dir {
        dot.reading.notes.push("`dir` changes only how an edge is drawn, and was ignored.".into());
    }
    Ok(dot.reading)
}

impl<'a> Dot<'a> {
    fn take<T>(&mut self, mut parser: impl Parser<&'a str, Output = T, Error = ()>) -> Option<T> {
        let (rest, parsed) = parser.parse(self.rest).ok()?;
        self.rest = rest;
        Some(parsed)
    }

    fn locate(&self, error: Error) -> Error {
        self.source.locate(self.source.offset_of(self.rest), error)
    }

    fn expected(&self, what: &str) -> Error {
        let rest = skip_blank(self.rest);
        match rest.split_whitespace().next() {
            Some(found) => {
                let message = format!("Expected {what} here, but found `{}`.", excerpt(found));
                self.source.fault(self.source.offset_of(rest), message)
            }
            None => {
                let error = self
                    .source
                    .fault(self.source.text.trim_end().len(), "This is incomplete: a bracket is not closed.");
                error.hint("Check that all of it was copied.")
            }
        }
    }

    /// Reads up to the closing brace. Inside a subgraph, gives the nodes that were named.
    fn statements(&mut self, depth: usize) -> Result<Vec<NodeId>> {
        NESTING.check(depth).map_err(|error| self.locate(error))?;
        let mut named = Vec::new();
        while self.take(symbol("}")).is_none() {
            self.source.cancel.check()?;
            let is_setting = self.take((id, symbol("="), id)).is_some();
            if !is_setting && self.take(alt((keyword("graph"), keyword("node"), keyword("edge")))).is_none() {
                let nodes = self.chain(depth)?;
                named.extend(nodes.into_iter().filter(|_| depth > 0));
            }
            self.attributes()?;
            self.take(symbol(";"));
        }
        Ok(named)
    }

    /// `a`, or `a -> b -> c`.
    fn chain(&mut self, depth: usize) -> Result<Vec<NodeId>> {
        let mut sources = self.end(depth)?;
        let mut named = sources.clone();
        while self.take(symbol(self.link)).is_some() {
            let targets = self.end(depth)?;
            for &source in &sources {
                for &target in &targets {
                    self.reading.join(source, target, self.is_one_way).map_err(|error| self.locate(error))?;
                }
            }
            named.extend(&targets);
            sources = targets;
        }
        match alt((symbol("->"), symbol("--"))).parse(self.rest) {
            Ok(_) => Err(self
                .expected(&format!("`{}`", self.link))
                .hint("A `digraph` has `->`, and a `graph` has `--`.")),
            Err(_) => Ok(named),
        }
    }

    /// One end of an edge: a subgraph, or nodes with commas between them.
    fn end(&mut self, depth: usize) -> Result<Vec<NodeId>> {
        if self.take((opt((keyword("subgraph"), opt(id))), symbol("{"))).is_some() {
            return self.statements(depth + 1);
        }
        let mut nodes = Vec::new();
        while nodes.is_empty() || self.take(symbol(",")).is_some() {
            let ports = many0_count((symbol(":"), id));
            let (name, _) = self.take((id, ports)).ok_or_else(|| self.expected("a node"))?;
            nodes.push(self.reading.node(&name).map_err(|error| self.locate(error))?);
        }
        Ok(nodes)
    }

    fn attributes(&mut self) -> Result<()> {
        while self.take(symbol("[")).is_some() {
            while let Some((key, ..)) =
                self.take((id, opt((symbol("="), id)), opt(preceded(blank, one_of(",;")))))
            {
                self.has_dir |= key == "dir";
            }
            self.take(symbol("]")).ok_or_else(|| self.expected("an attribute or `]`"))?;
        }
        Ok(())
    }
}

/// `[strict] graph [NAME] {`, and whether it is directed.
fn heading(input: &str) -> DotResult<'_, bool> {
    let kind = alt((keyword("digraph").map(|_| true), keyword("graph").map(|_| false)));
    delimited(opt(keyword("strict")), kind, (opt(id), symbol("{"))).parse(input)
}

fn blank(input: &str) -> DotResult<'_, usize> {
    let to_line_end = recognize((alt((tag("//"), tag("#"))), take_till(|c| c == '\n')));
    many0_count(alt((multispace1, to_line_end, recognize((tag("/*"), take_until("*/"), tag("*/"))))))
        .parse(input)
}

fn skip_blank(input: &str) -> &str {
    blank(input).map_or(input, |(rest, _)| rest)
}

fn symbol<'a>(symbol: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    preceded(blank, tag(symbol))
}

fn keyword<'a>(keyword: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    verify(preceded(blank, word), move |word: &str| word.eq_ignore_ascii_case(keyword))
}

fn word(input: &str) -> DotResult<'_, &str> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '.') || !c.is_ascii();
    recognize((opt(char('-')), take_while1(is_part))).parse(input)
}

fn id(input: &str) -> DotResult<'_, String> {
    let plain = verify(word, |word: &str| !KEYWORDS.iter().any(|keyword| word.eq_ignore_ascii_case(keyword)));
    let joined =
        (quoted, many0(preceded((symbol("+"), blank), quoted))).map(|(first, more)| first + &more.concat());
    preceded(blank, alt((plain.map(String::from), joined, html.map(String::from)))).parse(input)
}

/// Gives the text as Graphviz would show it.
fn quoted(input: &str) -> DotResult<'_, String> {
    let character = alt((recognize((char('\\'), anychar)), recognize(none_of("\""))));
    let (rest, written) = delimited(char('"'), recognize(many0_count(character)), char('"')).parse(input)?;
    let parts = written.split("\\\\").map(|part| part.replace("\\\"", "\"").replace("\\\n", ""));
    let text = parts.collect::<Vec<_>>().join("\\");
    Ok((rest, tidy(&decode_html_entities(&text)).into_owned()))
}

/// `<...>`, with pairs of angle brackets inside.
fn html(input: &str) -> DotResult<'_, &str> {
    let (inside, _) = char('<').parse(input)?;
    let mut depth = 1;
    let end = inside.find(|c| {
        depth += i32::from(c == '<') - i32::from(c == '>');
        depth == 0
    });
    end.map(|end| (&inside[end + 1..], &inside[..end])).ok_or(nom::Err::Error(()))
}
