//! A square of 0s and 1s, with or without names along its top and its side.

use std::collections::HashSet;

use super::Table;
use super::cells::is_number;
use super::rows::Row;
use crate::base::text::{counted, excerpt};
use crate::base::{Kind, Result};
use crate::files::graph::format::bit;
use crate::files::graph::reading::Reading;
use crate::files::graph::{Format, Loaded};

struct Layout {
    /// The rows above the square: its names, or its size.
    top_rows: usize,
    /// The names along the top.
    columns: Option<Vec<String>>,
    has_row_names: bool,
    size: usize,
}

impl Layout {
    fn of(rows: &[Row]) -> Option<Layout> {
        let (top, below) = rows.split_first()?;
        let next = below.first().unwrap_or(top);
        let is_size = top.cells.len() == 1 && next.cells.len() > 1;
        let has_corner = top.margin() > 0 && top.filled().skip(1).any(|cell| bit(cell) != Some(false));
        let are_names = has_corner
            || (top.cells.len() > 1
                && top.filled().skip(1).all(|cell| !is_number(cell) && bit(cell).is_none()));
        if is_size || !are_names {
            let first = if is_size { next } else { top };
            let has_row_names = !is_number(first.cell(0)) && bit(first.cell(0)).is_none();
            let size = entries(first, has_row_names).len();
            return Some(Layout { top_rows: is_size.into(), columns: None, has_row_names, size });
        }
        let has_row_names = has_corner || bit(next.cell(0)).is_none();
        let skips_corner = has_corner || (has_row_names && next.cells.len() == top.cells.len());
        let columns = top.cells[usize::from(skips_corner)..].to_vec();
        Some(Layout { top_rows: 1, size: columns.len(), columns: Some(columns), has_row_names })
    }
}

/// A row's entries. One long cell such as `0110` is a row written without separators.
fn entries(row: &Row, has_name: bool) -> Vec<&str> {
    match &row.cells[usize::from(has_name)..] {
        [packed] if packed.bytes().all(|digit| matches!(digit, b'0' | b'1')) => {
            (0..packed.len()).map(|at| &packed[at..=at]).collect()
        }
        cells => cells.iter().map(String::as_str).collect(),
    }
}

/// Whether the rows are meant as a matrix, even one with a fault that `read` will then name.
pub fn is_shaped(rows: &[Row]) -> bool {
    let Some(layout) = Layout::of(rows) else { return false };
    let square: Vec<_> =
        rows[layout.top_rows..].iter().map(|row| entries(row, layout.has_row_names)).collect();
    let all_entries = || square.iter().flatten().filter(|entry| !entry.is_empty());
    let are_bits = all_entries().all(|entry| bit(entry).is_some());
    let has_size = square.len() == layout.size;
    let is_square = has_size && square.iter().all(|row| row.len() == layout.size);
    let has_zero_diagonal = || square.iter().enumerate().all(|(at, row)| bit(row[at]) == Some(false));
    let names_match = layout.has_row_names
        && layout.columns.as_ref().is_some_and(|names| rows[1..].iter().map(|row| row.cell(0)).eq(names));
    match layout.size {
        0 | 1 => names_match && are_bits,
        _ if names_match => all_entries().all(|entry| is_number(entry) || bit(entry).is_some()),
        2 => is_square && are_bits,
        size => {
            let is_mostly_wide = square.iter().filter(|row| row.len() > 2).count() * 2 > square.len();
            let has_weights = is_square && all_entries().all(|entry| is_number(entry)) && has_zero_diagonal();
            (are_bits && is_mostly_wide && (square.len() > 2 || size > 3)) || has_weights
        }
    }
}

pub fn read(table: &Table, mut reading: Reading) -> Result<Loaded> {
    let source = table.source;
    let Some(layout) = Layout::of(&table.sample) else { return Ok(reading.finish(String::new())) };
    let rows = || table.body().skip(layout.top_rows);
    let names: Vec<String> = match &layout.columns {
        Some(columns) => columns.clone(),
        None if layout.has_row_names => rows().map(|row| Ok(row?.cell(0).into())).collect::<Result<_>>()?,
        None => (0..layout.size).map(|number| number.to_string()).collect(),
    };
    let mut nodes = Vec::new();
    let mut seen = HashSet::new();
    for name in &names {
        if name.is_empty() || !seen.insert(name) {
            return Err(
                source.fault(table.start(), "Each row and column of a matrix needs a name of its own.")
            );
        }
        nodes.push(reading.declare(name).map_err(|error| source.locate(table.start(), error))?);
    }
    let not_square = |offset: usize, found: String| {
        let message = format!("A matrix must be square. This one is {} wide, but {found}.", layout.size);
        source.fault(offset, message).hint("If it is no matrix, add `as edges` or `as adjacency`.")
    };
    let (mut height, mut last) = (0, table.start());
    for row in rows() {
        let row = row?;
        let entries = entries(&row, layout.has_row_names);
        // A spreadsheet may leave the zeros out.
        if entries.len() > layout.size || (entries.len() < layout.size && !row.is_padded) {
            return Err(not_square(row.offset, format!("this row has {}", counted(entries.len(), "value"))));
        }
        if height < names.len() {
            let targets = targets(&entries, layout.has_row_names.then(|| (row.cell(0), &*names[height])));
            for column in targets.map_err(|error| source.locate(row.offset, error))? {
                let Some(&target) = nodes.get(column) else { continue };
                reading.arc(nodes[height], target).map_err(|error| source.locate(row.offset, error))?;
            }
        }
        (height, last) = (height + 1, row.offset);
    }
    if height != layout.size {
        return Err(not_square(last, format!("has {}", counted(height, "row"))));
    }
    let is_named = layout.columns.is_some() || layout.has_row_names;
    let form = if is_named { "with named nodes" } else { "for nodes numbered from 0" };
    Ok(reading.finish_as_written(Format::Matrix, form))
}

/// The columns that hold a 1. `names` are the row's own and its column's, which must agree.
fn targets(entries: &[&str], names: Option<(&str, &str)>) -> Result<Vec<usize>> {
    if let Some((row, column)) = names.filter(|(row, column)| row != column) {
        let message =
            format!("This row is `{}`, but the column in its place is `{}`.", excerpt(row), excerpt(column));
        return Err(Kind::BadFile.error(message).hint("List the rows and the columns in the same order."));
    }
    if let Some(entry) = entries.iter().find(|entry| !entry.is_empty() && bit(entry).is_none()) {
        let error = Kind::BadFile.error(format!("A matrix holds only 0 and 1, not `{}`.", excerpt(entry)));
        return Err(error.hint("If this is no matrix, add `as edges` or `as adjacency`."));
    }
    Ok((0..entries.len()).filter(|&column| bit(entries[column]) == Some(true)).collect())
}
