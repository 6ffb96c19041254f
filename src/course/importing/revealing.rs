//! How far the title of a solution reaches.

use super::prose::{ProseBlock, ProseKind};
use super::solution_title::SolutionTitle;

/// Which solution the notebook has reached, if any.
#[derive(Clone, Copy, PartialEq)]
pub enum Revealing {
    Nothing,
    /// To the end of the cell.
    Paragraphs,
    /// Under a title that stands alone, as far as the next question, or the end of the first code.
    Answer,
    Code,
    /// As far as a heading of this level or a higher one.
    Section(usize),
}

impl Revealing {
    pub fn is_on(self) -> bool {
        self != Revealing::Nothing
    }

    pub fn is_section(self) -> bool {
        matches!(self, Revealing::Section(_))
    }

    pub fn at(self, block: &ProseBlock) -> Revealing {
        let level = block.heading_level();
        let goes_on = match self {
            Revealing::Section(own) => level.is_none_or(|level| level > own),
            Revealing::Code => false,
            _ => block.kind != ProseKind::Heading && block.label().is_none() && !block.is_named_question(),
        };
        match (block.solution_title(), level) {
            _ if goes_on && self.is_section() => self,
            (Some(SolutionTitle::Several), Some(level)) => Revealing::Section(level),
            (Some(_), _) if block.is_only_a_title() => Revealing::Answer,
            _ if goes_on && self.is_on() => self,
            (Some(_), _) => Revealing::Paragraphs,
            (None, _) => Revealing::Nothing,
        }
    }

    pub fn after_prose(self) -> Revealing {
        if self == Revealing::Paragraphs { Revealing::Nothing } else { self }
    }

    /// `is_students` is for a cell that they were to fill in, or that tests what they did.
    pub fn after_code(self, is_students: bool) -> Revealing {
        match self {
            Revealing::Section(_) => self,
            Revealing::Answer | Revealing::Code if !is_students => Revealing::Code,
            _ => Revealing::Nothing,
        }
    }
}
