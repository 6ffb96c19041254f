//! What a student's function said of its puzzle, beyond the graph. The graph's first node is the start.

use serde::{Deserialize, Serialize};

use crate::graph::NodeId;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Explored {
    /// Each different way in which it told a move.
    phrases: Vec<String>,
    /// Each edge that it told, with the place of its phrase. They are in the order of the nodes that they leave.
    told: Vec<(NodeId, NodeId, usize)>,
}

impl Explored {
    pub const START: NodeId = 0;

    pub fn has_words(&self) -> bool {
        !self.told.is_empty()
    }

    pub(super) fn move_in_words(&self, from: NodeId, to: NodeId) -> Option<&str> {
        let later = &self.told[self.told.partition_point(|&(source, ..)| source < from)..];
        let mut own = later.iter().take_while(|&&(source, ..)| source == from);
        let &(.., phrase) = own.find(|&&(_, target, _)| target == to)?;
        self.phrases.get(phrase).map(String::as_str)
    }
}
