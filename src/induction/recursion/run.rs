//! Runs a body on one scratch board.

use super::body::{FIRST_PAIR, Step};
use crate::base::limits::{TRIED_DISKS, TRIED_STEPS};
use crate::hanoi::{Move, Peg, Position};

/// A body has no conditions, so one that ends at all takes m down at every level and stays shallower than this.
const ENDLESS_DEPTH: usize = TRIED_DISKS.max + 20;

/// A running call, with the step of the body that it has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Helper {
    pub m: i64,
    pub a: Peg,
    pub b: Peg,
    pub step: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    Illegal {
        pegs: Move,
        reason: String,
    },
    /// A call was given one peg twice, so it has no spare.
    SamePegs(Peg),
    /// A call for `from` disks made one for fewer than none.
    JumpsPastBase {
        from: i64,
        to: i64,
    },
    Endless,
    /// The run ended without the tower on its target.
    Unfinished,
}

#[derive(Debug)]
pub struct Failure {
    pub fault: Fault,
    /// Where the tower started, and where it should have ended.
    pub pegs: Move,
    pub board: Position,
    pub stack: Vec<Helper>,
    pub moves_made: usize,
}

impl Failure {
    /// A short name for a gradebook, the same for all bodies that go wrong in the same way.
    pub fn mistake(&self) -> &'static str {
        match &self.fault {
            Fault::JumpsPastBase { .. } => "jumps past the base case",
            Fault::Endless => "never reaches the base case",
            _ if self.pegs != FIRST_PAIR => "works only between some pegs",
            Fault::SamePegs(_) => "gives a call the same peg twice",
            Fault::Illegal { pegs, .. } if pegs.from == pegs.to => "moves a disk to its own peg",
            Fault::Illegal { pegs, .. } if self.board.top(pegs.from).is_none() => "moves from an empty peg",
            Fault::Illegal { .. } => "puts a larger disk on a smaller",
            Fault::Unfinished if self.board.tower_peg().is_some() => "ends on the wrong peg",
            Fault::Unfinished => "leaves disks behind",
        }
    }
}

pub(super) struct Outcome {
    /// The moves made, if the body did its job.
    pub result: Result<usize, Failure>,
    pub steps: usize,
}

impl Outcome {
    /// Past the limit calls are skipped, so `result` says nothing about the body.
    pub fn is_cut_short(&self) -> bool {
        self.steps > TRIED_STEPS.max
    }
}

pub(super) fn run(body: &[Step], disks: usize, pegs: Move) -> Outcome {
    let board = Position::tower(disks, pegs.from);
    let mut run = Run { body, board, stack: Vec::new(), moves_made: 0, steps: 0 };
    let ending = run.helper(disks as i64, pegs);
    let Run { board, stack, moves_made, steps, .. } = run;
    let fault = match ending {
        Ok(()) if board.tower_peg() == Some(pegs.to) => return Outcome { result: Ok(moves_made), steps },
        Ok(()) => Fault::Unfinished,
        // Whatever goes wrong below 0, the cause is having got there.
        Err(fault) => match stack.windows(2).find(|calls| calls[1].m < 0) {
            Some(calls) => Fault::JumpsPastBase { from: calls[0].m, to: calls[1].m },
            None => fault,
        },
    };
    Outcome { result: Err(Failure { fault, pegs, board, stack, moves_made }), steps }
}

struct Run<'a> {
    body: &'a [Step],
    board: Position,
    stack: Vec<Helper>,
    moves_made: usize,
    steps: usize,
}

impl Run<'_> {
    /// On a fault the stack is left as it stood, to be shown.
    fn helper(&mut self, m: i64, own: Move) -> Result<(), Fault> {
        if m == 0 || self.steps > TRIED_STEPS.max {
            return Ok(());
        }
        if own.from == own.to {
            return Err(Fault::SamePegs(own.from));
        }
        if self.stack.len() == ENDLESS_DEPTH {
            return Err(Fault::Endless);
        }
        for (step, &statement) in self.body.iter().enumerate() {
            self.steps += 1;
            self.stack.push(Helper { m, a: own.from, b: own.to, step });
            let (Step::Helper(_, from, to) | Step::Move(from, to)) = statement;
            let pegs = Move { from: from.within(own), to: to.within(own) };
            match statement {
                Step::Helper(size, ..) => self.helper(size.within(m), pegs)?,
                Step::Move(..) => {
                    self.board.play(pegs).map_err(|error| Fault::Illegal { pegs, reason: error.message })?;
                    self.moves_made += 1;
                }
            }
            self.stack.pop();
        }
        Ok(())
    }
}
