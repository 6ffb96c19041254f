//! Whether rows have the shape of a matrix, and where its names are.

use super::rows::TableRow;
use crate::formats::graph::format::bit;
use crate::formats::graph::format::is_number;

pub struct Layout {
    /// The rows above the square: its names, or its size.
    pub top_rows: usize,
    /// The names along the top.
    pub columns: Option<Vec<String>>,
    pub has_row_names: bool,
    pub size: usize,
}

impl Layout {
    pub fn of(rows: &[TableRow]) -> Option<Layout> {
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
pub fn entries(row: &TableRow, has_name: bool) -> Vec<&str> {
    match &row.cells[usize::from(has_name)..] {
        [packed] if packed.bytes().all(|digit| matches!(digit, b'0' | b'1')) => {
            (0..packed.len()).map(|at| &packed[at..=at]).collect()
        }
        cells => cells.iter().map(String::as_str).collect(),
    }
}

/// Whether the rows are meant as a matrix, even one with a fault that its reader will then name.
pub fn is_shaped(rows: &[TableRow]) -> bool {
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
