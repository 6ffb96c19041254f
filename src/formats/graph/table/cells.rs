//! What people put in and around cells that CSV does not know: padding, other quotes, arrows and comments.

use super::separator::{Separator, closers, is_guarded};
use crate::base::limits::{GRAPH_NODES, NAME_BYTES};
use crate::base::{Error, Kind, Result};
use crate::formats::graph::format::is_number;
use crate::formats::graph::source::{is_comment, trailing_comment};
use crate::formats::spreadsheet::cell_text;

const LINKS: [&str; 7] = ["-", "--", "–", "<->", "->", "-->", "→"];

/// Whether a cell holds a link that was not taken as one, as in `A -> B -> C` or `A -> B, C`.
pub fn holds_link(cell: &str) -> bool {
    (cell.len() > 1 && LINKS.contains(&cell))
        || [" -> ", " --> ", " → ", " -- "].iter().any(|link| cell.contains(link))
}

/// The name that a cell stands for.
pub fn name_in(cell: &str) -> &str {
    let cell = cell.trim();
    let mut characters = cell.chars();
    let quoted =
        characters.next().and_then(closers).and_then(|closers| characters.as_str().strip_suffix(closers));
    quoted.map_or_else(|| cell_text(cell), str::trim)
}

/// Whether a cell would be misread if it were written bare between commas.
pub fn needs_quotes(cell: &str) -> bool {
    is_comment(cell)
        || cell_text(cell).contains(|c| matches!(c, ';' | '|' | '#' | '{') || closers(c).is_some())
}

/// The names in a piece of a line.
pub fn names_in(text: &str, separator: Separator) -> Result<Vec<String>> {
    let mut names = cells(text.split(separator.character()), separator, true)?;
    names.retain(|name| !name.is_empty());
    Ok(names)
}

/// Turns the pieces between separators into cells, with no empty ones at the end.
///
/// `may_be_quoted` is false where the csv crate has dealt with every quote.
pub fn cells<'a>(
    mut pieces: impl Iterator<Item = &'a str> + Clone,
    separator: Separator,
    may_be_quoted: bool,
) -> Result<Vec<String>> {
    let mut cells = Vec::new();
    while let Some(piece) = pieces.next() {
        GRAPH_NODES.check(cells.len())?;
        if may_be_quoted && let Some(whole) = rejoin(piece, &mut pieces, separator)? {
            cells.push(name_in(&whole).to_string());
        } else if separator == Separator::Spaces && !piece.contains(' ') {
            cells.extend(piece.split_whitespace().map(|word| name_in(word).to_string()));
        } else {
            cells.push(name_in(piece).to_string());
        }
    }
    cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    Ok(cells)
}

/// Puts together a quoted name that was split at a separator inside it.
fn rejoin<'a>(
    first: &str,
    pieces: &mut (impl Iterator<Item = &'a str> + Clone),
    separator: Separator,
) -> Result<Option<String>> {
    let mut characters = first.trim().chars();
    let Some((opener, closers)) = characters.next().and_then(|c| Some((c, closers(c)?))) else {
        return Ok(None);
    };
    if characters.as_str().contains(closers) || is_guarded(first.trim()) {
        return Ok(None);
    }
    let (mut whole, mut ahead) = (first.to_string(), pieces.clone());
    while let Some(piece) = ahead.next().filter(|_| whole.len() <= NAME_BYTES.max) {
        whole.push(separator.character());
        whole.push_str(piece);
        if piece.trim_end().ends_with(closers) {
            *pieces = ahead;
            return Ok(Some(whole));
        }
    }
    // A lone apostrophe starts names such as 's-Hertogenbosch.
    if matches!(opener, '\'' | '‘') { Ok(None) } else { Err(unclosed_quote()) }
}

pub fn unclosed_quote() -> Error {
    Kind::BadFile.error("A quote is not closed on its line.").hint("Add the closing quote.")
}

/// The length of the comment that ends a line, outside any quotes.
pub fn comment_length(line: &str) -> usize {
    let is_outside_quotes = |&at: &usize| line[..at].matches(['"', '“', '”']).count().is_multiple_of(2);
    trailing_comment(line).filter(is_outside_quotes).map_or(0, |at| line.len() - at)
}

/// Turns the words of `May Pen -> Mandeville` into its two names, and says whether there was an arrowhead.
pub fn join_around_link(words: &mut Vec<String>) -> bool {
    let mut links = words.iter().enumerate().filter(|(_, word)| LINKS.contains(&word.as_str()));
    let (Some((at, link)), None) = (links.next(), links.next()) else { return false };
    if at == 0 || at + 1 == words.len() {
        return false;
    }
    let is_arrow = link.ends_with(['>', '→']) && !link.starts_with('<');
    let has_weight = words.len() > at + 2 && at == 1 && words.last().is_some_and(|last| is_number(last));
    let weight = words.pop_if(|_| has_weight);
    *words = [words[..at].join(" "), words[at + 1..].join(" ")].into_iter().chain(weight).collect();
    is_arrow
}
