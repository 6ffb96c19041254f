//! Formats whose first lines say what they are.
//!
//! The tests hold these readers to files that networkx wrote, with `tools/networkx_samples.py`.

mod dimacs;
mod dot;
mod gml;
mod graphml;
mod matrix_market;
mod pajek;
mod roster;

pub use dot::is_announced as is_dot;

use super::reading::Reading;
use super::source::Source;
use super::{Loaded, Options};
use crate::base::{Kind, Result};

struct Announced {
    /// Follows "This is" and "Read as".
    what: &'static str,
    is_announced: fn(Source) -> bool,
    read: fn(Source, Options) -> Result<Reading>,
}

const FORMATS: [Announced; 6] = [
    Announced { what: "a Graphviz (DOT) file", is_announced: dot::is_announced, read: dot::read },
    Announced { what: "a GML file", is_announced: gml::is_announced, read: gml::read },
    Announced { what: "a GraphML file", is_announced: graphml::is_announced, read: graphml::read },
    Announced { what: "a Pajek file", is_announced: pajek::is_announced, read: pajek::read },
    Announced {
        what: "a MatrixMarket file",
        is_announced: matrix_market::is_announced,
        read: matrix_market::read,
    },
    Announced { what: "a DIMACS file", is_announced: dimacs::is_announced, read: dimacs::read },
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

pub fn read(source: Source, options: Options) -> Result<Option<Loaded>> {
    if let Some(format) = FORMATS.iter().find(|format| (format.is_announced)(source)) {
        options.refuse_format(format.what).map_err(|error| error.within(source.origin))?;
        return Ok(Some((format.read)(source, options)?.finish_announced(format.what)));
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
