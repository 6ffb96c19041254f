//! CSV files, as spreadsheets open and save them. No text that is written can be run as a formula.

use std::borrow::Cow;

use super::zip::is_zip;
use crate::base::limits::Limit;
use crate::base::text::{decode, tidy};
use crate::base::{Error, Kind, Result};

/// Which one a spreadsheet splits at depends on its country.
pub const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// How a workbook begins, if Excel saved it in its older format or with a password.
const OLD_WORKBOOK: &[u8] = b"\xd0\xcf\x11\xe0";

pub struct SheetRow<'a> {
    pub line: usize,
    /// As it is written.
    pub text: &'a str,
    pub cells: Vec<String>,
    pub follows_blank: bool,
}

impl SheetRow<'_> {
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

pub fn text_of(bytes: &[u8]) -> Result<String> {
    let save_as_csv = |error: Error| error.hint("In your spreadsheet, use Save As, and choose CSV UTF-8.");
    if is_zip(bytes) || bytes.starts_with(OLD_WORKBOOK) {
        return Err(save_as_csv(Kind::BadFile.error("This is a workbook or a zip, and not a CSV file.")));
    }
    Ok(tidy(&decode(bytes).map_err(save_as_csv)?).into_owned())
}

/// Those that are not empty, with their cells trimmed and their guards taken off.
pub fn rows(text: &str, separator: char, most: Limit) -> Result<Vec<SheetRow<'_>>> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator as u8)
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
        let unguarded = |cell| pieces(cell, separator).map(cell_text).collect::<String>().trim().to_string();
        let cells = record.iter().map(unguarded).collect();
        rows.push(SheetRow { line, text: written, cells, follows_blank: follows_blank || empty_lines > 0 });
        follows_blank = false;
        most.check(rows.len())?;
    }
    Ok(rows)
}

/// What a spreadsheet from another country would make of a cell.
fn pieces(cell: &str, separator: char) -> impl Iterator<Item = &str> {
    cell.split_inclusive(move |mark| mark != separator && SEPARATORS.contains(&mark))
}

/// Puts an apostrophe before text that a spreadsheet would take for a formula.
pub fn text_cell(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { Cow::Owned(format!("'{text}")) } else { Cow::Borrowed(text) }
}

pub fn row<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    row_with(',', texts)
}

/// A line of CSV. A cell that has any of the separators is quoted.
pub fn row_with<'a>(separator: char, texts: impl IntoIterator<Item = &'a str>) -> String {
    let mut cells = Vec::new();
    for text in texts {
        // A negative number is no formula, and a guard would make it text.
        if text.starts_with('-') && text.parse::<f64>().is_ok_and(f64::is_finite) {
            cells.push(text.to_string());
            continue;
        }
        // A spreadsheet that splits at another mark heeds only a quote that begins the line, so in a later cell each piece is guarded.
        let pieces = pieces(text, separator).map(text_cell);
        let guarded: String = if cells.is_empty() { text_cell(text).into() } else { pieces.collect() };
        let needs_quotes = guarded.contains(SEPARATORS) || guarded.contains(['"', '\r', '\n']);
        cells.push(if needs_quotes { format!("\"{}\"", guarded.replace('"', "\"\"")) } else { guarded });
    }
    cells.join(&separator.to_string()) + "\n"
}

/// Undoes `text_cell`.
pub fn cell_text(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}

/// Text that only looks guarded is guarded again, so that `cell_text` can tell the two apart.
fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.starts_with(['\t', '\r', '\n']) || text.trim_start().starts_with(['=', '+', '-', '@'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_separator_sets_a_formula_free() {
        assert_eq!(
            row(["Ann;=1+1", "a;=2", "\"Lee\", B", "=3", "ok"]),
            "\"Ann;=1+1\",\"a;'=2\",\"\"\"Lee\"\", B\",'=3,ok\n"
        );
        assert_eq!(row(["-3", "-0.5", "-3+A1"]), "-3,-0.5,'-3+A1\n");
    }

    #[test]
    fn formulas_are_guarded_and_read_back() {
        for text in ["=1+1", "+1", "- - 012", "@SUM(A1)", " =1", "\tx", "'=1"] {
            assert_eq!(text_cell(text), format!("'{text}"));
            assert_eq!(cell_text(&text_cell(text)), text);
        }
        for text in ["Ann", "'Tis", "a=b", ""] {
            assert_eq!([&text_cell(text), cell_text(text)], [text, text]);
        }
    }
}
