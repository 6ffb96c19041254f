//! What a tree of calls, or of a search, is made of.

use num_bigint::BigUint;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Waiting,
    /// Begun, and waiting for a call inside it.
    Running,
    Current,
    Done,
}

#[derive(Clone, Debug)]
pub struct Branch {
    pub label: String,
    /// Such as the number of moves in a folded call.
    pub note: String,
    pub stage: Stage,
    pub stands_for: StandsFor,
    pub children: Vec<Branch>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StandsFor {
    /// With the number of the event that begins it.
    Call(BigUint),
    /// With the number of its event.
    Move(BigUint),
    Node,
    /// The middle of a deep stack.
    SkippedCalls,
}

impl Branch {
    pub fn is_move(&self) -> bool {
        matches!(self.stands_for, StandsFor::Move(_))
    }
}
