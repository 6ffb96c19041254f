//! Splits a table into rows, passing over blank ones and comments.

use std::io::Cursor;

use csv::StringRecord;
use nom::Offset;

use super::Separator;
use super::cells::{cells, comment_length, join_around_link, unclosed_quote};
use crate::base::limits::TEXT_BYTES;
use crate::base::{Kind, Result};
use crate::formats::graph::source::{GraphText, is_comment, trailing_comment};

#[derive(Clone, Debug)]
pub struct TableRow {
    pub offset: usize,
    /// The last one is never empty.
    pub cells: Vec<String>,
    /// Whether it ends with a separator, as a spreadsheet's row with an empty cell does.
    pub is_padded: bool,
    pub has_arrow: bool,
    pub follows_blank: bool,
}

impl TableRow {
    /// Empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn margin(&self) -> usize {
        self.cells.iter().take_while(|cell| cell.is_empty()).count()
    }

    pub fn drop_margin(&mut self, columns: usize) {
        self.cells.drain(..columns.min(self.margin()));
    }
}

pub struct Rows<'a> {
    source: GraphText<'a>,
    separator: Separator,
    /// Where the next line starts.
    offset: usize,
    /// Reads the rows that have quotes of the kind that CSV defines. Those may run over several lines.
    csv: Option<csv::Reader<Cursor<&'a str>>>,
    record: StringRecord,
}

impl<'a> Rows<'a> {
    pub fn new(source: GraphText<'a>, separator: Separator) -> Self {
        Rows { source, separator, offset: 0, csv: None, record: StringRecord::new() }
    }

    fn split(&mut self, line: &'a str) -> Result<Vec<String>> {
        TEXT_BYTES.check(line.len())?;
        let mark = self.separator.character();
        if self.separator == Separator::Spaces || !has_csv_quotes(line, mark) {
            let content = &line[..line.len() - comment_length(line)];
            return match self.separator {
                Separator::Spaces => cells(content.split([' ', '\t']), self.separator, true),
                _ => cells(content.split(mark), self.separator, true),
            };
        }
        let start = self.source.text.offset(line);
        self.offset = self
            .read_record(start)
            .map_err(|error| Kind::BadFile.error(format!("This is not CSV: {error}.")))?;
        let written = &self.source.text[start..self.offset];
        // Only a further column, such as a remark, has reason to hold a line break.
        let breaks_name = self.record.iter().take(2).any(|cell| cell.trim().contains('\n'));
        let is_open =
            self.offset == self.source.text.len() && !written.matches('"').count().is_multiple_of(2);
        if breaks_name || is_open {
            return Err(unclosed_quote());
        }
        cells(self.record.iter(), self.separator, false)
    }

    /// Returns where the record ends.
    fn read_record(&mut self, start: usize) -> csv::Result<usize> {
        let csv = self.csv.get_or_insert_with(|| {
            csv::ReaderBuilder::new()
                .has_headers(false)
                .flexible(true)
                // Each seek throws the buffer away.
                .buffer_capacity(256)
                .delimiter(self.separator.character() as u8)
                .from_reader(Cursor::new(self.source.text))
        });
        let mut position = csv::Position::new();
        position.set_byte(start as u64);
        csv.seek(position)?;
        csv.read_record(&mut self.record)?;
        Ok(csv.position().byte() as usize)
    }

    fn next_row(&mut self) -> Result<Option<TableRow>> {
        let mut follows_blank = false;
        while let Some(line) = self.source.text.get(self.offset..).and_then(|rest| rest.split('\n').next()) {
            self.source.cancel.check()?;
            let offset = self.offset;
            self.offset += line.len() + 1;
            if is_comment(line) {
                continue;
            }
            let mut cells = self.split(line).map_err(|error| self.source.locate(offset, error))?;
            if cells.is_empty() {
                follows_blank = true;
                continue;
            }
            let is_spaces = self.separator == Separator::Spaces;
            let has_arrow = is_spaces && join_around_link(&mut cells);
            let is_padded =
                !is_spaces && line.trim_end_matches([' ', '"']).ends_with(self.separator.character());
            return Ok(Some(TableRow { offset, cells, is_padded, has_arrow, follows_blank }));
        }
        Ok(None)
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<TableRow>;

    fn next(&mut self) -> Option<Result<TableRow>> {
        self.next_row().transpose()
    }
}

/// Whether the line has quotes, all at the very ends of cells or doubled, as CSV has them, and no comment.
fn has_csv_quotes(line: &str, mark: char) -> bool {
    let quotes = line.matches('"').count();
    let mut outside_quotes = line.split('"').enumerate().step_by(2).filter(|(_, text)| !text.is_empty());
    let is_plain = |(at, text): (usize, &str)| {
        let touches_marks = (at == 0 || text.starts_with(mark)) && (at == quotes || text.ends_with(mark));
        touches_marks && trailing_comment(text).is_none()
    };
    quotes > 0 && outside_quotes.all(is_plain)
}
