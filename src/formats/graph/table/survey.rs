//! A first look at a table: its separator, its titles, its header and its first rows.

use super::Separator;
use super::heading::{self, TableHeader};
use super::rows::{Rows, TableRow};
use crate::base::Result;
use crate::formats::graph::Format;
use crate::formats::graph::source::GraphText;

/// The layout is judged from this many rows. The rest are read one at a time.
const SAMPLE_ROWS: usize = 1_000;

pub struct GraphTable<'a> {
    pub source: GraphText<'a>,
    pub separator: Separator,
    /// Empty columns on the left.
    margin: usize,
    pub titles: Vec<TableRow>,
    pub header: Option<TableHeader>,
    /// The first rows below the titles and the header.
    pub sample: Vec<TableRow>,
}

impl<'a> GraphTable<'a> {
    pub fn survey(source: GraphText<'a>, format: Option<Format>) -> Result<Self> {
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
        let margin = sample.iter().map(TableRow::margin).min().unwrap_or(0);
        for row in &mut sample {
            row.drop_margin(margin);
        }
        let (titles, header) = heading::take(&mut sample, separator, format);
        Ok(GraphTable { source, separator, margin, titles, header, sample })
    }

    /// Every row below the titles and the header.
    pub fn body(&self) -> impl Iterator<Item = Result<TableRow>> {
        let above = self.titles.len() + usize::from(self.header.is_some());
        let rows = Rows::new(self.source, self.separator).skip(above);
        rows.map(|row| {
            let mut row = row?;
            row.drop_margin(self.margin);
            Ok(row)
        })
    }

    pub fn line(&self, row: &TableRow) -> usize {
        self.source.line_at(row.offset)
    }

    /// Where the header starts, or else the data.
    pub fn top(&self) -> usize {
        self.header.as_ref().map_or(self.start(), |header| header.row.offset)
    }

    /// Where the data starts.
    pub fn start(&self) -> usize {
        self.sample.first().map_or(0, |row| row.offset)
    }
}
