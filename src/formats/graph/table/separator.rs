//! Works out what splits a table's cells.

use crate::formats::graph::format::is_number;
use crate::formats::graph::source::{GraphText, trailing_comment};
use crate::formats::spreadsheet::cell_text;

const SAMPLE_LINES: usize = 200;
const SAMPLE_BYTES: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Tabs,
    Semicolons,
    Commas,
    Bars,
    /// Any run of spaces and tabs.
    Spaces,
}

impl Separator {
    /// The mark on the most lines. In a tie, the one less likely to be part of a name or a number wins.
    pub fn of(source: GraphText) -> Separator {
        let outlines = source.lines().take(SAMPLE_LINES).map(|(_, line)| outline(line));
        let lines: Vec<String> = outlines.filter(|line| line.contains([' ', '\t', ';', ',', '|'])).collect();
        let split_by = |mark: Separator| lines.iter().filter(move |line| line.contains(mark.character()));
        let marks = [Separator::Bars, Separator::Commas, Separator::Semicolons, Separator::Tabs];
        let best = marks.into_iter().max_by_key(|&mark| split_by(mark).count()).unwrap_or(Separator::Spaces);
        let count = split_by(best).count();
        let is_spaces = match best {
            _ if !lines.last().is_some_and(|last| last.contains(best.character()))
                && count * 2 <= lines.len() =>
            {
                true
            }
            Separator::Commas => split_by(best).all(|line| ends_in_decimal_comma(line)),
            Separator::Tabs => mixes_tabs_and_spaces(&lines),
            _ => false,
        };
        if is_spaces { Separator::Spaces } else { best }
    }

    pub fn character(self) -> char {
        match self {
            Separator::Tabs => '\t',
            Separator::Semicolons => ';',
            Separator::Commas => ',',
            Separator::Bars => '|',
            Separator::Spaces => ' ',
        }
    }

    pub fn form(self) -> &'static str {
        match self {
            Separator::Tabs => "split by tabs",
            Separator::Semicolons => "split by semicolons",
            Separator::Commas => "split by commas",
            Separator::Bars => "split by bars",
            Separator::Spaces => "split by spaces",
        }
    }
}

/// A line without the marks that split nothing: those in quotes, in a comment, or in networkx's `{...}`.
fn outline(line: &str) -> String {
    let line = line[..line.floor_char_boundary(SAMPLE_BYTES)].trim_matches(' ');
    let mut outline = String::new();
    let mut awaited: &[char] = &[];
    for (at, c) in line.char_indices() {
        if awaited.contains(&c) {
            awaited = &[];
        } else if awaited.is_empty() {
            let can_open = c == '"' || !(outline.ends_with(char::is_alphanumeric) || is_guarded(&line[at..]));
            let closers = if c == '{' { Some(&['}'][..]) } else { closers(c) };
            awaited = closers
                .filter(|&closers| can_open && line[at + c.len_utf8()..].contains(closers))
                .unwrap_or(&[]);
            outline.push(if awaited.is_empty() { c } else { 'q' });
        }
    }
    outline.truncate(trailing_comment(&outline).unwrap_or(outline.len()));
    outline.replace(",\t", ",").replace(";\t", ";")
}

/// Whether some rows have spaces where the others have tabs. A title on the first line does not count.
fn mixes_tabs_and_spaces(lines: &[String]) -> bool {
    let cells = || lines.iter().filter(|line| line.contains('\t')).flat_map(|line| line.split('\t'));
    let names_node = |line: &str| line.split(' ').take(2).any(|word| cells().any(|cell| cell == word));
    let mut untabbed = lines.iter().enumerate().filter(|(_, line)| !line.contains('\t'));
    !cells().any(|cell| cell.contains(' ')) && untabbed.any(|(at, line)| at > 0 || names_node(line))
}

/// As in `A B 20,5`.
fn ends_in_decimal_comma(line: &str) -> bool {
    let Some((names, last)) = line.rsplit_once(' ') else { return false };
    names.split_whitespace().count() == 2 && !names.contains(',') && is_number(last)
}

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
