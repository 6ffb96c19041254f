//! The table of `grade --by answer`, as it is written and as a spreadsheet saves it again.

use serde::{Deserialize, Serialize};

use crate::base::text::printable;
use crate::base::{Error, Files, Kind, Result, limits};
use crate::formats::spreadsheet::{self, SEPARATORS, SheetRow};

const HEADINGS: [&str; 6] = ["student", "lesson", "task", "answer", "points", "comment"];
/// Some spreadsheets put the table's name above it.
const MOST_TITLE_LINES: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MarkRow {
    pub student: String,
    pub lesson: String,
    pub task: String,
    pub answer: String,
    pub points: String,
    pub comment: String,
    #[serde(skip)]
    pub line: usize,
    /// Whether its table has no such column.
    #[serde(skip)]
    pub lacks_answer: bool,
    /// Under the headings that the instructor has added.
    #[serde(skip)]
    pub others: Vec<String>,
}

#[derive(Clone)]
pub struct MarksTable {
    /// `None` for the marks that a browser has stored.
    pub file: Option<String>,
    /// Of a table that has been read, only those in which something was filled in.
    pub rows: Vec<MarkRow>,
    other_headings: Vec<String>,
    separator: char,
}

impl MarksTable {
    pub fn new(rows: Vec<MarkRow>) -> MarksTable {
        MarksTable { file: None, rows, other_headings: Vec::new(), separator: ',' }
    }

    pub fn in_file(file: &str, files: &Files) -> Result<MarksTable> {
        let table =
            MarksTable::read(&files.read(file, limits::TEXT_BYTES)?).map_err(|error| error.within(file))?;
        Ok(MarksTable { file: Some(file.into()), ..table })
    }

    /// Its columns and rows may be in any order, and it need not have `answer` or `comment`.
    pub fn read(bytes: &[u8]) -> Result<MarksTable> {
        let text = spreadsheet::text_of(bytes)?;
        let has_headings = |&separator: &char| {
            let mut lines = text
                .lines()
                .take(MOST_TITLE_LINES)
                .flat_map(|line| spreadsheet::rows(line, separator, limits::MARK_ROWS));
            lines.any(|rows| rows.iter().any(are_headings))
        };
        let separator = SEPARATORS.into_iter().find(has_headings).ok_or_else(|| refusal(&text))?;
        let rows = spreadsheet::rows(&text, separator, limits::MARK_ROWS)?;
        let Some((headings, rows)) =
            rows.iter().position(are_headings).and_then(|at| rows[at..].split_first())
        else {
            return Err(refusal(&text));
        };

        let columns = HEADINGS.map(|heading| column_of(heading, headings));
        let others = Vec::from_iter((0..headings.cells.len()).filter(|&at| !columns.contains(&Some(at))));
        if let Some(&repeat) =
            others.iter().find(|&&at| HEADINGS.contains(&&*headings.cell(at).to_lowercase()))
        {
            return Err(Kind::BadFile.error(format!("Two columns are headed `{}`.", headings.cell(repeat))));
        }
        let mut table = MarksTable {
            separator,
            other_headings: cells_at(&others, headings),
            ..MarksTable::new(Vec::new())
        };
        let lacks_answer = column_of("answer", headings).is_none();
        for row in rows {
            if row.cells.iter().skip(headings.cells.len()).any(|cell| !cell.is_empty()) {
                return Err(Kind::BadFile
                    .error(format!("Line {} has more cells than there are headings.", row.line))
                    .hint(format!(
                        "A cell with `{}` in it needs quotes round it.",
                        printable(&separator.to_string())
                    )));
            }
            let [student, lesson, task, answer, points, comment] =
                columns.map(|column| column.map_or("", |at| row.cell(at)).to_string());
            let others = cells_at(&others, row);
            if [&points, &comment].into_iter().chain(&others).any(|cell| !cell.is_empty()) {
                table.rows.push(MarkRow {
                    student,
                    lesson,
                    task,
                    answer,
                    points,
                    comment,
                    line: row.line,
                    lacks_answer,
                    others,
                });
            }
        }
        Ok(table)
    }

    /// With the same added columns and the same separator, so that the instructor's spreadsheet opens it as before.
    pub fn with_rows(&self, rows: Vec<MarkRow>) -> MarksTable {
        MarksTable {
            file: None,
            rows,
            other_headings: self.other_headings.clone(),
            separator: self.separator,
        }
    }

    pub fn to_csv(&self) -> String {
        let headings = HEADINGS.into_iter().chain(self.other_headings.iter().map(String::as_str));
        let mut csv = spreadsheet::row_with(self.separator, headings);
        for MarkRow { student, lesson, task, answer, points, comment, others, .. } in &self.rows {
            let others = (0..self.other_headings.len()).map(|at| others.get(at).map_or("", String::as_str));
            let cells = [student, lesson, task, answer, points, comment]
                .map(String::as_str)
                .into_iter()
                .chain(others);
            csv += &spreadsheet::row_with(
                self.separator,
                Vec::from_iter(cells.map(cell_of)).iter().map(String::as_str),
            );
        }
        csv
    }
}

/// It keeps its line breaks, but no other control character.
pub fn cell_of(text: &str) -> String {
    text.trim().replace('\t', "    ").lines().map(printable).collect::<Vec<_>>().join("\n")
}

fn column_of(heading: &str, row: &SheetRow) -> Option<usize> {
    row.cells.iter().position(|cell| cell.eq_ignore_ascii_case(heading))
}

fn are_headings(row: &SheetRow) -> bool {
    ["student", "lesson", "task", "points"].iter().all(|heading| column_of(heading, row).is_some())
}

fn cells_at(columns: &[usize], row: &SheetRow) -> Vec<String> {
    columns.iter().map(|&at| row.cell(at).to_string()).collect()
}

fn refusal(text: &str) -> Error {
    if text.trim_start_matches('"').starts_with(&HEADINGS.join(",")) {
        return Kind::BadFile
            .error("The spreadsheet has taken each row of this table for one cell.")
            .hint("Open the table with Data, From Text/CSV, and choose commas. Then fill in its own last two columns.");
    }
    Kind::BadFile
        .error(
            "This is not a table of marks: it needs columns headed `student`, `lesson`, `task` and `points`.",
        )
        .hint("`grade --by answer` writes one.")
}
