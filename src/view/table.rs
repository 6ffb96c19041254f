//! Laying text out in columns that fit the screen.

use super::Page;
use crate::base::markup::{Line, Role};
use crate::shell::Style;

const GAP: usize = 2;
/// A column is never squeezed below this. If that is not enough, rows are written as sentences instead.
const NARROWEST_COLUMN: usize = 12;

pub fn widest(lines: &[Line]) -> usize {
    lines.iter().map(Line::width).max().unwrap_or(0)
}

/// Blocks of lines next to each other, aligned at the top.
pub fn beside(blocks: &[Vec<Line>], widths: &[usize]) -> Vec<Line> {
    let height = blocks.iter().map(Vec::len).max().unwrap_or(0);
    let row = |index: usize| {
        let cells = blocks
            .iter()
            .zip(widths)
            .map(|(block, width)| block.get(index).cloned().unwrap_or_default().padded(width + GAP));
        cells.fold(Line::default(), Line::then).trimmed()
    };
    (0..height).map(row).collect()
}

impl Page<'_> {
    /// Blocks side by side if they fit, and otherwise one under another.
    pub fn side_by_side(&mut self, blocks: &[Vec<Line>]) {
        let widths: Vec<usize> = blocks.iter().map(|block| widest(block)).collect();
        if self.style != Style::Words && total(&widths) <= self.screen.width {
            return self.lines(beside(blocks, &widths));
        }
        for line in blocks.concat() {
            if line.width() > self.screen.width { self.wrap(line) } else { self.line(line.trimmed()) }
        }
    }

    /// `headings` may be empty.
    pub fn table(&mut self, headings: &[&str], rows: &[Vec<Line>]) {
        let heading_row: Vec<Line> = headings.iter().map(|heading| Line::of(Role::Faint, heading)).collect();
        let all_rows = || (!headings.is_empty()).then_some(&heading_row).into_iter().chain(rows);
        let columns = all_rows().map(Vec::len).max().unwrap_or(0);
        let natural =
            |column| all_rows().filter_map(|row| row.get(column)).map(Line::width).max().unwrap_or(0);
        let widths = squeezed((0..columns).map(natural).collect(), self.screen.width);
        let fitted = |widths: Vec<usize>| all_rows().map(|row| fit(row, &widths)).collect::<Option<Vec<_>>>();
        match widths.filter(|_| self.style != Style::Words).and_then(fitted) {
            Some(fitted) => self.lines(fitted.into_iter().flatten()),
            None => rows.iter().for_each(|row| self.wrap(as_sentence(headings, row))),
        }
    }
}

/// A row's lines, unless one of its words is too wide for its column.
fn fit(row: &[Line], widths: &[usize]) -> Option<Vec<Line>> {
    let cell = |(cell, &width): (&Line, &usize)| {
        let lines = if cell.width() > width { cell.wrapped(width) } else { vec![cell.clone()] };
        (widest(&lines) <= width).then_some(lines)
    };
    Some(beside(&row.iter().zip(widths).map(cell).collect::<Option<Vec<_>>>()?, widths))
}

fn total(widths: &[usize]) -> usize {
    widths.iter().map(|width| width + GAP).sum::<usize>().saturating_sub(GAP)
}

fn squeezed(mut widths: Vec<usize>, room: usize) -> Option<Vec<usize>> {
    widths.iter_mut().for_each(|width| *width = room.min(*width));
    while total(&widths) > room {
        *widths.iter_mut().max().filter(|widest| **widest > NARROWEST_COLUMN)? -= 1;
    }
    Some(widths)
}

fn as_sentence(headings: &[&str], row: &[Line]) -> Line {
    let cells = row.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
    cells.fold(Line::default(), |line, (column, cell)| {
        let gap = match headings {
            _ if line.is_empty() => "",
            [] => ": ",
            _ => "; ",
        };
        let heading = headings.get(column).filter(|text| !text.is_empty()).map(|text| format!("{text}: "));
        line.with(Role::Plain, gap).with(Role::Faint, heading.unwrap_or_default()).then(cell.clone())
    })
}
