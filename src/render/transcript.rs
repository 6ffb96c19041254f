//! Output kept in memory, up to the limit for one block of a lesson.

use super::block::{Block, Shown};
use super::block_writer::BlockWriter;
use super::output::{Audience, Complaint, Output};
use super::style::Style;
use super::text::{self, Screen};
use crate::base::{Cancel, Result, limits};

pub struct Transcript {
    audience: Audience,
    pub blocks: Vec<Shown>,
    /// The blocks as a lesson's `output` block would hold them.
    pub text: String,
    lines: usize,
}

impl Transcript {
    pub fn new(audience: Audience) -> Transcript {
        Transcript { audience, blocks: Vec::new(), text: String::new(), lines: 0 }
    }

    /// What `write` puts on a page.
    pub fn of(audience: Audience, style: Style, write: impl FnOnce(&mut BlockWriter)) -> Result<Transcript> {
        let mut transcript = Transcript::new(audience);
        BlockWriter::fill(&mut transcript, style, &Cancel::default(), write)?;
        Ok(transcript)
    }
}

impl Output for Transcript {
    fn audience(&self) -> Audience {
        self.audience
    }

    fn show(&mut self, block: Shown) -> Result<()> {
        let lines = text::lines(&block, Screen::PLAIN);
        self.lines = limits::BLOCK_LINES.check(self.lines + lines.len())?;
        self.text += &text::joined(&lines);
        self.blocks.push(block);
        Ok(())
    }

    fn write(&mut self, data: &str) -> Result<()> {
        self.show(Shown { block: Block::Rows(data.into()), style: Style::default() })
    }

    /// Whoever runs a block gets its failure back, and reports it in their own way.
    fn complain(&mut self, _: Complaint) {}
}
