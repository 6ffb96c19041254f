//! A part of the prose that is numbered or says that it is a question, and that no task has taken up.

use super::cells::SourceCell;
use super::prose::ProseBlock;

pub struct UnansweredQuestion {
    /// The cell in which it begins.
    pub cell: usize,
    label: Option<String>,
    heading_level: Option<usize>,
    pub is_named: bool,
    /// Whether a paragraph of it asks for something.
    pub asks: bool,
}

impl UnansweredQuestion {
    pub fn begun_by(block: &ProseBlock, cell: &SourceCell) -> Option<UnansweredQuestion> {
        let (label, is_named) = (block.label(), block.is_named_question());
        (is_named || label.is_some()).then(|| UnansweredQuestion {
            cell: cell.number,
            label,
            heading_level: block.heading_level(),
            is_named,
            asks: false,
        })
    }

    /// Whether a heading or a label begins a part of it.
    pub fn takes_in(&self, block: &ProseBlock) -> bool {
        match (&self.label, block.label()) {
            (Some(own), Some(next)) => next.starts_with(&format!("{own}-")),
            _ => self.heading_level.zip(block.heading_level()).is_some_and(|(own, next)| next > own),
        }
    }
}
