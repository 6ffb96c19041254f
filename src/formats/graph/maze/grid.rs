//! From a maze's text to its rows of marks, whatever parts the cells.

use super::heading::{MazeHeading, NumberedLine};
use crate::base::{Result, limits};
use crate::formats::graph::format::bit;
use crate::formats::graph::literal::with_commas;
use crate::formats::graph::source::GraphText;
use crate::syntax::python::{self, Numeral, PyValue};

pub const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// What a phone or a word processor makes of three dots.
pub const ELLIPSIS: char = '…';
/// Every other line may be blank.
const MOST_LINES: usize = 2 * limits::MAZE_SIDE.max;
/// Enough of a row to show that it is past the limit.
const MOST_READ: usize = limits::MAZE_SIDE.max + 1;

#[derive(Default)]
pub struct MazeGrid {
    pub heading: MazeHeading,
    pub rows: Vec<MazeRow>,
    pub notes: Vec<String>,
}

pub struct MazeRow {
    pub line: usize,
    /// One for each cell, with none of the spaces that end the line.
    pub marks: Vec<char>,
}

impl MazeGrid {
    pub fn read(source: GraphText) -> Result<MazeGrid> {
        let mut grid = if is_list(source) { of_list(source)? } else { of_lines(source)? };
        let is_double_spaced = grid.rows.iter().skip(1).step_by(2).all(|row| row.marks.is_empty());
        if grid.has_marked_floor() || is_double_spaced {
            grid.rows.retain(|row| !row.marks.is_empty());
        }
        limits::MAZE_SIDE
            .check(grid.columns().max(grid.rows.len()))
            .map_err(|error| error.within(source.origin))?;
        Ok(grid)
    }

    pub fn columns(&self) -> usize {
        self.rows.iter().map(|row| row.marks.len()).max().unwrap_or(0)
    }

    pub fn marks(&self) -> impl Iterator<Item = char> {
        self.rows.iter().flat_map(|row| row.marks.iter().copied())
    }

    /// As against one of spaces.
    pub fn has_marked_floor(&self) -> bool {
        self.marks().any(|mark| ".·-_0".contains(mark))
    }
}

/// Whether the rows are in a list, as Python or JSON writes one.
pub fn is_list(source: GraphText) -> bool {
    starts_list(source.body())
}

pub fn starts_list(text: &str) -> bool {
    let value = python::assignment(text).map_or(text, |(_, value)| value);
    let is_in_call = |(name, inside): (&str, &str)| name.ends_with("array") && inside.starts_with('[');
    value.starts_with('[') || value.split_once('(').is_some_and(is_in_call)
}

fn of_list(source: GraphText) -> Result<MazeGrid> {
    limits::LITERAL_BYTES.check(source.text.len()).map_err(|error| error.within(source.origin))?;
    let (body, offset) = (source.body(), source.offset_of(source.body()));
    let lines = || body.lines().map(|line| line.trim().trim_end_matches(',')).filter(|line| !line.is_empty());
    // `print(row)` leaves out the brackets around them all.
    let is_printed = lines().count() > 1
        && lines().all(|line| line.starts_with('[') && line.ends_with(']'))
        && !body.starts_with("[[");
    let text = if is_printed {
        format!("[{}]", lines().collect::<Vec<_>>().join(",")).into()
    } else {
        with_commas(body, 0)
    };
    let list = python::parse(&text).map_err(|error| source.locate_span(offset, error))?;

    let line = source.line_at(offset);
    let row = |row: &PyValue| {
        let marks = match row {
            PyValue::Text(text) => text.chars().collect(),
            row => row.as_slice()?.iter().map(mark_of_item).collect::<Option<_>>()?,
        };
        Some(MazeRow { line, marks })
    };
    let rows = list.as_slice().and_then(|rows| rows.iter().map(row).collect()).ok_or_else(|| {
        source
            .fault(offset, "Each row of a maze must be a string, or a list with one mark for each cell.")
            .hint("For example: `['#####', '#S.E#', '#####']`.")
    })?;
    Ok(MazeGrid { rows, ..MazeGrid::default() })
}

fn mark_of_item(item: &PyValue) -> Option<char> {
    match item {
        PyValue::Text(text) if text.is_empty() => Some(' '),
        PyValue::Text(text) => text.parse().ok(),
        PyValue::Number(Numeral(digits)) => digit(digits).unwrap_or(digits).parse().ok(),
        _ => None,
    }
}

/// How the cells of a row are parted.
#[derive(Clone, Copy, PartialEq)]
enum Parting {
    None,
    /// As `print(*row)` writes them.
    Spaces,
    /// By any number of spaces, as `np.savetxt` writes them.
    Numbers,
    Separator(char),
}

