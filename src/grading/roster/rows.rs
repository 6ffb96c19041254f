//! Splits a roster into rows of cells.

use crate::base::{Result, limits};
use crate::formats::spreadsheet::{self, SheetRow};

/// With one space between the words of each cell.
pub fn split(text: &str, separator: char) -> Result<Vec<SheetRow<'_>>> {
    let mut rows = spreadsheet::rows(text, separator, limits::ROSTER_ROWS)?;
    for cell in rows.iter_mut().flat_map(|row| &mut row.cells) {
        *cell = cell.split_whitespace().collect::<Vec<_>>().join(" ");
    }
    Ok(rows)
}

/// Whether a mark parts cells on at least half of the lines.
pub fn is_common(text: &str, mark: char) -> bool {
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let has_mark = |line: &&str| line.split('"').step_by(2).any(|part| part.contains(mark));
    2 * lines().filter(has_mark).count() >= lines().count()
}
