//! Keeps text from being run as a formula when a CSV file is opened in a spreadsheet.

use std::borrow::Cow;

/// Puts an apostrophe before text that a spreadsheet would take for a formula.
pub fn text_cell(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { Cow::Owned(format!("'{text}")) } else { Cow::Borrowed(text) }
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
