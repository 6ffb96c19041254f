//! A maze as rows of characters, or as a spreadsheet's cells.

use super::source::Source;
use crate::base::{Kind, Result, limits};
use crate::graph::puzzles::{Cell, Maze, Tile};

const WALLS: [char; 2] = ['#', '█'];
const FLOORS: [char; 2] = ['.', ' '];
const LETTERS: [char; 4] = ['S', 's', 'E', 'e'];
const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// What a phone or a word processor makes of three dots.
const ELLIPSIS: char = '…';
const LEGEND: &str = "In a maze, `#` is a wall, `.` or a space is open, `S` is the start and `E` is the end.";

/// Enough of a text to tell whether it is a maze.
const SAMPLED_CHARACTERS: usize = 10_000;

fn is_of_maze(character: char) -> bool {
    let groups: [&[char]; 5] = [&WALLS, &FLOORS, &LETTERS, &SEPARATORS, &[ELLIPSIS]];
    groups.iter().any(|group| group.contains(&character))
}

/// Whether a line could be meant as a row, and so is neither a command nor a comment. It may have a slip in it.
pub fn is_row(line: &str) -> bool {
    let marks = line.chars().filter(|character| !character.is_whitespace());
    let (known, others): (Vec<char>, Vec<char>) = marks.partition(|&character| is_of_maze(character));
    known.len() > 4 * others.len()
}

/// Whether a text is meant as a maze. It may have a slip in it.
pub(super) fn is_meant(source: Source) -> bool {
    let sample = &source.text[..source.text.floor_char_boundary(SAMPLED_CHARACTERS)];
    let has_floor = |line: &str| line.trim().contains(FLOORS) || line.contains(LETTERS);
    let has_walls_or_dots = sample.contains(WALLS) || sample.contains('.');
    is_row(sample) && has_walls_or_dots && sample.lines().any(has_floor)
}

struct Row {
    line: usize,
    /// One for each cell, with none of the spaces that end the line.
    marks: Vec<char>,
}

/// Gives the maze, and whole sentences on whatever was assumed.
pub(super) fn read(source: Source) -> Result<(Maze, Vec<String>)> {
    let (mut rows, parting) = rows(source).map_err(|error| error.within(source.origin))?;
    // Where spaces are the floor, an editor that trims lines has taken open cells off their ends.
    let has_dots = rows.iter().any(|row| row.marks.contains(&'.'));
    let is_double_spaced = rows.iter().skip(1).step_by(2).all(|row| row.marks.is_empty());
    if has_dots || is_double_spaced {
        rows.retain(|row| !row.marks.is_empty());
    }
    let columns = rows.iter().map(|row| row.marks.len()).max().unwrap_or(0);
    limits::MAZE_SIDE.check(columns.max(rows.len())).map_err(|error| error.within(source.origin))?;

    let mut maze = Maze::filled(rows.len(), columns, if has_dots { Tile::Wall } else { Tile::Open });
    for (row, Row { line, marks }) in rows.iter().enumerate() {
        source.cancel.check()?;
        for (column, &mark) in marks.iter().enumerate() {
            place(&mut maze, Cell { row, column }, mark)
                .map_err(|error| source.locate_on_line(*line, error))?;
        }
    }
    if !maze.cells().any(|cell| maze.is_open(cell)) {
        return Err(Kind::BadFile.error("This maze has no open cell.").hint(LEGEND).within(source.origin));
    }

    let short = rows.iter().find(|row| row.marks.len() < columns).map(|Row { line, .. }| {
        let filling = if has_dots { "walls" } else { "open cells" };
        format!("Short rows, such as line {line}, were filled out with {filling}.")
    });
    let spaced =
        (parting == Parting::Spaces).then(|| "The spaces between its cells were passed over.".into());
    Ok((maze, spaced.into_iter().chain(short).collect()))
}

