//! A tree of calls, or of a search.

use num_bigint::BigUint;

use super::marks::NodeState;
use crate::graph::NodeId;
use crate::hanoi::DiskMove;

pub struct TreeDrawing {
    pub roots: Vec<Branch>,
    /// Whether the calls still to come are too many for text, which then leaves them folded.
    pub is_crowded: bool,
}

pub struct Branch {
    pub label: String,
    /// Such as the number of moves in a folded call.
    pub note: String,
    pub state: NodeState,
    pub stands_for: StandsFor,
    pub children: Vec<Branch>,
}

#[derive(Clone)]
pub enum StandsFor {
    /// With the number of the event that begins it.
    Call(BigUint),
    /// With the number of its event.
    Move(BigUint, DiskMove),
    Node(NodeId),
    /// Such as the middle of a deep stack, to which there is no stepping.
    Nothing,
}

impl TreeDrawing {
    pub fn is_of_search(&self) -> bool {
        self.roots.iter().any(|root| matches!(root.stands_for, StandsFor::Node(_)))
    }
}

impl Branch {
    pub fn is_move(&self) -> bool {
        matches!(self.stands_for, StandsFor::Move(..))
    }

    /// The label of a node of the search, at or below this branch.
    pub fn name_of(&self, node: NodeId) -> Option<&str> {
        match self.stands_for {
            StandsFor::Node(own) if own == node => Some(&self.label),
            _ => self.children.iter().find_map(|child| child.name_of(node)),
        }
    }
}
