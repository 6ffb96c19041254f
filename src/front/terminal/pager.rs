//! Text that waits for Enter. It never blocks, so the whole shell stays at hand between screenfuls.

use std::collections::VecDeque;

use super::streams::Streams;
use crate::base::Result;
use crate::base::markup::{Line, Role};
use crate::render::output::Reading;
use crate::render::text::{self, Screen};
use crate::render::{Block, Shown};

/// How good a line is as the first of a screenful.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Break {
    Poor,
    /// A gap inside one command's output.
    Fair,
    Good,
}

#[derive(Default)]
pub struct Pager(VecDeque<(Break, Line)>);

impl Pager {
    /// Each part is prose, or commands with their output.
    pub fn of(parts: &[Vec<Shown>], screen: Screen) -> Pager {
        let is_command = |shown: &Shown| matches!(shown.block, Block::Typed(_));
        let mut pager = Pager::default();
        for part in parts {
            let is_demo = part.first().is_some_and(is_command);
            for shown in part {
                for (row, line) in text::lines(shown, screen).into_iter().enumerate() {
                    let quality = pager.break_before(&line, row == 0 && is_command(shown), is_demo);
                    pager.0.push_back((quality, line));
                }
            }
        }
        pager
    }

    fn break_before(&self, line: &Line, begins_command: bool, is_in_demo: bool) -> Break {
        match self.0.back().and_then(|(_, before)| before.pieces().last()) {
            Some(piece) if piece.role == Role::Heading => Break::Poor,
            Some(_) if begins_command => Break::Good,
            _ if !line.is_empty() => Break::Poor,
            _ if is_in_demo => Break::Fair,
            _ => Break::Good,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Writes as much as fits under what is on the screen.
    pub fn turn(&mut self, streams: &mut Streams) -> Result<Reading> {
        self.write(self.fitting(streams.screen.height, streams.rows_used), streams)
    }

    /// For when nobody is there to ask for more.
    pub fn turn_all(&mut self, streams: &mut Streams) -> Result<Reading> {
        self.write(self.0.len(), streams)
    }

    fn write(&mut self, count: usize, streams: &mut Streams) -> Result<Reading> {
        let lines: Vec<Line> = self.0.drain(..count).map(|(_, line)| line).collect();
        streams.lines(&lines)?;
        Ok(if self.is_empty() { Reading::Finished } else { Reading::Unfinished })
    }

    fn fitting(&self, height: usize, used: usize) -> usize {
        // One row is the prompt's, and one shows where the last screenful ended.
        let room = height.saturating_sub(used + 2).max(usize::from(used == 0));
        if self.0.len() <= room {
            return self.0.len();
        }
        let last = |quality, from: usize| (from.max(1)..=room).rev().find(|&row| self.0[row].0 >= quality);
        if used > 0 {
            return last(Break::Good, 1).unwrap_or(0);
        }
        last(Break::Good, room / 4).or_else(|| last(Break::Fair, room / 4)).unwrap_or(room)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(block: Block) -> Shown {
        Shown { block, style: Default::default() }
    }

    fn paragraphs(lengths: &[usize]) -> Vec<Shown> {
        let paragraph = |&length: &usize| [Block::Rows("text\n".repeat(length).into()), Block::Gap];
        lengths.iter().flat_map(paragraph).map(shown).collect()
    }

    fn demo(lengths: &[usize]) -> Vec<Shown> {
        std::iter::once(shown(Block::Typed("show".into()))).chain(paragraphs(lengths)).collect()
    }

    fn pager(part: Vec<Shown>) -> Pager {
        Pager::of(&[part], Screen::PLAIN)
    }

    #[test]
    fn a_screenful_ends_between_paragraphs() {
        assert_eq!(pager(paragraphs(&[8, 8, 8])).fitting(24, 0), 17);
        assert_eq!(pager(paragraphs(&[8, 8, 8])).fitting(24, 18), 0);
    }

    #[test]
    fn a_heading_stays_with_what_follows() {
        let mut blocks = paragraphs(&[15, 1, 8]);
        blocks[2] = shown(Block::Paragraph(Line::of(Role::Heading, "Title")));
        assert_eq!(pager(blocks).fitting(24, 0), 15);
    }

    #[test]
    fn one_commands_output_is_split_only_if_it_is_too_long() {
        assert_eq!(Pager::of(&[paragraphs(&[8]), demo(&[8, 8])], Screen::PLAIN).fitting(24, 0), 8);
        assert_eq!(pager(demo(&[8, 8, 8])).fitting(24, 0), 18);
    }

    #[test]
    fn a_fresh_screen_always_shows_something() {
        assert_eq!(pager(paragraphs(&[50])).fitting(24, 0), 22);
        assert_eq!(pager(paragraphs(&[50])).fitting(1, 0), 1);
    }
}
