//! Pajek: `*Vertices COUNT` with their labels, then sections such as `*Edges` and `*Arcs`.

use std::collections::HashMap;

use super::nodes::{Numbered, is_nonzero, miscounted, node_count, node_number};
use crate::base::text::excerpt;
use crate::base::{Kind, Result};
use crate::formats::graph::GraphOptions;
use crate::formats::graph::partial::PartialGraph;
use crate::formats::graph::source::GraphText;

#[derive(Clone, Copy)]
enum PajekSection {
    /// One edge a line, with its weight and looks after it.
    Pairs {
        is_directed: bool,
    },
    /// A node and its neighbours on each line.
    Lists {
        is_directed: bool,
    },
    Matrix {
        rows: usize,
    },
}

pub fn is_declared(source: GraphText) -> bool {
    let first_word = source.body().split_whitespace().next().unwrap_or_default();
    ["*vertices", "*network"].iter().any(|word| first_word.eq_ignore_ascii_case(word))
}

pub fn read(source: GraphText, options: GraphOptions) -> Result<PartialGraph> {
    let mut lines = source.lines().map(|(offset, line)| (offset, line.trim())).peekable();
    lines.next_if(|(_, line)| keyword(line) == "*network");
    let (start, heading) = lines.next().unwrap_or_default();
    let count = heading.split_whitespace().nth(1).filter(|_| keyword(heading) == "*vertices");
    let count =
        count.ok_or_else(|| source.fault(start, "`*Vertices` and their number should come first."))?;
    let count = node_count(count).map_err(|error| source.locate(start, error))?;
    let mut labels = HashMap::new();
    while let Some((offset, line)) = lines.next_if(|(_, line)| !line.starts_with('*')) {
        labels.extend(vertex(line, count).map_err(|error| source.locate(offset, error))?);
    }
    let mut graph =
        Numbered::with_labels(count, &labels, source).map_err(|error| source.locate(start, error))?;
    while let Some((start, heading)) = lines.next() {
        let mut section = section(heading, options).map_err(|error| source.locate(start, error))?;
        while let Some((offset, line)) = lines.next_if(|(_, line)| !line.starts_with('*')) {
            add(&mut graph, &mut section, line).map_err(|error| source.locate(offset, error))?;
        }
        if let PajekSection::Matrix { rows } = section
            && rows != count
        {
            return Err(source.locate(start, miscounted(count, rows, "row")));
        }
    }
    Ok(graph.reading)
}

fn keyword(line: &str) -> String {
    line.split_whitespace().next().unwrap_or_default().to_lowercase()
}

/// The number and the label in `3 "May Pen" 0.1 0.5`, if it has a label.
fn vertex(line: &str, count: usize) -> Result<Option<(usize, String)>> {
    let (number, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let number = node_number(number, count)?;
    let label = match rest.trim_start().strip_prefix('"') {
        Some(quoted) => {
            let unclosed =
                || Kind::BadFile.error("A quote is not closed on its line.").hint("Add the closing quote.");
            Some(quoted.split_once('"').ok_or_else(unclosed)?.0)
        }
        None => rest.split_whitespace().next(),
    };
    Ok(label.map(|label| (number, label.to_string())))
}

fn section(heading: &str, options: GraphOptions) -> Result<PajekSection> {
    let keyword = keyword(heading);
    let is_directed = options.is_one_way(keyword.starts_with("*arcs"));
    match keyword.as_str() {
        "*edges" | "*arcs" => Ok(PajekSection::Pairs { is_directed }),
        "*edgeslist" | "*arcslist" => Ok(PajekSection::Lists { is_directed }),
        "*matrix" => Ok(PajekSection::Matrix { rows: 0 }),
        _ => Err(Kind::BadFile
            .error(format!("A section headed `{}` is not read.", excerpt(heading)))
            .hint("Keep only one network, with its vertices and its edges or arcs.")),
    }
}

fn add(graph: &mut Numbered, section: &mut PajekSection, line: &str) -> Result<()> {
    let words: Vec<&str> = line.split_whitespace().collect();
    match (section, &words[..]) {
        (PajekSection::Pairs { is_directed }, [from, to, ..]) => graph.edge(from, to, *is_directed),
        (PajekSection::Lists { is_directed }, [from, neighbors @ ..]) => {
            neighbors.iter().try_for_each(|to| graph.edge(from, to, *is_directed))
        }
        (PajekSection::Matrix { rows }, entries)
            if entries.len() == graph.count() && *rows < graph.count() =>
        {
            *rows += 1;
            for (column, entry) in (1..).zip(entries) {
                if is_nonzero(entry)? {
                    graph.join(*rows, column, true)?;
                }
            }
            Ok(())
        }
        (PajekSection::Matrix { .. }, _) => {
            Err(Kind::BadFile.error("The matrix needs a row and a column for each vertex."))
        }
        _ => Err(Kind::BadFile.error("An edge needs two vertices.")),
    }
}
