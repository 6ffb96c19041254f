//! Runs a student's own body for `helper(m, a, b)` on scratch boards.

use crate::base::limits::{TRIED_DISKS, TRIED_STEPS};
use crate::base::{Cancel, Result};
use crate::hanoi::{Move, Peg, Position};

/// A body has no conditions, so one that ends at all takes m down at every level and stays shallower than this.
const ENDLESS_DEPTH: usize = TRIED_DISKS.max + 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PegName {
    A,
    B,
    C,
    Fixed(Peg),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// m plus this much.
    Relative(i32),
    Fixed(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Helper(Size, PegName, PegName),
    Move(PegName, PegName),
}

/// A running call, with the step of the body that it has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Helper {
    pub m: i64,
    pub a: Peg,
    pub b: Peg,
    pub step: usize,
}

impl Helper {
    fn peg(&self, name: PegName) -> Peg {
        match name {
            PegName::A => self.a,
            PegName::B => self.b,
            PegName::C => self.a.spare(self.b),
            PegName::Fixed(peg) => peg,
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    Illegal {
        pegs: Move,
        reason: String,
    },
    /// A call was given one peg twice, so it has no spare.
    SamePegs(Peg),
    Endless,
    /// The run ended without the tower on peg 2.
    Unfinished,
}

#[derive(Debug)]
pub struct Failure {
    pub fault: Fault,
    pub board: Position,
    pub stack: Vec<Helper>,
    pub moves_made: usize,
}

#[derive(Debug)]
pub struct Trial {
    /// The moves made for 1 disk, 2 disks and so on, as far as the body worked.
    pub counts: Vec<usize>,
    /// What went wrong on the next size.
    pub failure: Option<Failure>,
    /// The work that it took, over all sizes.
    pub steps: usize,
}

impl Trial {
    pub fn run(body: &[Step], cancel: &Cancel) -> Result<Trial> {
        let mut trial = Trial { counts: Vec::new(), failure: None, steps: 0 };
        for disks in 1..=TRIED_DISKS.max {
            cancel.check()?;
            let board = Position::tower(disks, Peg::START);
            let mut run = Run { body, board, stack: Vec::new(), moves_made: 0, steps: 0 };
            let ending = run.helper(disks as i64, Peg::START, Peg::GOAL);
            trial.steps += run.steps;
            let fault = match ending {
                Ok(()) if run.steps > TRIED_STEPS.max => break,
                Ok(()) if run.board.is_solved() => {
                    trial.counts.push(run.moves_made);
                    continue;
                }
                Ok(()) => Fault::Unfinished,
                Err(fault) => fault,
            };
            trial.failure =
                Some(Failure { fault, board: run.board, stack: run.stack, moves_made: run.moves_made });
            break;
        }
        Ok(trial)
    }

    pub fn works(&self) -> bool {
        self.failure.is_none() && !self.counts.is_empty()
    }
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
    fn helper(&mut self, m: i64, a: Peg, b: Peg) -> Result<(), Fault> {
        if m == 0 || self.steps > TRIED_STEPS.max {
            return Ok(());
        }
        if a == b {
            return Err(Fault::SamePegs(a));
        }
        if self.stack.len() == ENDLESS_DEPTH {
            return Err(Fault::Endless);
        }
        for (step, &statement) in self.body.iter().enumerate() {
            self.steps += 1;
            let call = Helper { m, a, b, step };
            self.stack.push(call);
            match statement {
                Step::Helper(size, from, to) => {
                    let size = match size {
                        Size::Relative(change) => m + i64::from(change),
                        Size::Fixed(size) => size.into(),
                    };
                    self.helper(size, call.peg(from), call.peg(to))?;
                }
                Step::Move(from, to) => {
                    let pegs = Move { from: call.peg(from), to: call.peg(to) };
                    self.board.play(pegs).map_err(|error| Fault::Illegal { pegs, reason: error.message })?;
                    self.moves_made += 1;
                }
            }
            self.stack.pop();
        }
        Ok(())
    }
}
