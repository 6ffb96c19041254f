//! Keeps text from being run as a formula when a CSV file is opened in a spreadsheet.

use std::borrow::Cow;

const OTHER_SEPARATORS: [char; 2] = [';', '\t'];

/// Puts an apostrophe before text that a spreadsheet would take for a formula.
pub fn text_cell(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { Cow::Owned(format!("'{text}")) } else { Cow::Borrowed(text) }
}

/// A line of CSV. Spreadsheets in many countries split at semicolons, and some at tabs, so a cell with either is quoted.
pub fn row<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    let mut cells = Vec::new();
    for text in texts {
        // A negative number is no formula, and a guard would make it text.
        if text.starts_with('-') && text.parse::<f64>().is_ok_and(f64::is_finite) {
            cells.push(text.to_string());
            continue;
        }
        // Such a spreadsheet heeds only a quote that begins the line, so in a later cell each piece is guarded.
        let pieces = text.split_inclusive(OTHER_SEPARATORS).map(text_cell);
        let guarded: String = if cells.is_empty() { text_cell(text).into() } else { pieces.collect() };
        let needs_quotes = guarded.contains(OTHER_SEPARATORS) || guarded.contains([',', '"', '\r', '\n']);
        cells.push(if needs_quotes { format!("\"{}\"", guarded.replace('"', "\"\"")) } else { guarded });
    }
    cells.join(",") + "\n"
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
