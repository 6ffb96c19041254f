//! Writes a graph as JSON, gzipped JSON, CSV or DOT.

use std::fmt::Display;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::{GraphOptions, json, self_declaring, table, unpack};
use crate::base::text::{counted, excerpt, printable, tidy};
use crate::base::{Cancel, Error, Kind, Result, Threads};
use crate::formats::spreadsheet::text_cell;
use crate::graph::{Graph, NodeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    Json,
    GzippedJson,
    Csv,
    Dot,
}

#[derive(Debug)]
pub struct Exported {
    pub bytes: Vec<u8>,
    /// Whole sentences, on whatever the format cannot hold.
    pub notes: Vec<String>,
}

impl Export {
    pub fn for_name(name: &str) -> Result<Export> {
        match name.to_lowercase().rsplit('.').collect::<Vec<_>>()[..] {
            ["json", _, ..] => Ok(Export::Json),
            ["gz", inner, ..] if !matches!(inner, "csv" | "dot" | "gv") => Ok(Export::GzippedJson),
            ["csv", _, ..] => Ok(Export::Csv),
            ["dot" | "gv", _, ..] => Ok(Export::Dot),
            _ => Err(Kind::Syntax
                .error("The end of the file's name chooses how the graph is saved.")
                .hint("End it with .json, .json.gz, .csv or .dot.")),
        }
    }
}

pub fn write(graph: &Graph, export: Export, cancel: &Cancel) -> Result<Exported> {
    let (bytes, notes) = match export {
        Export::Json => (json(graph, cancel)?, Vec::new()),
        Export::GzippedJson => (gzip(&json(graph, cancel)?, cancel)?, Vec::new()),
        Export::Csv => (csv(graph, cancel)?, csv_losses(graph)),
        Export::Dot => (dot(graph, cancel)?, Vec::new()),
    };
    Ok(Exported { bytes, notes })
}

fn unwritable(error: impl Display) -> Error {
    Kind::Io.error(format!("The graph cannot be written: {error}."))
}

/// One node a line, so that the file can be read and edited.
fn json(graph: &Graph, cancel: &Cancel) -> Result<Vec<u8>> {
    let mut bytes = b"{".to_vec();
    for node in graph.nodes() {
        cancel.check()?;
        let neighbors: Vec<&str> = graph.neighbors(node).iter().map(|&next| graph.name(next)).collect();
        bytes.extend_from_slice(if node == 0 { b"\n  " } else { b",\n  " });
        serde_json::to_writer(&mut bytes, graph.name(node)).map_err(unwritable)?;
        bytes.extend_from_slice(b": ");
        serde_json::to_writer(&mut bytes, &neighbors).map_err(unwritable)?;
    }
    bytes.extend_from_slice(b"\n}\n");
    Ok(bytes)
}

pub(super) fn gzip(bytes: &[u8], cancel: &Cancel) -> Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    for chunk in bytes.chunks(1 << 20) {
        cancel.check()?;
        encoder.write_all(chunk).map_err(unwritable)?;
    }
    encoder.finish().map_err(unwritable)
}

/// The neighbours to write beside `node`, such that an undirected edge is written once.
fn targets(graph: &Graph, node: NodeId) -> impl Iterator<Item = NodeId> {
    graph.neighbors(node).iter().copied().filter(move |&next| graph.is_directed() || next >= node)
}

fn csv_cell(name: &str) -> String {
    text_cell(&printable(name)).into_owned()
}

