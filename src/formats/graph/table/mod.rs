//! Graphs written as rows of cells: edge lists, counted edge lists, matrices and neighbour lists.
//!
//! `separator` and `rows` split the text, `heading` finds where the data starts, and `detect` names its format.

mod cells;
mod counted;
mod detect;
mod direction;
mod edges;
mod heading;
mod matrix;
mod rows;
mod separator;
mod square;
mod survey;

pub use cells::{name_in, names_in, needs_quotes};
pub use separator::Separator;

use super::partial::PartialGraph;
use super::source::GraphText;
use super::{Format, GraphOptions, Loaded};
use crate::base::text::excerpt;
use crate::base::{Kind, Result};
use heading::TableHeader;
use rows::TableRow;
use survey::GraphTable;

pub fn read(source: GraphText, options: GraphOptions) -> Result<Loaded> {
    let table = GraphTable::survey(source, options.format)?;
    let mut reading = PartialGraph::default();
    if let [first, others @ ..] = &table.titles[..] {
        let (line, title) = (source.line_at(first.offset), first.cells.join(" "));
        let more = others.last().map(|last| format!(", and so was all down to line {}", table.line(last)));
        let (title, more) = (excerpt(title.trim()), more.unwrap_or_default());
        reading.notes.push(format!("Line {line} (`{title}`) was skipped as a title{more}."));
    }
    match options.format.map_or_else(|| detect::format(&table, &mut reading.notes), Ok)? {
        Format::Adjacency => neighbor_lists(&table, reading),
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
pub fn is_plain_edge_list(source: GraphText) -> Result<bool> {
    let table = GraphTable::survey(source, None)?;
    let is_plain =
        |header: &TableHeader| header.is_recognised && header.ignored(&header.row).next().is_none();
    Ok(table.header.as_ref().is_some_and(is_plain)
        && edges::read(&table, GraphOptions::default(), PartialGraph::default()).is_ok())
}

/// One row for each node: its name, then its neighbours.
fn neighbor_lists(table: &GraphTable, mut reading: PartialGraph) -> Result<Loaded> {
    if let Some(header) = &table.header {
        reading.notes.push(format!("Line {} was taken as headings.", table.line(&header.row)));
    }
    for row in table.body() {
        let row = row?;
        add_list(&row, &mut reading).map_err(|error| table.source.locate(row.offset, error))?;
    }
    Ok(reading.finish_as_written(Format::Adjacency, table.separator.form()))
}

fn add_list(row: &TableRow, reading: &mut PartialGraph) -> Result<()> {
    if row.margin() > 0 {
        return Err(Kind::BadFile.error("This row has neighbours, but no node's name before them."));
    }
    let node = reading.declare(row.cell(0))?;
    row.filled().skip(1).try_for_each(|name| reading.neighbor(node, name))
}
