//! Graphs written as rows of cells: edge lists, counted edge lists, matrices and neighbour lists.
//!
//! `separator` and `rows` split the text, `heading` finds where the data starts, and `detect` names its format.

mod adjacency;
mod cells;
mod counted;
mod detect;
mod edges;
mod heading;
mod matrix;
mod rows;
mod separator;

pub use cells::{name_in, names_in, needs_quotes};
pub use separator::Separator;

use super::reading::Reading;
use super::source::Source;
use super::{Format, Loaded, Options, unpack};
use crate::base::text::excerpt;
use crate::base::{Kind, Result};
use heading::Header;
use rows::{Row, Rows};

/// The layout is judged from this many rows. The rest are read one at a time.
const SAMPLE_ROWS: usize = 1_000;

struct Table<'a> {
    source: Source<'a>,
    separator: Separator,
    /// Empty columns on the left.
    margin: usize,
    titles: Vec<Row>,
    header: Option<Header>,
    /// The first rows below the titles and the header.
    sample: Vec<Row>,
}

pub fn read(source: Source, options: Options) -> Result<Loaded> {
    if unpack::is_dot(source) {
        let error = Kind::BadFile.error("This is a Graphviz (DOT) file, which can be saved but not loaded.");
        return Err(error.hint("Save the graph as JSON or CSV.").within(source.origin));
    }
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
        Format::Edges => edges::read(&table, options.directed, reading),
        Format::Counted => counted::read(&table, options.directed, reading),
        Format::Matrix => matrix::read(&table, reading),
    }
}

/// Whether this is edges under a header, and nothing else. Without a header, a class list looks the same.
pub fn is_plain_edge_list(source: Source) -> Result<bool> {
    let table = Table::survey(source, None)?;
    let is_plain = |header: &Header| header.is_recognised && header.ignored(&header.row).next().is_none();
    Ok(table.header.as_ref().is_some_and(is_plain) && edges::read(&table, false, Reading::default()).is_ok())
}

impl<'a> Table<'a> {
    fn survey(source: Source<'a>, format: Option<Format>) -> Result<Self> {
        let separator = Separator::of(source);
        let mut sample = Vec::new();
        let mut cells = 0;
        for row in Rows::new(source, separator).take(SAMPLE_ROWS) {
            let row = row?;
            cells += row.cells.len();
            sample.push(row);
            if cells > SAMPLE_ROWS * SAMPLE_ROWS {
                break;
            }
        }
        let margin = sample.iter().map(Row::margin).min().unwrap_or(0);
        sample.iter_mut().for_each(|row| row.drop_margin(margin));
        let (titles, header) = heading::take(&mut sample, separator, format);
        Ok(Table { source, separator, margin, titles, header, sample })
    }

    /// Every row below the titles and the header.
    fn body(&self) -> impl Iterator<Item = Result<Row>> {
        let above = self.titles.len() + usize::from(self.header.is_some());
        let rows = Rows::new(self.source, self.separator).skip(above);
        rows.map(|row| {
            let mut row = row?;
            row.drop_margin(self.margin);
            Ok(row)
        })
    }

    fn line(&self, row: &Row) -> usize {
        self.source.line_at(row.offset)
    }

    /// Where the data starts.
    fn start(&self) -> usize {
        self.sample.first().map_or(0, |row| row.offset)
    }
}
