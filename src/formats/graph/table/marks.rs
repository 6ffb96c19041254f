//! What the characters of a cell say, before it is known where cells end.

use crate::formats::spreadsheet::cell_text;

/// The quotes that close `opener`, if it is a quote.
pub fn closers(opener: char) -> Option<&'static [char]> {
    match opener {
        '"' => Some(&['"']),
        '\'' => Some(&['\'']),
        '‘' => Some(&['’']),
        '“' | '”' | '„' => Some(&['”', '“']),
        _ => None,
    }
}

/// Whether a leading apostrophe is there to stop a formula, and so opens no quote.
pub fn is_guarded(text: &str) -> bool {
    cell_text(text).len() < text.len()
}

/// Allows a sign, either mark for decimals or thousands, and an exponent as numpy writes it.
pub fn is_number(cell: &str) -> bool {
    let (digits, exponent) = cell.split_once('e').unwrap_or((cell, "+0"));
    let digits = digits.trim_start_matches(['-', '+']);
    digits.contains(|c: char| c.is_ascii_digit())
        && digits.chars().all(|c| matches!(c, '0'..='9' | '.' | ','))
        && exponent.starts_with(['-', '+'])
        && exponent.parse::<i32>().is_ok()
}
