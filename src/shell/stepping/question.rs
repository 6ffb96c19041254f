//! What a quiz asks, and what an answer comes to.

use num_bigint::BigUint;

use crate::hanoi::{Call, DiskMove};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    Move,
    /// The sub-call that follows this move.
    Call {
        after: DiskMove,
        caller: Call,
    },
    Node,
    Queue,
    Stack,
}

impl Question {
    /// The value of `asks` in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Question::Move => "move",
            Question::Call { .. } => "call",
            Question::Node => "node",
            Question::Queue => "queue",
            Question::Stack => "stack",
        }
    }
}

pub(super) enum Marked {
    Right { remark: String, to: BigUint, asks_for_list: bool },
    Wrong(String),
}
