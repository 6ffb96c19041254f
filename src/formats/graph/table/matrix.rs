//! A square of 0s and 1s, with or without names along its top and its side.

use std::collections::HashSet;

use super::square::{Layout, entries};
use super::survey::GraphTable;
use crate::base::text::{counted, excerpt};
use crate::base::{Kind, Result};
use crate::formats::graph::format::bit;
use crate::formats::graph::partial::PartialGraph;
use crate::formats::graph::{Format, Loaded};

pub fn read(table: &GraphTable, mut reading: PartialGraph) -> Result<Loaded> {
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
