//! What may stand above a maze's rows: a title, its size, or the header of a Moving AI map.

use crate::base::text::{counted, excerpt};
use crate::base::{Kind, Result};
use crate::formats::graph::source::GraphText;

/// A line's number and its text.
pub type NumberedLine<'a> = (usize, &'a str);

const MOST_LINES: usize = 6;

#[derive(Default)]
pub struct MazeHeading {
    /// The number of its last line, or 0.
    pub end: usize,
    /// The side of a square, or the rows and the columns in either order. It is empty if none is given.
    size: Vec<usize>,
    /// The first line of further numbers, such as where the start is.
    places: Option<usize>,
    pub is_moving_ai: bool,
    pub notes: Vec<String>,
}

impl MazeHeading {
    /// `lines` are those that are not blank. The last is always a row.
    pub fn of(lines: &[NumberedLine]) -> MazeHeading {
        let mut heading = MazeHeading::default();
        let Some(((_, last), above)) = lines.split_last() else { return heading };
        for &(line, text) in above.iter().take(MOST_LINES) {
            match (&text.split_whitespace().collect::<Vec<_>>()[..], numbers(text)) {
                (["type", "octile"] | ["map"], _) => heading.is_moving_ai = true,
                // Excel's way to name the separator.
                (["sep=," | "sep=;" | "sep="], _) => {}
                (["height" | "width", number], _) => heading.size.extend(number.parse::<usize>().ok()),
                (_, Some(numbers)) if numbers.len() <= 2 && !is_row_of_bits(text, last) => {
                    if heading.size.len() + numbers.len() > 2 {
                        heading.places.get_or_insert(line);
                    } else {
                        heading.size.extend(numbers);
                    }
                }
                _ if is_title(text) && !text.contains('[') => {
                    heading
                        .notes
                        .push(format!("Line {line} (`{}`) was skipped as a title.", excerpt(text.trim())));
                }
                _ => break,
            }
            heading.end = line;
        }
        heading
    }

    /// Nothing says whether such numbers count from 0 or from 1, or whether they go across or down first.
    pub fn refuse_places(&self, source: GraphText) -> Result<()> {
        let Some(line) = self.places else { return Ok(()) };
        let error = Kind::BadFile
            .error("Above a maze, the only numbers that are read are its size.")
            .hint("Take this line out, and put `S` and `E` in the rows for the start and the end.");
        Err(source.locate_on_line(line, error))
    }

    pub fn has_size(&self) -> bool {
        !self.size.is_empty()
    }

    /// The other number of the size, if one of them is `rows`.
    pub fn columns(&self, rows: usize) -> Option<usize> {
        match self.size[..] {
            [one, other] if one == rows => Some(other),
            [one, other] if other == rows => Some(one),
            _ => None,
        }
    }

    pub fn check_size(&self, rows: usize, columns: usize) -> Result<()> {
        let said = match self.size[..] {
            [one, other] if [one, other] != [rows, columns] && [other, one] != [rows, columns] => {
                format!("{one} by {other}")
            }
            [side] if side != rows => side.to_string(),
            _ => return Ok(()),
        };
        let found = format!("{} and {}", counted(rows, "row"), counted(columns, "column"));
        Err(Kind::BadFile
            .error(format!("The size above this maze is {said}, but it has {found}."))
            .hint("Look for a row that is missing or too long, or take the size out."))
    }
}

/// Of a line such as `3 5`, `3,5` or `3x5`.
pub fn numbers(text: &str) -> Option<Vec<usize>> {
    let parts = text.split([' ', '\t', ',', ';', 'x', '×']).filter(|part| !part.is_empty());
    let number = |part: &str| part.parse().ok().filter(|_| !part.starts_with('+'));
    parts.map(number).collect::<Option<Vec<_>>>().filter(|numbers| !numbers.is_empty())
}

/// `10` may be a size or a row. A row is as wide as the others.
fn is_row_of_bits(text: &str, last_row: &str) -> bool {
    let width = |row: &str| row.chars().filter(char::is_ascii_alphanumeric).count();
    let has_bits = last_row.contains(['0', '1']);
    let is_packed = !text.trim().contains(|mark: char| !mark.is_ascii_digit());
    has_bits
        && width(text) == width(last_row)
        && (is_packed
            || text.split(|mark: char| !mark.is_ascii_digit()).all(|cell| ["", "0", "1"].contains(&cell)))
}

/// Mostly letters, with a word among them. A row of `X` has none, and a row with a slip has cells too.
fn is_title(text: &str) -> bool {
    let is_word = |word: &str| {
        let letters: Vec<char> = word.to_lowercase().chars().collect();
        letters.len() >= 3 && letters.iter().filter(|letter| !"xwsego".contains(**letter)).count() >= 2
    };
    let marks = || text.chars().filter(|mark| !mark.is_whitespace() && !",;".contains(*mark));
    let cells = text.split([' ', ',', ';', '\t']).filter(|cell| ["0", "1", "#", ".", "X"].contains(cell));
    cells.count() <= 2
        && 2 * marks().filter(|mark| mark.is_alphanumeric()).count() > marks().count()
        && text.split(|mark: char| !mark.is_alphabetic()).any(is_word)
}
