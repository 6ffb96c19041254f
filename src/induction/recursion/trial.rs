//! The verdict on a body: proved, wrong on some board, or neither.

use super::body::{BodyStep, FIRST_PAIR, pairs};
use super::level::OneLevel;
use super::run::{BodyFailure, BodyFault, run};
use crate::base::limits::TRIED_DISKS;
use crate::base::{Cancel, Result};

#[derive(Debug)]
pub struct BodyTrial {
    /// The moves made from peg 0 to peg 2 for 1 disk, 2 disks and so on, as far as the body worked.
    pub counts: Vec<usize>,
    /// What went wrong on the next size.
    pub failure: Option<BodyFailure>,
    /// The work that it took, over all sizes.
    pub steps: usize,
    pub level: OneLevel,
}

impl BodyTrial {
    /// Checks the inductive step, and tries each size between every pair of pegs.
    pub fn run(body: &[BodyStep], cancel: &Cancel) -> Result<BodyTrial> {
        let mut trial = BodyTrial::new(body);
        // A body that knows its pegs only as a, b and c cannot tell one pair from another.
        let pair_count = if body.iter().any(BodyStep::has_fixed_peg) { usize::MAX } else { 1 };
        for disks in 1..=TRIED_DISKS.max {
            let mut counts = Vec::new();
            for pegs in pairs().take(pair_count) {
                cancel.check()?;
                let outcome = run(body, disks, pegs);
                trial.steps += outcome.steps;
                if outcome.is_cut_short() {
                    return Ok(trial);
                }
                match outcome.result {
                    Ok(moves) => counts.push(moves),
                    Err(failure) => return Ok(BodyTrial { failure: Some(failure), ..trial }),
                }
            }
            trial.counts.push(counts[0]);
        }
        Ok(trial)
    }

    /// The check of the first release, which stored attempts are judged by. It starts only from peg 0 to peg 2, and
    /// blames the body for a fault that comes of cutting a run short.
    pub fn from_first_peg(body: &[BodyStep], cancel: &Cancel) -> Result<BodyTrial> {
        let mut trial = BodyTrial::new(body);
        for disks in 1..=TRIED_DISKS.max {
            cancel.check()?;
            let outcome = run(body, disks, FIRST_PAIR);
            trial.steps += outcome.steps;
            match (outcome.is_cut_short(), outcome.result) {
                (true, Ok(_) | Err(BodyFailure { fault: BodyFault::Unfinished, .. })) => break,
                (false, Ok(moves)) => trial.counts.push(moves),
                (_, Err(failure)) => return Ok(BodyTrial { failure: Some(failure), ..trial }),
            }
        }
        Ok(trial)
    }

    fn new(body: &[BodyStep]) -> BodyTrial {
        BodyTrial { counts: Vec::new(), failure: None, steps: 0, level: OneLevel::check(body) }
    }

    /// Whether it passed every case that was tried.
    pub fn works(&self) -> bool {
        self.failure.is_none() && !self.counts.is_empty()
    }

    /// Whether it is right for every size, by induction.
    pub fn is_proved(&self) -> bool {
        matches!(self.level, OneLevel::Holds(_))
    }
}
