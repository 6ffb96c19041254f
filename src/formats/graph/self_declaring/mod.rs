//! Formats whose first lines say what they are.
//!
//! The tests hold these readers to files that networkx wrote, with `tools/networkx_samples.py`.

mod dimacs;
mod dot;
mod gml;
mod graphml;
mod matrix_market;
mod nodes;
mod pajek;

pub use dot::is_declared as is_dot;

use super::partial::PartialGraph;
use super::source::GraphText;
use super::{GraphOptions, Loaded};
use crate::base::{Kind, Result};

struct DeclaredFormat {
    /// Follows "This is" and "Read as".
    what: &'static str,
    is_declared: fn(GraphText) -> bool,
    read: fn(GraphText, GraphOptions) -> Result<PartialGraph>,
}

const FORMATS: [DeclaredFormat; 6] = [
    DeclaredFormat { what: "a Graphviz (DOT) file", is_declared: dot::is_declared, read: dot::read },
    DeclaredFormat { what: "a GML file", is_declared: gml::is_declared, read: gml::read },
    DeclaredFormat { what: "a GraphML file", is_declared: graphml::is_declared, read: graphml::read },
    DeclaredFormat { what: "a Pajek file", is_declared: pajek::is_declared, read: pajek::read },
    DeclaredFormat {
        what: "a MatrixMarket file",
        is_declared: matrix_market::is_declared,
        read: matrix_market::read,
    },
    DeclaredFormat { what: "a DIMACS file", is_declared: dimacs::is_declared, read: dimacs::read },
];

/// How other formats start, in lower case. A table's reader would make a wrong graph of them.
const UNREAD: [(&str, &[&str]); 5] = [
    ("an XML file other than GraphML", &["<?xml", "<gexf", "<svg"]),
    ("a LEDA file", &["leda.graph"]),
    ("a graph6 file", &[">>graph6<<", ">>sparse6<<", ">>digraph6<<"]),
    ("a UCINET file", &["dl n=", "dl n =", "dl\nn=", "dl\nformat"]),
    (
        "a Mermaid diagram",
        &["graph td\n", "graph lr\n", "graph td;", "graph lr;", "flowchart t", "flowchart l"],
    ),
];

pub fn read(source: GraphText, options: GraphOptions) -> Result<Option<Loaded>> {
    if let Some(format) = FORMATS.iter().find(|format| (format.is_declared)(source)) {
        options.refuse_format(format.what).map_err(|error| error.within(source.origin))?;
        return Ok(Some((format.read)(source, options)?.finish_declared(format.what)));
    }
    let opening = source.body().chars().take(20).collect::<String>().to_lowercase();
    match UNREAD.iter().find(|(_, starts)| starts.iter().any(|start| opening.starts_with(start))) {
        Some((what, _)) if options.format.is_none() => {
            let error = Kind::BadFile.error(format!("This is {what}, which is not read."));
            Err(error.hint("Export the graph as GraphML, or its edges as CSV.").within(source.origin))
        }
        _ => Ok(None),
    }
}