/// A directed graph gets a `type` column, as in Gephi. A node with no edges gets a row with no target.
fn csv(graph: &Graph, cancel: &Cancel) -> Result<Vec<u8>> {
    let cells: Vec<String> = graph.nodes().map(|node| csv_cell(graph.name(node))).collect();
    let mut is_target = vec![false; graph.node_count()];
    graph.nodes().flat_map(|node| graph.neighbors(node)).for_each(|&next| is_target[next as usize] = true);
    // Where lists are split by semicolons, a spreadsheet would start a new cell, or a formula, at a bare one.
    let needs_quotes = cells.iter().any(|cell| table::needs_quotes(cell));
    let style = if needs_quotes { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
    let mut writer = csv::WriterBuilder::new().quote_style(style).from_writer(Vec::new());
    let width = if graph.is_directed() { 3 } else { 2 };
    let mut row = |cells: [&str; 3]| writer.write_record(&cells[..width]).map_err(unwritable);
    // A row that copies the header would be taken for a second header.
    row(if graph.find("source").is_some() { ["from", "to", "type"] } else { ["source", "target", "type"] })?;
    for node in graph.nodes() {
        cancel.check()?;
        let source = &cells[node as usize];
        if graph.neighbors(node).is_empty() && !is_target[node as usize] {
            row([source, "", ""])?;
        }
        targets(graph, node).try_for_each(|next| row([source, &cells[next as usize], "directed"]))?;
    }
    writer.into_inner().map_err(unwritable)
}

fn csv_losses(graph: &Graph) -> Vec<String> {
    let mut notes = Vec::new();
    let names = || graph.nodes().map(|node| graph.name(node));
    if names().any(|name| text_cell(name) != name) {
        notes
            .push("Names that look like formulas have a ' before them, which `graph load` takes off.".into());
    }
    let is_kept = |name: &str| !name.is_empty() && table::name_in(&tidy(&csv_cell(name))) == name;
    let changed: Vec<&str> = names().filter(|name| !is_kept(name)).collect();
    if let Some(name) = changed.first() {
        let (count, example) = (counted(changed.len(), "name"), printable(name));
        notes.push(format!("CSV does not keep {count} exactly, such as `{}`. JSON does.", excerpt(&example)));
    }
    // Read back, a node's list starts with the earlier nodes, in order, because their rows come first.
    let keeps_order = |node| graph.neighbors(node).is_sorted_by_key(|&next| next.min(node));
    if !graph.is_directed() && !graph.nodes().all(keeps_order) {
        notes.push(
            "CSV does not keep the order of neighbours, which breaks ties between paths. JSON does.".into(),
        );
    }
    notes
}

fn dot(graph: &Graph, cancel: &Cancel) -> Result<Vec<u8>> {
    let (keyword, link) = if graph.is_directed() { ("digraph", "->") } else { ("graph", "--") };
    let ids: Vec<String> = graph.nodes().map(|node| dot_id(graph.name(node))).collect();
    let mut text = format!("{keyword} {{\n");
    for id in &ids {
        text.extend(["  ", id, ";\n"]);
    }
    for node in graph.nodes() {
        cancel.check()?;
        for next in targets(graph, node) {
            text.extend(["  ", &ids[node as usize], " ", link, " ", &ids[next as usize], ";\n"]);
        }
    }
    Ok((text + "}\n").into_bytes())
}

/// Graphviz reads backslash codes and HTML entities even between quotes, and takes a name that starts with `%` for
/// one of its own.
fn dot_id(name: &str) -> String {
    let id = printable(name).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    match id.strip_prefix('%') {
        Some(rest) => format!("\"&#37;{rest}\""),
        None => format!("\"{id}\""),
    }
}

impl Export {
    /// Whether `bytes` hold a graph of this kind, and nothing more that saving over them would lose.
    pub fn recognises(self, bytes: &[u8]) -> bool {
        let options = GraphOptions { threads: Threads::One, ..GraphOptions::default() };
        let holds_graph = || {
            unpack::with_text(bytes, "", &Cancel::default(), |source| match self {
                Export::Json | Export::GzippedJson => Ok(json::read(source, options)?.is_some()),
                Export::Csv => table::is_plain_edge_list(source),
                Export::Dot => Ok(self_declaring::is_dot(source)),
            })
        };
        unpack::is_gzip(bytes) == (self == Export::GzippedJson) && holds_graph().unwrap_or(false)
    }
}
