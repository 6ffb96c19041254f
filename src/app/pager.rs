//! Text that waits for Enter. It never blocks, so the whole shell stays at hand between screenfuls.

use std::collections::VecDeque;

use super::Console;
use crate::base::Result;
use crate::base::markup::{Line, Role};

#[derive(Default)]
pub struct Pager(VecDeque<Line>);

impl Pager {
    pub fn of(lines: Vec<Line>) -> Pager {
        Pager(lines.into())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Writes as much as fits under what is on the screen, or everything if nobody is there to ask for more.
    pub fn turn(&mut self, console: &mut dyn Console) -> Result<()> {
        let count =
            console.rows_used().map_or(self.0.len(), |used| self.fitting(console.screen().height, used));
        self.0.drain(..count).try_for_each(|line| console.line(&line))
    }

    /// Stops between paragraphs where it can, but not under a heading.
    fn fitting(&self, height: usize, used: usize) -> usize {
        // One row is the prompt's, and one shows where the last screenful ended.
        let room = height.saturating_sub(used + 2).max(usize::from(used == 0));
        if self.0.len() <= room {
            return self.0.len();
        }
        let is_heading =
            |row: usize| self.0[row].pieces().last().is_some_and(|piece| piece.role == Role::Heading);
        match (1..=room).rev().find(|&row| self.0[row].is_empty() && !is_heading(row - 1)) {
            Some(gap) if used > 0 || gap >= room / 4 => gap,
            _ if used > 0 => 0,
            _ => room,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paragraphs(lengths: &[usize]) -> Pager {
        let paragraph =
            |&length: &usize| std::iter::repeat_n(Line::plain("text"), length).chain([Line::default()]);
        Pager::of(lengths.iter().flat_map(paragraph).collect())
    }

    #[test]
    fn a_screenful_ends_between_paragraphs() {
        assert_eq!(paragraphs(&[8, 8, 8]).fitting(24, 0), 17);
        assert_eq!(paragraphs(&[8, 8, 8]).fitting(24, 18), 0);
    }

    #[test]
    fn a_heading_stays_with_what_follows() {
        let mut pager = paragraphs(&[15, 1, 8]);
        pager.0[16] = Line::of(Role::Heading, "Title");
        assert_eq!(pager.fitting(24, 0), 15);
    }

    #[test]
    fn a_fresh_screen_always_shows_something() {
        assert_eq!(paragraphs(&[50]).fitting(24, 0), 22);
        assert_eq!(paragraphs(&[50]).fitting(1, 0), 1);
    }
}
