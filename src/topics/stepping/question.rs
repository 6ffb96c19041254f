//! What a quiz asks, and what an answer comes to.

use num_bigint::BigUint;

use crate::hanoi::{Call, DiskMove};
use crate::topics::Slip;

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
    /// The nodes that join the queue in the next round.
    Newcomers,
    Stack,
    /// The next call of a student's own function.
    OwnCall,
    /// What this call of it returns.
    Returned(String),
}

impl Question {
    /// The value of `asks` in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Question::Move => "move",
            Question::Call { .. } | Question::OwnCall => "call",
            Question::Returned(_) => "value",
            Question::Node => "node",
            Question::Queue => "queue",
            Question::Newcomers => "new",
            Question::Stack => "stack",
        }
    }
}

pub enum Marked {
    Right { remark: String, to: BigUint, asks_for_list: bool },
    Wrong(Slip),
}
