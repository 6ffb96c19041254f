//! Decides which format a table is in, or refuses to guess.

use std::collections::HashSet;

use super::counted::{self, Fit};
use super::marks::is_number;
use super::survey::Table;
use super::{Separator, square};
use crate::base::Result;
use crate::formats::graph::Format;
use crate::formats::graph::format::ambiguous;

pub fn format(table: &Table, notes: &mut Vec<String>) -> Result<Format> {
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
    if table.header.as_ref().is_some_and(|header| header.is_recognised) {
        return Ok(Format::Edges);
    }
    match counted::fit(table)? {
        Fit::Surely => return Ok(Format::Counted),
        Fit::AsWellAsEdges => return either(&[Format::Counted, Format::Edges]),
        Fit::Nearly(note) => notes.push(note),
        Fit::No => {}
    }
    if table.header.is_some() {
        return Ok(Format::Edges);
    }
    let Some(offset) = doubtful_row(table) else { return Ok(Format::Edges) };
    let mut error = ambiguous(&[Format::Edges, Format::Adjacency]);
    error.message.insert_str(0, "This row has more than two names. ");
    if table.separator == Separator::Spaces {
        error.hint = error.hint.map(|hint| hint + " If a name has a space in it, put quotes around it.");
    }
    Err(table.source.locate(offset, error))
}

/// The first row whose further cells could be more neighbours, and not details of an edge.
fn doubtful_row(table: &Table) -> Option<usize> {
    let rows = &table.sample;
    let first_wide = rows.iter().find(|row| row.cells.len() > 2 && !row.cell(2).starts_with('{'))?;
    let nodes: HashSet<&str> = rows.iter().flat_map(|row| row.filled().take(2)).collect();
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
            _ => has_one_row_each && names_nodes,
        }
    };
    is_doubtful.then_some(first_wide.offset)
}
