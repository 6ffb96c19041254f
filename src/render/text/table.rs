//! Laying text out in columns that fit the screen.

use super::sheet::Sheet;
use crate::base::markup::{Line, Role};
use crate::render::Style;

const GAP: usize = 2;
/// A column is never squeezed below this. If that is not enough, rows are written as sentences instead.
const NARROWEST_COLUMN: usize = 12;

pub fn widest(lines: &[Line]) -> usize {
    lines.iter().map(Line::width).max().unwrap_or(0)
}

/// Columns of lines next to each other, aligned at the top.
fn beside(columns: &[Vec<Line>], widths: &[usize]) -> Vec<Line> {
    let height = columns.iter().map(Vec::len).max().unwrap_or(0);
    let row = |index: usize| {
        let mut line = Line::default();
        for (column, width) in columns.iter().zip(widths) {
            line = line.then(column.get(index).cloned().unwrap_or_default().padded(width + GAP));
        }
        line.trimmed()
    };
    (0..height).map(row).collect()
}

impl Sheet {
    /// Columns side by side if they fit, and otherwise one under another.
    pub fn side_by_side(&mut self, columns: &[Vec<Line>]) {
        let widths: Vec<usize> = columns.iter().map(|column| widest(column)).collect();
        if self.style != Style::Words && total(&widths) <= self.screen.width {
            return self.lines.extend(beside(columns, &widths));
        }
        for line in columns.concat() {
            if line.width() > self.screen.width { self.wrap(&line) } else { self.line(line.trimmed()) }
        }
    }

    /// `headings` may be empty.
    pub fn table(&mut self, headings: &[String], rows: &[Vec<Line>]) {
        let marked = |row: &Vec<Line>| row.iter().map(|cell| self.screen.marked(cell)).collect();
        let rows: &Vec<Vec<Line>> = &rows.iter().map(marked).collect();
        if self.style != Style::Words
            && let Some(lines) = in_columns(headings, rows, self.screen.width)
        {
            return self.lines.extend(lines);
        }
        for row in rows {
            self.wrap(&as_sentence(headings, row));
        }
    }
}

/// `None` if the columns cannot be squeezed into `room`.
fn in_columns(headings: &[String], rows: &[Vec<Line>], room: usize) -> Option<Vec<Line>> {
    let heading_row: Vec<Line> = headings.iter().map(|heading| Line::of(Role::Faint, heading)).collect();
    let all_rows: Vec<&Vec<Line>> =
        (!headings.is_empty()).then_some(&heading_row).into_iter().chain(rows).collect();

    let mut widths: Vec<usize> = Vec::new();
    for row in &all_rows {
        widths.resize(widths.len().max(row.len()), 0);
        for (width, cell) in widths.iter_mut().zip(*row) {
            *width = cell.width().max(*width);
        }
    }
    let widths = squeezed(widths, room)?;

    let mut lines = Vec::new();
    for row in all_rows {
        lines.extend(fit(row, &widths)?);
    }
    Some(lines)
}

/// A row's lines, unless one of its words is too wide for its column.
fn fit(row: &[Line], widths: &[usize]) -> Option<Vec<Line>> {
    let mut cells = Vec::new();
    for (cell, &width) in row.iter().zip(widths) {
        let lines = if cell.width() > width { cell.wrapped(width) } else { vec![cell.clone()] };
        if widest(&lines) > width {
            return None;
        }
        cells.push(lines);
    }
    Some(beside(&cells, widths))
}

fn total(widths: &[usize]) -> usize {
    widths.iter().map(|width| width + GAP).sum::<usize>().saturating_sub(GAP)
}

fn squeezed(widths: Vec<usize>, room: usize) -> Option<Vec<usize>> {
    let mut widths: Vec<usize> = widths.into_iter().map(|width| width.min(room)).collect();
    while total(&widths) > room {
        *widths.iter_mut().max().filter(|widest| **widest > NARROWEST_COLUMN)? -= 1;
    }
    Some(widths)
}

fn as_sentence(headings: &[String], row: &[Line]) -> Line {
    let mut cells = Vec::new();
    for (column, cell) in row.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
        let heading = headings.get(column).filter(|text| !text.is_empty()).map(|text| format!("{text}: "));
        cells.push(Line::of(Role::Faint, heading.unwrap_or_default()).then(cell.clone()));
    }
    Line::joined(cells, if headings.is_empty() { ": " } else { "; " })
}