fn place(maze: &mut Maze, cell: Cell, mark: char) -> Result<()> {
    match mark.to_ascii_uppercase() {
        wall if WALLS.contains(&wall) => maze.set(cell, Tile::Wall),
        floor if FLOORS.contains(&floor) => maze.set(cell, Tile::Open),
        'S' if maze.start().is_none() => maze.set_start(cell),
        'E' if maze.end().is_none() => maze.set_end(cell),
        letter @ ('S' | 'E') => {
            return Err(Kind::BadFile
                .error(format!("The maze has a second {letter}, at {cell}."))
                .hint("Keep one, and put `.` in place of the other."));
        }
        _ => {
            return Err(Kind::BadFile
                .error(format!("{mark:?}, at {cell}, is no part of a maze."))
                .hint(LEGEND));
        }
    }
    Ok(())
}

/// How the cells of a row are parted.
#[derive(Clone, Copy, PartialEq)]
enum Parting {
    None,
    /// As `print(*row)` writes them.
    Spaces,
    Separator(char),
}

/// From the first row to the last, without the margin that they share.
fn rows(source: Source) -> Result<(Vec<Row>, Parting)> {
    let is_written = |line: &str| !line.trim().is_empty() && !line.trim_start().starts_with("```");
    // Every other line may be blank.
    let most_lines = 2 * limits::MAZE_SIDE.max;
    let written: Vec<&str> =
        source.text.lines().filter(|line| is_written(line)).take(most_lines + 1).collect();
    if written.len() > most_lines {
        return Err(limits::MAZE_SIDE.exceeded());
    }
    let indents = written.iter().map(|line| line.len() - line.trim_start_matches([' ', '\t']).len());
    let margin = indents.min().unwrap_or(0);
    let parting = parting_of(&written, margin);

    let has_cells = |line: &str| match parting {
        Parting::Separator(separator) => line.contains(separator),
        _ => is_written(line),
    };
    let mut rows = Vec::new();
    for (line, text) in (1..).zip(source.text.lines()).skip_while(|(_, text)| !has_cells(text)) {
        let inside = text.get(margin..).unwrap_or_default();
        let marks: Vec<char> = match parting {
            _ if text.trim().is_empty() && !has_cells(text) => Vec::new(),
            Parting::None => marks_of(inside).take(MOST_READ).collect(),
            Parting::Spaces => marks_of(inside).step_by(2).take(MOST_READ).collect(),
            Parting::Separator(separator) => {
                text.split(separator).flat_map(marks_of_cell).take(MOST_READ).collect()
            }
        };
        if rows.len() < most_lines {
            rows.push(Row { line, marks });
        } else if !marks.is_empty() {
            return Err(limits::MAZE_SIDE.exceeded());
        }
    }
    while rows.pop_if(|row| row.marks.is_empty()).is_some() {}
    Ok((rows, parting))
}

fn parting_of(lines: &[&str], margin: usize) -> Parting {
    // A tab at either end of a line may be an empty cell, or only a margin.
    let parts_cells = |&mark: &char| {
        lines.iter().all(|line| line.contains(mark)) && lines.iter().any(|line| line.trim().contains(mark))
    };
    let is_spaced = |line: &&str| marks_of(&line[margin..]).skip(1).step_by(2).all(|mark| mark == ' ');
    let has_gap = |line: &&str| line.trim().contains(' ');
    match SEPARATORS.into_iter().find(parts_cells) {
        Some(separator) => Parting::Separator(separator),
        None if lines.len() > 1 && lines.iter().all(is_spaced) && lines.iter().any(has_gap) => {
            Parting::Spaces
        }
        None => Parting::None,
    }
}

/// Enough of a row to show that it is past the limit.
const MOST_READ: usize = limits::MAZE_SIDE.max + 1;

fn marks_of(text: &str) -> impl Iterator<Item = char> {
    text.trim_end().chars().flat_map(|mark| match mark {
        ELLIPSIS => std::iter::repeat_n('.', 3),
        _ => std::iter::repeat_n(mark, 1),
    })
}

/// A spreadsheet's empty cell is open.
fn marks_of_cell(cell: &str) -> impl Iterator<Item = char> {
    let cell = cell.trim().trim_matches('"');
    marks_of(if cell.is_empty() { "." } else { cell })
}
