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
    /// The nodes that join the queue in the next round.
    Newcomers,
    Stack,
    /// The next call of a student's own function.
    OwnCall,
    /// What this call of it returns.
    Returned(String),
    /// By this call of a generator, next.
    Yielded(String),
}

impl Question {
    /// The value of `asks` in JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Question::Move => "move",
            Question::Call { .. } | Question::OwnCall => "call",
            Question::Returned(_) | Question::Yielded(_) => "value",
            Question::Node => "node",
            Question::Queue => "queue",
            Question::Newcomers => "new",
            Question::Stack => "stack",
        }
    }
}

pub enum QuizVerdict {
    Right { remark: String, to: BigUint, asks_for_list: bool },
    Wrong(Slip),
}

pub struct Slip {
    /// A few words that are the same for all who make this mistake, for an instructor to count.
    pub mistake: &'static str,
    /// For the student.
    pub why: String,
}

impl Slip {
    pub fn new(mistake: &'static str, why: impl Into<String>) -> Slip {
        Slip { mistake, why: why.into() }
    }
}
