//! Splits a roster into rows of cells.

use crate::base::{Kind, Result, limits};
use crate::formats::spreadsheet::cell_text;

pub struct RosterRow<'a> {
    pub line: usize,
    /// As it is written.
    pub text: &'a str,
    pub cells: Vec<String>,
    pub follows_blank: bool,
}

impl RosterRow<'_> {
    /// Empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn is_lone_cell(&self) -> bool {
        self.filled().count() == 1
    }
}

/// Those that are not empty, with their cells tidied.
pub fn split(text: &str, separator: u8) -> Result<Vec<RosterRow<'_>>> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let (mut rows, mut record) = (Vec::new(), csv::StringRecord::new());
    let (mut start, mut next_line, mut follows_blank) = (0, 1, false);
    let not_csv = |error: csv::Error| Kind::BadFile.error(format!("This is not CSV: {error}."));
    while reader.read_record(&mut record).map_err(not_csv)? {
        // The reader passes over empty lines, and counts them as part of the record that follows.
        let end = reader.position().byte() as usize;
        let read = text.get(start..end).unwrap_or_default();
        let empty_lines = read.len() - read.trim_start_matches('\n').len();
        let (line, written) = (next_line + empty_lines, read.trim());
        (start, next_line) = (end, next_line + read.matches('\n').count());

        if written.contains('\n') && !written.matches('"').count().is_multiple_of(2) {
            return Err(Kind::BadFile
                .error(format!("Line {line} opens a quote that is never closed."))
                .hint("It would swallow the students below it. Close it, or take it out."));
        }
        // Excel takes a first line such as `sep=;` to name the separator.
        if record.iter().all(|cell| ["", "sep="].contains(&cell.trim())) {
            follows_blank = true;
            continue;
        }
        let tidied = |cell| cell_text(cell).split_whitespace().collect::<Vec<_>>().join(" ");
        let cells = record.iter().map(tidied).collect();
        rows.push(RosterRow { line, text: written, cells, follows_blank: follows_blank || empty_lines > 0 });
        follows_blank = false;
        limits::ROSTER_ROWS.check(rows.len())?;
    }
    Ok(rows)
}

/// Whether a mark parts cells on at least half of the lines.
pub fn is_common(text: &str, mark: u8) -> bool {
    let lines = || text.lines().filter(|line| !line.trim().is_empty());
    let has_mark = |line: &&str| line.split('"').step_by(2).any(|part| part.contains(char::from(mark)));
    2 * lines().filter(has_mark).count() >= lines().count()
}
