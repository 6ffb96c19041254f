//! Whether a text or a typed line is meant as a maze. It may have slips in it, which the reader will then name.

use super::grid::{ELLIPSIS, MazeGrid, SEPARATORS, is_list, is_written, starts_list};
use super::heading::{MazeHeading, NumberedLine, numbers};
use super::legend::{ENDS, STARTS, WALLS};
use crate::formats::graph::source::{GraphText, is_comment};

/// Enough of a text to tell whether it is a maze.
const SAMPLED_CHARACTERS: usize = 10_000;
/// What a list or a spreadsheet puts around cells.
const PUNCTUATION: &str = ",;\t[]()'\"";
const DOTS: [char; 3] = ['.', '·', ELLIPSIS];

pub enum Likeness {
    None,
    /// It has little but the usual marks, as the edge `S E` between two rules of `#` has.
    Marks,
    /// Rows of 0 and 1, which may as well be a matrix.
    Bits {
        rows: usize,
        columns: usize,
    },
    /// Rows of walls with ways between them.
    Drawing,
}

pub fn likeness(source: GraphText) -> Likeness {
    let sample = start_of(source.text);
    let lines: Vec<NumberedLine> = (1..).zip(sample.lines().filter(|line| is_written(line))).collect();
    let (heading, rows) = if is_list(source) {
        (MazeHeading::default(), rows_of_list(source))
    } else {
        let heading = MazeHeading::of(&lines);
        let rows = lines[heading.end..].iter().map(|(_, text)| text.to_string()).collect();
        (heading, rows)
    };
    let is_map = heading.is_moving_ai && sample.contains("type octile");
    let has_floor = |line: &str| line.trim().contains(['.', ' ']) || line.contains(['S', 's', 'E', 'e']);
    if is_map || has_its_size(&rows, &heading) || is_drawing(&rows) {
        Likeness::Drawing
    } else if has_usual_marks(sample) && sample.contains(['#', '█', '.']) && sample.lines().any(has_floor) {
        Likeness::Marks
    } else {
        bits(source, &rows).unwrap_or(Likeness::None)
    }
}

/// Whether the line after `graph maze` begins a maze, and so is neither a command nor a comment.
pub fn is_first_line(line: &str) -> bool {
    // Two numbers that are pegs make a move.
    let is_size_or_bits =
        numbers(line).is_some_and(|numbers| numbers.len() > 2 || numbers.iter().any(|&number| number > 2));
    let is_row = has_usual_marks(line) || MarkCounts::of(line, wall_of(line)).is_mostly_scenery();
    is_row || is_size_or_bits || starts_list(line.trim_start()) || line.trim() == "type octile"
}

fn start_of(text: &str) -> &str {
    &text[..text.floor_char_boundary(SAMPLED_CHARACTERS)]
}

/// A long list is not parsed for this, and is taken to have a row on each line.
fn rows_of_list(source: GraphText) -> Vec<String> {
    let body = start_of(source.body());
    match (body == source.body()).then(|| MazeGrid::read(source)) {
        Some(Ok(grid)) => grid.rows.iter().map(|row| row.marks.iter().collect()).collect(),
        _ => body[body.find('[').unwrap_or(0)..]
            .split([']', '\n'])
            .filter(|row| cells(row).next().is_some())
            .map(String::from)
            .collect(),
    }
}

fn has_usual_marks(text: &str) -> bool {
    let is_usual = |mark: &char| "#█.SsEe".contains(*mark) || SEPARATORS.contains(mark) || *mark == ELLIPSIS;
    let marks = text.chars().filter(|mark| !mark.is_whitespace());
    let (usual, others): (Vec<char>, Vec<char>) = marks.partition(is_usual);
    usual.len() > 4 * others.len()
}

/// Rows that are two wide are pairs, and two that are three wide may be edges with weights.
fn bits(source: GraphText, rows: &[String]) -> Option<Likeness> {
    let is_of_bits = |row: &String| {
        let parts: Vec<&str> = row
            .split(|mark| mark == ' ' || PUNCTUATION.contains(mark))
            .filter(|part| !part.is_empty())
            .collect();
        cells(row).all(|mark| matches!(mark, '0' | '1') || is_end(mark))
            && (parts.len() == 1 || parts.iter().all(|part| part.len() == 1))
    };
    if !rows.iter().all(is_of_bits) || rows.concat().matches(is_end).count() > 2 {
        return None;
    }
    let widths: Vec<usize> = match MazeGrid::read(source) {
        Ok(grid) => grid.rows.iter().map(|row| row.marks.len()).collect(),
        // The numbers above the rows may be what is not understood.
        Err(_) => rows.iter().map(|row| cells(row).count()).collect(),
    };
    let (rows, columns) = (widths.len(), *widths.first()?);
    let is_grid =
        widths.iter().all(|&width| width == columns) && rows >= 2 && columns >= 3 && rows * columns >= 8;
    is_grid.then_some(Likeness::Bits { rows, columns })
}

