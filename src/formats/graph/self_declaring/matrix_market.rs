//! MatrixMarket: a heading, the size, and then the entries that are not 0, or all of them column by column.

use super::nodes::{Numbered, is_nonzero, miscounted, number};
use crate::base::{Kind, Result};
use crate::formats::graph::GraphOptions;
use crate::formats::graph::partial::PartialGraph;
use crate::formats::graph::source::GraphText;

pub fn is_declared(source: GraphText) -> bool {
    let start = source.text.trim_start();
    let word = start.trim_start_matches('%').get(.."MatrixMarket".len());
    start.starts_with('%') && word.is_some_and(|word| word.eq_ignore_ascii_case("MatrixMarket"))
}

pub fn read(source: GraphText, _: GraphOptions) -> Result<PartialGraph> {
    let (top, heading) = source.all_lines().next().unwrap_or_default();
    let heading = heading.to_lowercase();
    let [
        _,
        "matrix",
        layout @ ("coordinate" | "array"),
        "pattern" | "integer" | "real",
        symmetry @ ("general" | "symmetric"),
    ] = heading.split_whitespace().collect::<Vec<_>>()[..]
    else {
        let message = "A graph is read only from a matrix of real numbers that is `general` or `symmetric`.";
        return Err(source.fault(top, message));
    };
    let mut lines =
        source.lines().map(|(offset, line)| (offset, line.split_whitespace().take(4).collect::<Vec<_>>()));
    let (start, size) = lines.next().unwrap_or_default();
    let at_size = |error| source.locate(start, error);
    let promised = match (layout, &size[..]) {
        (_, [rows, columns, ..]) if rows != columns => {
            return Err(source.fault(start, "A matrix must be square to be a graph, and this one is not."));
        }
        ("coordinate", [_, _, entries]) => Some(number(entries).map_err(at_size)?),
        ("array", [_, _]) => None,
        _ => return Err(source.fault(start, "The size of the matrix should follow the heading.")),
    };
    let mut graph = Numbered::new(size[0], source).map_err(at_size)?;
    let (nodes, is_directed) = (graph.count(), symmetry == "general");
    // Of a symmetric array, only the lower triangle is written.
    let mut cells = (1..=nodes)
        .flat_map(|column| (if is_directed { 1 } else { column }..=nodes).map(move |row| (row, column)));
    let mut entries = 0;
    let mut add = |words: &[&str]| match (layout, words) {
        ("coordinate", [row, column]) => graph.edge(row, column, is_directed),
        ("coordinate", [row, column, value]) if is_nonzero(value)? => graph.edge(row, column, is_directed),
        ("coordinate", [_, _, _]) => Ok(()),
        ("array", [value]) => match cells.next() {
            Some((row, column)) if is_nonzero(value)? => graph.join(row, column, is_directed),
            _ => Ok(()),
        },
        _ => Err(Kind::BadFile.error("This line is not one entry of the matrix.")),
    };
    for (offset, words) in lines {
        entries += 1;
        add(&words).map_err(|error| source.locate(offset, error))?;
    }
    let whole = if is_directed { nodes.saturating_mul(nodes) } else { nodes.saturating_mul(nodes + 1) / 2 };
    match promised.unwrap_or(whole) {
        promised if promised == entries => Ok(graph.reading),
        promised => Err(at_size(miscounted(promised, entries, "value"))),
    }
}
