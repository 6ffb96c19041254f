//! Decides which format a table is in, or refuses to guess.

use std::collections::HashSet;

use super::cells::holds_link;
use super::counted::{self, Fit};
use super::rows::TableRow;
use super::survey::GraphTable;
use super::{Separator, direction, square};
use crate::base::{Error, Result};
use crate::formats::graph::Format;
use crate::formats::graph::format::ambiguous;
use crate::formats::graph::format::is_number;

pub fn format(table: &GraphTable, notes: &mut Vec<String>) -> Result<Format> {
    let either = |formats: &[Format]| Err(table.source.locate(table.start(), ambiguous(formats)));
    let rows = &table.sample;
    if square::is_shaped(rows) && table.header.is_none() {
        let are_pairs = rows.iter().all(|row| row.cells.len() == 2 && row.margin() == 0);
        return match rows.iter().map(|row| row.cells.len()).collect::<Vec<_>>()[..] {
            [2, 2] if are_pairs => either(&[Format::Edges, Format::Matrix]),
            [1, 2, 2] => either(&[Format::Counted, Format::Matrix]),
            _ => Ok(Format::Matrix),
        };
    }
    if let Some(header) = table.header.as_ref().filter(|header| header.is_recognised) {
        // Between spaces, the edges' reader has better advice.
        let nodes = ends_of(rows);
        let is_node = |cell: &String| nodes.contains(cell.as_str()) && !is_number(cell);
        let overflows = |row: &&TableRow| row.cells.iter().skip(header.row.cells.len()).any(is_node);
        return match rows.iter().filter(|_| table.separator != Separator::Spaces).find(overflows) {
            Some(row) => Err(too_wide(table, row.offset)),
            None => Ok(Format::Edges),
        };
    }
    refuse_other_layouts(table)?;
    match counted::fit(table)? {
        Fit::Surely => return Ok(Format::Counted),
        Fit::AsWellAsEdges => return either(&[Format::Counted, Format::Edges]),
        Fit::Nearly(note) => notes.push(note),
        Fit::No => {}
    }
    if table.header.is_some() {
        return Ok(Format::Edges);
    }
    doubtful_row(table).map_or(Ok(Format::Edges), |offset| Err(too_wide(table, offset)))
}

fn ends_of(rows: &[TableRow]) -> HashSet<&str> {
    rows.iter().flat_map(|row| row.filled().take(2)).collect()
}

/// Refuses rows that would pass for edges, but are something else.
fn refuse_other_layouts(table: &GraphTable) -> Result<()> {
    let fault =
        |row: &TableRow, message: &str, hint: &str| Err(table.source.fault(row.offset, message).hint(hint));
    for row in &table.sample {
        if row.cell(1) == "{}" || row.cell(1).starts_with("{'") {
            return fault(
                row,
                "networkx's multi-line lists are not read.",
                "Write the graph with `nx.write_gml`.",
            );
        }
        if row.filled().take(2).any(holds_link) {
            return fault(
                row,
                "This row is more than one edge.",
                "Write each edge on a line of its own, as `A -> B`.",
            );
        }
        if row.cells.len() > 1
            && row.filled().all(|cell| cell.len() > 2 && cell.trim_matches([':', '-']).is_empty())
        {
            return fault(
                row,
                "This is a rule under a table's headings.",
                "Start it and the headings with #.",
            );
        }
    }
    Ok(())
}

fn too_wide(table: &GraphTable, offset: usize) -> Error {
    let mut error = ambiguous(&[Format::Edges, Format::Adjacency]);
    error.message.insert_str(0, "This row has more than two names. ");
    if table.separator == Separator::Spaces {
        error.hint = error.hint.map(|hint| hint + " If a name has a space in it, put quotes around it.");
    }
    table.source.locate(offset, error)
}

/// The first row whose further cells could be more neighbours, and not details of an edge.
fn doubtful_row(table: &GraphTable) -> Option<usize> {
    let rows = &table.sample;
    let is_detail = |cell: &str| cell.starts_with('{') || direction::in_cell(cell).is_some();
    let first_wide = rows.iter().find(|row| row.cells.len() > 2 && !is_detail(row.cell(2)))?;
    let nodes = ends_of(rows);
    let further = || rows.iter().flat_map(|row| row.filled().skip(2));
    let is_ragged = rows.iter().any(|row| row.cells.len() != first_wide.cells.len());
    let has_one_row_each = rows.iter().map(|row| row.cell(0)).collect::<HashSet<_>>().len() == rows.len();
    let is_doubtful = if further().all(is_number) {
        let has_no_repeats =
            rows.iter().all(|row| row.filled().collect::<HashSet<_>>().len() == row.cells.len());
        let could_be_nodes = further().all(|cell| nodes.contains(cell))
            || (is_ragged && nodes.iter().all(|node| is_number(node)));
        has_one_row_each && has_no_repeats && could_be_nodes
    } else {
        let names_nodes = further().any(|cell| nodes.contains(cell) && !is_number(cell));
        match table.separator {
            Separator::Spaces => is_ragged || names_nodes,
            _ => has_one_row_each && (names_nodes || is_ragged),
        }
    };
    is_doubtful.then_some(first_wide.offset)
}
