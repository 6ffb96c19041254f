//! An edge list led by its numbers of nodes and edges, as textbooks and programming judges write it.

use std::collections::HashSet;

use super::rows::TableRow;
use super::survey::GraphTable;
use crate::base::limits::GRAPH_NODES;
use crate::base::text::{commas, counted, excerpt};
use crate::base::{Kind, Result};
use crate::formats::graph::partial::PartialGraph;
use crate::formats::graph::{Format, Loaded};

pub enum Fit {
    Surely,
    /// The counts are right, but would make a good edge too.
    AsWellAsEdges,
    /// The first row looks like counts that are a little off, as this note says.
    Nearly(String),
    No,
}

struct Counts {
    nodes: usize,
    edges: Option<usize>,
    /// How many rows they take up.
    rows: usize,
}

/// What the rows below the counts hold.
#[derive(Default)]
struct Census {
    edges: usize,
    has_zero: bool,
    has_words: bool,
    highest: usize,
}

impl Counts {
    fn of(table: &GraphTable) -> Option<Counts> {
        let numbers = |at: usize| table.sample.get(at)?.filled().map(number).collect::<Option<Vec<_>>>();
        match (&numbers(0)?[..], numbers(1).as_deref()) {
            (&[nodes], Some(&[edges])) => Some(Counts { nodes, edges: Some(edges), rows: 2 }),
            (&[nodes], _) => Some(Counts { nodes, edges: None, rows: 1 }),
            (&[nodes, edges], _) => Some(Counts { nodes, edges: Some(edges), rows: 1 }),
            _ => None,
        }
    }

    fn census(&self, table: &GraphTable) -> Result<Census> {
        let mut census = Census::default();
        for row in table.body().skip(self.rows) {
            census.edges += 1;
            for end in row?.filled().take(2).map(number) {
                census.has_zero |= end == Some(0);
                census.has_words |= end.is_none();
                census.highest = census.highest.max(end.unwrap_or(0));
            }
        }
        Ok(census)
    }
}

fn number(cell: &str) -> Option<usize> {
    cell.parse().ok()
}

pub fn fit(table: &GraphTable) -> Result<Fit> {
    let Some(counts) = Counts::of(table) else { return Ok(Fit::No) };
    let (first, below) = (&table.sample[0], &table.sample[1..]);
    let Some(edges) = counts.edges.filter(|_| first.cells.len() == 2) else { return Ok(Fit::Surely) };
    let census = counts.census(table)?;
    let is_in_range =
        census.highest.saturating_add(census.has_zero.into()) <= counts.nodes && counts.nodes > 0;
    let is_unlike_edges = !below.is_empty()
        && below.iter().all(|row| row.cells.len() > 2 || row.filled().all(|cell| number(cell).is_none()));
    Ok(match edges.abs_diff(census.edges) {
        0 if is_in_range && is_unlike_edges => Fit::Surely,
        0 if is_in_range || (counts.nodes > 2 && edges > 2) => Fit::AsWellAsEdges,
        _ if is_in_range && !below.is_empty() => Fit::Nearly(format!(
            "Line {} was read as an edge. As counts it would promise {}, but the file has {} more.",
            table.line(first),
            counted(edges, "edge"),
            commas(census.edges),
        )),
        _ => Fit::No,
    })
}

pub fn read(table: &GraphTable, directed: bool, mut reading: PartialGraph) -> Result<Loaded> {
    let source = table.source;
    let no_counts = || source.fault(table.start(), "The numbers of nodes and edges should come first.");
    let counts = Counts::of(table).ok_or_else(no_counts)?;
    GRAPH_NODES.check(counts.nodes).map_err(|error| source.locate(table.start(), error))?;
    let census = counts.census(table)?;
    if let Some(edges) = counts.edges.filter(|&edges| edges != census.edges) {
        let message = format!(
            "The count promises {}, but the file has {}.",
            counted(edges, "edge"),
            commas(census.edges)
        );
        return Err(source.fault(table.sample[counts.rows - 1].offset, message).hint("Is it incomplete?"));
    }
    let lowest = usize::from(!census.has_zero && census.highest >= counts.nodes);
    let numbering = lowest..lowest + counts.nodes;
    if !census.has_words {
        for node in numbering.clone() {
            source.cancel.check()?;
            reading.declare(&node.to_string())?;
        }
    }
    let mut named = HashSet::new();
    let mut end = |row: &TableRow, column: usize| match (row.cell(column), number(row.cell(column))) {
        ("", _) => Err(Kind::BadFile.error("An edge needs two nodes, but this row has only one.")),
        (_, Some(node)) if !census.has_words && numbering.contains(&node) => Ok(node.to_string()),
        (name, _) if census.has_words && (named.contains(name) || named.len() < counts.nodes) => {
            named.insert(name.to_string());
            Ok(name.to_string())
        }
        (name, _) => Err(Kind::BadFile.error(format!(
            "The count promises {}, which leaves no room for `{}`.",
            counted(counts.nodes, "node"),
            excerpt(name)
        ))),
    };
    let mut has_further_columns = false;
    for row in table.body().skip(counts.rows) {
        let row = row?;
        has_further_columns |= row.cells.len() > 2;
        end(&row, 0)
            .and_then(|from| reading.edge(&from, &end(&row, 1)?, directed))
            .map_err(|error| source.locate(row.offset, error))?;
    }
    if has_further_columns {
        reading.notes.push("Further columns were ignored: every edge is one step.".into());
    }
    if census.has_words && named.len() < counts.nodes {
        reading
            .notes
            .push(format!("Left out {} that no edge names.", counted(counts.nodes - named.len(), "node")));
    } else if !census.has_words && !census.has_zero && lowest == 0 {
        reading
            .notes
            .push(format!("No edge has node 0 or node {}, so numbering from 0 was assumed.", counts.nodes));
    }
    let form =
        if census.has_words { "and named nodes".into() } else { format!("and nodes numbered from {lowest}") };
    Ok(reading.finish_edges(Format::Counted, &form, directed))
}