pub fn is_written(line: &str) -> bool {
    !line.trim().is_empty() && !line.trim_start().starts_with("```")
}

/// From the first row to the last, without the margin that they share.
fn of_lines(source: GraphText) -> Result<MazeGrid> {
    let too_many = || limits::MAZE_SIDE.exceeded().within(source.origin);
    let numbered = || (1..).zip(source.text.lines());
    let written: Vec<NumberedLine> =
        numbered().filter(|(_, text)| is_written(text)).take(MOST_LINES + 1).collect();
    if written.len() > MOST_LINES {
        return Err(too_many());
    }
    let mut heading = MazeHeading::of(&written);
    heading.refuse_places(source)?;
    let written: Vec<&str> =
        written.iter().filter(|(line, _)| *line > heading.end).map(|(_, text)| *text).collect();
    let indents = written.iter().map(|line| line.len() - line.trim_start_matches([' ', '\t']).len());
    let margin = indents.min().unwrap_or(0);
    let parting = parting_of(&written, margin);
    let has_zeros = has_zeros(&written);

    let has_cells = |line: &str| match parting {
        Parting::Separator(separator) => line.contains(separator),
        _ => is_written(line),
    };
    let mut rows = Vec::new();
    for (line, text) in numbered().skip(heading.end).skip_while(|(_, text)| !has_cells(text)) {
        let inside = text.get(margin..).unwrap_or_default();
        let marks: Vec<char> = match parting {
            _ if text.trim().is_empty() && !has_cells(text) => Vec::new(),
            Parting::None => marks_of(inside).take(MOST_READ).collect(),
            Parting::Spaces => marks_of(inside).step_by(2).take(MOST_READ).collect(),
            Parting::Numbers => text.split_whitespace().flat_map(marks_of_cell).take(MOST_READ).collect(),
            // Where 0 is written out, the empty cells around the maze are no part of it.
            Parting::Separator(separator) => {
                match if has_zeros { text.trim_matches([separator, ' ']) } else { text } {
                    "" => Vec::new(),
                    cells => cells.split(separator).flat_map(marks_of_cell).take(MOST_READ).collect(),
                }
            }
        };
        if rows.len() < MOST_LINES {
            rows.push(MazeRow { line, marks });
        } else if !marks.is_empty() {
            return Err(too_many());
        }
    }
    while rows.pop_if(|row| row.marks.is_empty()).is_some() {}
    let mut notes = std::mem::take(&mut heading.notes);
    notes.extend(
        (parting == Parting::Spaces).then(|| "The spaces between its cells were passed over.".into()),
    );
    Ok(MazeGrid { heading, rows, notes })
}

fn parting_of(lines: &[&str], margin: usize) -> Parting {
    // A tab at either end of a line may be an empty cell, or only a margin.
    let parts_cells = |&mark: &char| {
        lines.iter().all(|line| line.contains(mark)) && lines.iter().any(|line| line.trim().contains(mark))
    };
    let is_spaced = |line: &&str| marks_of(&line[margin..]).skip(1).step_by(2).all(|mark| mark == ' ');
    let has_gap = |line: &&str| line.trim().contains(' ');
    let is_of_numbers =
        |line: &&str| has_gap(line) && line.split_whitespace().all(|cell| digit(cell).is_some());
    match SEPARATORS.into_iter().find(parts_cells) {
        Some(separator) => Parting::Separator(separator),
        None if has_zeros(lines) && lines.iter().all(is_of_numbers) => Parting::Numbers,
        None if lines.len() > 1 && lines.iter().all(is_spaced) && lines.iter().any(has_gap) => {
            Parting::Spaces
        }
        None => Parting::None,
    }
}

fn has_zeros(lines: &[&str]) -> bool {
    lines.iter().flat_map(|line| line.split([' ', ',', ';', '\t', '"'])).any(|cell| digit(cell) == Some("0"))
}

/// Of a cell such as `1` or `0.0`.
fn digit(cell: &str) -> Option<&'static str> {
    bit(cell).filter(|_| cell.starts_with(['0', '1'])).map(|is_one| if is_one { "1" } else { "0" })
}

fn marks_of(text: &str) -> impl Iterator<Item = char> {
    text.trim_end().chars().flat_map(|mark| match mark {
        ELLIPSIS => std::iter::repeat_n('.', 3),
        _ => std::iter::repeat_n(mark, 1),
    })
}

/// A spreadsheet's empty cell is open.
fn marks_of_cell(cell: &str) -> impl Iterator<Item = char> {
    let cell = cell.trim().trim_matches('"');
    marks_of(if cell.is_empty() { "." } else { digit(cell).unwrap_or(cell) })
}