/// Whether the numbers on top are the size of a block with walls in it, whatever else it has.
fn has_its_size(rows: &[String], heading: &MazeHeading) -> bool {
    heading.has_size()
        && is_rectangle(rows)
        && rows.first().is_some_and(|first| heading.check_size(rows.len(), width(first)).is_ok())
        && rows.iter().any(|row| MarkCounts::of(row, wall_of(row)).is_mostly_scenery())
        && rows.iter().any(|row| row.chars().any(|mark| !row.starts_with(mark)))
}

/// A banner of `#` above a list of edges is drawn too. So what has other lines below it must be unmistakable.
fn is_drawing(rows: &[String]) -> bool {
    if rows.len() >= 3 && rows.iter().all(|row| is_of_lines(row)) {
        return true;
    }
    let Some(wall) = wall_of(&rows.concat()) else { return false };
    let is_row = |row: &&String| {
        let fills_its_place =
            width(row) == width(&rows[0]) && row.contains(wall) && !row.contains([' ', ',', '\t']);
        MarkCounts::of(row, Some(wall)).could_be_row() || (fills_its_place && !wall.is_alphabetic())
    };
    let (picture, below) = rows.split_at(rows.iter().take_while(is_row).count());
    let (all, data) = (picture.concat(), below.iter().filter(|row| !is_comment(row)).count());
    let tally = MarkCounts::of(&all, Some(wall));
    let has_way = |row: &String| row.contains(wall) && row.trim().chars().any(|mark| mark != wall);
    let has_letter = |letters: &str| all.contains(|mark| letters.contains(mark));
    let has_landmarks = all.contains(DOTS) || (has_letter(STARTS) && has_letter(ENDS));
    let is_unmistakable = picture.len() >= data.max(3) && is_rectangle(picture) && has_landmarks;
    picture.len() >= 2
        && (picture.iter().any(has_way) || has_landmarks)
        && tally.walls > 0
        && tally.others <= (tally.walls + tally.dots).max(6) / 3
        && (data == 0 || is_unmistakable)
}

/// The marks in a row.
struct MarkCounts {
    walls: usize,
    dots: usize,
    others: usize,
    /// Whether the others are all letters that mark an end.
    has_only_ends: bool,
    has_word: bool,
    is_walled_in: bool,
    /// Whether it starts with one of its two letters, as the edges `A B` and `X A` do.
    is_pair: bool,
}

impl MarkCounts {
    fn of(row: &str, wall: Option<char>) -> MarkCounts {
        let is_other = |mark: &char| Some(*mark) != wall && !DOTS.contains(mark) && !"-_".contains(*mark);
        let is_text = |mark: char| mark.is_alphanumeric() && is_other(&mark) && !is_end(mark);
        MarkCounts {
            walls: cells(row).filter(|&mark| Some(mark) == wall).count(),
            dots: row.matches(DOTS).count(),
            others: cells(row).filter(is_other).count(),
            has_only_ends: cells(row).filter(is_other).all(is_end),
            has_word: row.chars().zip(row.chars().skip(1)).any(|(one, next)| is_text(one) && is_text(next)),
            is_walled_in: wall.is_some_and(|wall| row.starts_with(wall) && row.trim_end().ends_with(wall)),
            is_pair: row.starts_with(char::is_alphabetic)
                && cells(row).map(char::is_alphabetic).eq([true; 2]),
        }
    }

    fn is_mostly_scenery(&self) -> bool {
        let scenery = self.walls + self.dots;
        let has_stray_dots = self.walls == 0 && !self.has_only_ends;
        scenery >= 2 && (scenery >= self.others || self.is_walled_in) && !self.has_word && !has_stray_dots
    }

    fn could_be_row(&self) -> bool {
        self.is_mostly_scenery() || (self.has_only_ends && !self.is_pair)
    }
}

/// Such as `+--+--+` and `|  |  |`, which are refused with how to write a maze.
fn is_of_lines(row: &str) -> bool {
    row.contains(['+', '|'])
        && cells(row).all(|mark| "+-|_".contains(mark) || is_end(mark))
        && row.matches(is_end).count() < 2
}

/// The commonest mark that could be a wall.
fn wall_of(text: &str) -> Option<char> {
    let walls = WALLS.iter().flat_map(|walls| walls.chars()).chain(['x']).filter(|&wall| text.contains(wall));
    walls.max_by_key(|&wall| text.matches(wall).count())
}

fn is_rectangle(rows: &[String]) -> bool {
    rows.iter().all(|row| width(row) == width(&rows[0]))
}

fn width(row: &str) -> usize {
    row.trim_end().chars().count()
}

fn is_end(mark: char) -> bool {
    STARTS.contains(mark) || ENDS.contains(mark)
}

fn cells(row: &str) -> impl Iterator<Item = char> {
    row.chars().filter(|&mark| mark != ' ' && !PUNCTUATION.contains(mark))
}
