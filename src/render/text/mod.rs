//! Blocks as lines of role-tagged text that fit a screen.

#[cfg(feature = "terminal")]
mod animation;
mod board;
mod debugger;
mod error;
mod figure;
mod lists;
mod markdown;
mod puzzle;
mod sheet;
pub mod sketch;
mod table;

#[cfg(feature = "terminal")]
pub use animation::frames;
pub use sheet::Screen;

use super::block::{Animation, Block, Shown};
use super::output::{Complaint, Concern};
use crate::base::markup::{Line, Role};
use sheet::Sheet;

pub const PROMPT: &str = "hanoi> ";
const CONTINUED: &str = "  ...> ";

pub fn lines(shown: &Shown, screen: Screen) -> Vec<Line> {
    let mut sheet = Sheet::new(screen, shown.style);
    match &shown.block {
        Block::Gap => sheet.line(Line::default()),
        Block::Paragraph(line) => sheet.wrap(line),
        Block::Verdict { role, heading, reasons } => sheet.wrap(&Line::led(*role, heading, reasons.clone())),
        Block::Item { label, body } => sheet.hang(label.clone(), body),
        Block::Row(line) => sheet.line(screen.marked(line)),
        Block::Rows(text) => sheet.lines.extend(text.lines().map(Line::plain)),
        Block::Markdown(text) => sheet.markdown(text),
        Block::Typed(command) => {
            for (index, line) in command.lines().enumerate() {
                let prompt = if index == 0 { PROMPT } else { CONTINUED };
                sheet.hang(Line::of(Role::Faint, prompt), &Line::of(Role::Command, line));
            }
        }
        Block::Table(table) => sheet.table(&table.headings, &table.rows),
        Block::Code(code) => sheet.code(code),
        Block::Chart { sizes, largest } => sheet.chart(sizes, *largest),
        Block::Tasks(rows) => sheet.tasks(rows),
        Block::TaskDetails(blocks) | Block::OnStage(blocks) | Block::Narration(blocks) => {
            sheet.lines.extend(blocks.iter().flat_map(|inner| lines(inner, screen)))
        }
        Block::Stack(stack) => sheet.stack(stack),
        Block::Paused { position, stack } => sheet.paused(position, stack),
        Block::Crashed { position, stack } => sheet.crashed(position, stack),
        Block::Board(board) | Block::Animation(Animation { end: board, .. }) => sheet.board(board),
        Block::Neighbours(graph) => sheet.neighbour_lists(graph),
        Block::Figure(figure, in_text) => sheet.figure(figure, *in_text),
        // Among results, an error is wrapped like any other.
        Block::Fault(fault) => return error::lines(fault, Screen { is_terminal: true, ..screen }),
    }
    sheet.lines
}

pub fn complaint_lines(complaint: &Complaint, screen: Screen) -> Vec<Line> {
    match &complaint.0 {
        Concern::Error(fault) => error::lines(fault, screen),
        Concern::Warning(text) | Concern::Unsaved(text) => error::warning(text, screen),
        Concern::Flaw(flaw) => error::warning(&flaw.to_string(), screen),
        Concern::Remarks(lines) => lines.clone(),
    }
}

pub fn joined(lines: &[Line]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

impl Shown {
    /// As `hanoi` would write it to a file: 80 columns wide, with no colour.
    pub fn to_text(&self) -> String {
        joined(&lines(self, Screen::PLAIN))
    }
}

impl Complaint {
    pub fn to_text(&self) -> String {
        joined(&complaint_lines(self, Screen::PLAIN))
    }
}
