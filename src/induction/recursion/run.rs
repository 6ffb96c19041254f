//! Runs a body on one scratch board.

use super::body::{BodyStep, FIRST_PAIR};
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
pub enum BodyFault {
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
pub struct BodyFailure {
    pub fault: BodyFault,
    /// Where the tower started, and where it should have ended.
    pub pegs: Move,
    pub board: Position,
    pub stack: Vec<Helper>,
    pub moves_made: usize,
}

impl BodyFailure {
    /// A short name for a gradebook, the same for all bodies that go wrong in the same way.
    pub fn mistake(&self) -> &'static str {
        match &self.fault {
            BodyFault::JumpsPastBase { .. } => "jumps past the base case",
            BodyFault::Endless => "never reaches the base case",
            _ if self.pegs != FIRST_PAIR => "works only between some pegs",
            BodyFault::SamePegs(_) => "gives a call the same peg twice",
            BodyFault::Illegal { pegs, .. } if pegs.from == pegs.to => "moves a disk to its own peg",
            BodyFault::Illegal { pegs, .. } if self.board.top(pegs.from).is_none() => {
                "moves from an empty peg"
            }
            BodyFault::Illegal { .. } => "puts a larger disk on a smaller",
            BodyFault::Unfinished if self.board.tower_peg().is_some() => "ends on the wrong peg",
            BodyFault::Unfinished => "leaves disks behind",
        }
    }
}

pub(super) struct BodyOutcome {
    /// The moves made, if the body did its job.
    pub result: Result<usize, BodyFailure>,
    pub steps: usize,
}

impl BodyOutcome {
    /// Past the limit calls are skipped, so `result` says nothing about the body.
    pub fn is_cut_short(&self) -> bool {
        self.steps > TRIED_STEPS.max
    }
}

pub(super) fn run(body: &[BodyStep], disks: usize, pegs: Move) -> BodyOutcome {
    let board = Position::tower(disks, pegs.from);
    let mut run = BodyRun { body, board, stack: Vec::new(), moves_made: 0, steps: 0 };
    let ending = run.helper(disks as i64, pegs);
    let BodyRun { board, stack, moves_made, steps, .. } = run;
    let fault = match ending {
        Ok(()) if board.tower_peg() == Some(pegs.to) => return BodyOutcome { result: Ok(moves_made), steps },
        Ok(()) => BodyFault::Unfinished,
        // Whatever goes wrong below 0, the cause is having got there.
        Err(fault) => match stack.windows(2).find(|calls| calls[1].m < 0) {
            Some(calls) => BodyFault::JumpsPastBase { from: calls[0].m, to: calls[1].m },
            None => fault,
        },
    };
    BodyOutcome { result: Err(BodyFailure { fault, pegs, board, stack, moves_made }), steps }
}

struct BodyRun<'a> {
    body: &'a [BodyStep],
    board: Position,
    stack: Vec<Helper>,
    moves_made: usize,
    steps: usize,
}

impl BodyRun<'_> {
    /// On a fault the stack is left as it stood, to be shown.
    fn helper(&mut self, m: i64, own: Move) -> Result<(), BodyFault> {
        if m == 0 || self.steps > TRIED_STEPS.max {
            return Ok(());
        }
        if own.from == own.to {
            return Err(BodyFault::SamePegs(own.from));
        }
        if self.stack.len() == ENDLESS_DEPTH {
            return Err(BodyFault::Endless);
        }
        for (step, &statement) in self.body.iter().enumerate() {
            self.steps += 1;
            self.stack.push(Helper { m, a: own.from, b: own.to, step });
            let (BodyStep::Helper(_, from, to) | BodyStep::Move(from, to)) = statement;
            let pegs = Move { from: from.within(own), to: to.within(own) };
            match statement {
                BodyStep::Helper(size, ..) => self.helper(size.within(m), pegs)?,
                BodyStep::Move(..) => {
                    self.board
                        .play(pegs)
                        .map_err(|error| BodyFault::Illegal { pegs, reason: error.message })?;
                    self.moves_made += 1;
                }
            }
            self.stack.pop();
        }
        Ok(())
    }
}
