//! DIMACS: `p edge NODES EDGES`, then `e 1 2` for each edge, or `a 1 2 WEIGHT` for each one-way edge.

use super::nodes::{Numbered, miscounted, number};
use crate::base::{Kind, Result};
use crate::formats::graph::GraphOptions;
use crate::formats::graph::partial::PartialGraph;
use crate::formats::graph::source::GraphText;

pub fn is_declared(source: GraphText) -> bool {
    lines(source).next().is_some_and(|(_, words)| match words[..] {
        ["p", kind, nodes, edges, ..] => {
            number(kind).is_err() && number(nodes).is_ok() && number(edges).is_ok()
        }
        _ => false,
    })
}

pub fn read(source: GraphText, options: GraphOptions) -> Result<PartialGraph> {
    let mut lines = lines(source);
    let (start, heading) = lines.next().unwrap_or_default();
    let [_, _, nodes, promised, ..] = heading[..] else { return Ok(PartialGraph::default()) };
    let mut graph = Numbered::new(nodes, source).map_err(|error| source.locate(start, error))?;
    let mut edges = 0;
    for (offset, words) in lines {
        match words[..] {
            [kind @ ("e" | "a"), from, to, ..] => {
                edges += 1;
                graph.edge(from, to, options.is_one_way(kind == "a"))
            }
            // What a node supplies or weighs.
            ["n", ..] => Ok(()),
            _ => Err(Kind::BadFile.error("In a DIMACS file, an edge is written as `e 1 2` or `a 1 2`.")),
        }
        .map_err(|error| source.locate(offset, error))?;
    }
    let promised = number(promised)?;
    // Some published files count each edge in both directions.
    if promised != edges && promised != 2 * edges {
        return Err(source.locate(start, miscounted(promised, edges, "edge")));
    }
    Ok(graph.reading)
}

/// The first words of each line that is no comment.
fn lines<'a>(source: GraphText<'a>) -> impl Iterator<Item = (usize, Vec<&'a str>)> {
    let lines =
        source.lines().map(|(offset, line)| (offset, line.split_whitespace().take(5).collect::<Vec<_>>()));
    lines.filter(|(_, words)| words[0] != "c")
}
