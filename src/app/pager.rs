//! Text that waits for Enter. It never blocks, so the whole shell stays at hand between screenfuls.

use std::collections::VecDeque;

use super::Console;
use super::prompt::PROMPT;
use crate::base::Result;
use crate::base::markup::{Line, Role};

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
    pub fn of(lines: Vec<Line>) -> Pager {
        let mut pager = Pager::default();
        pager.push(lines);
        pager
    }

    /// Adds prose, or commands with their output.
    pub fn push(&mut self, lines: Vec<Line>) {
        let is_command = |line: &Line| line.pieces().first().is_some_and(|piece| piece.text == PROMPT);
        let is_demo = lines.first().is_some_and(is_command);
        for line in lines {
            let before = self.0.back().and_then(|(_, line)| line.pieces().last());
            let quality = match before {
                Some(piece) if piece.role == Role::Heading => Break::Poor,
                Some(_) if is_command(&line) => Break::Good,
                _ if !line.is_empty() => Break::Poor,
                _ if is_demo => Break::Fair,
                _ => Break::Good,
            };
            self.0.push_back((quality, line));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Writes as much as fits under what is on the screen, or everything if nobody is there to ask for more.
    pub fn turn(&mut self, console: &mut dyn Console) -> Result<()> {
        let count =
            console.rows_used().map_or(self.0.len(), |used| self.fitting(console.screen().height, used));
        self.0.drain(..count).try_for_each(|(_, line)| console.line(&line))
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

    fn paragraphs(lengths: &[usize]) -> Vec<Line> {
        let paragraph =
            |&length: &usize| std::iter::repeat_n(Line::plain("text"), length).chain([Line::default()]);
        lengths.iter().flat_map(paragraph).collect()
    }

    #[test]
    fn a_screenful_ends_between_paragraphs() {
        assert_eq!(Pager::of(paragraphs(&[8, 8, 8])).fitting(24, 0), 17);
        assert_eq!(Pager::of(paragraphs(&[8, 8, 8])).fitting(24, 18), 0);
    }

    #[test]
    fn a_heading_stays_with_what_follows() {
        let mut lines = paragraphs(&[15, 1, 8]);
        lines[16] = Line::of(Role::Heading, "Title");
        assert_eq!(Pager::of(lines).fitting(24, 0), 15);
    }

    #[test]
    fn one_commands_output_is_split_only_if_it_is_too_long() {
        let command = || vec![Line::of(Role::Faint, PROMPT)];
        let mut pager = Pager::of(paragraphs(&[8]));
        pager.push([command(), paragraphs(&[8, 8])].concat());
        assert_eq!(pager.fitting(24, 0), 8);
        assert_eq!(Pager::of([command(), paragraphs(&[8, 8, 8])].concat()).fitting(24, 0), 18);
    }

    #[test]
    fn a_fresh_screen_always_shows_something() {
        assert_eq!(Pager::of(paragraphs(&[50])).fitting(24, 0), 22);
        assert_eq!(Pager::of(paragraphs(&[50])).fitting(1, 0), 1);
    }
}
