//! Graphs written as rows of cells: edge lists, counted edge lists, matrices and neighbour lists.
//!
//! `separator` and `rows` split the text, `heading` finds where the data starts, and `detect` names its format.

mod adjacency;
mod cells;
mod counted;
mod detect;
mod direction;
mod edges;
mod heading;
mod marks;
mod matrix;
mod rows;
mod separator;
mod square;
mod survey;

pub use cells::{name_in, names_in, needs_quotes};
pub use separator::Separator;

use super::reading::Reading;
use super::source::Source;
use super::{Format, Loaded, Options};
use crate::base::Result;
use crate::base::text::excerpt;
use heading::Header;
use survey::Table;

pub fn read(source: Source, options: Options) -> Result<Loaded> {
    let table = Table::survey(source, options.format)?;
    let mut reading = Reading::default();
    if let [first, others @ ..] = &table.titles[..] {
        let (line, title) = (source.line_at(first.offset), first.cells.join(" "));
        let more = others.last().map(|last| format!(", and so was all down to line {}", table.line(last)));
        let (title, more) = (excerpt(title.trim()), more.unwrap_or_default());
        reading.notes.push(format!("Line {line} (`{title}`) was skipped as a title{more}."));
    }
    match options.format.map_or_else(|| detect::format(&table, &mut reading.notes), Ok)? {
        Format::Adjacency => adjacency::read(&table, reading),
        Format::Edges => edges::read(&table, options, reading),
        Format::Counted => counted::read(
            &table,
            direction::of_file(table.source, table.top(), options, &mut reading.notes)?,
            reading,
        ),
        Format::Matrix => matrix::read(&table, reading),
    }
}

/// Whether this is edges under a header, and nothing else. Without a header, a class list looks the same.
pub fn is_plain_edge_list(source: Source) -> Result<bool> {
    let table = Table::survey(source, None)?;
    let is_plain = |header: &Header| header.is_recognised && header.ignored(&header.row).next().is_none();
    Ok(table.header.as_ref().is_some_and(is_plain)
        && edges::read(&table, Options::default(), Reading::default()).is_ok())
}
