//! The calls in a case that failed, each held against the solution's answer to it.

use super::case::WantedResult;
use super::comparison::{Aspect, CompareRules};
use super::fault::{Standard, tower_fault};
use crate::base::limits;
use crate::formats::python::Overrun;
use crate::formats::trials::{ComparedCall, Inquiry, Trial};
use crate::hanoi::{Move, Peg};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CallVerdict {
    Right,
    Wrong,
    /// The solution fails on it, so it is outside the task.
    Unanswerable,
    /// It was still running when the run was stopped.
    Unfinished,
    /// Nothing true can be said of it.
    Unknown,
}

#[derive(Clone, Copy)]
pub struct ComparedCalls<'a> {
    pub inquiry: &'a Inquiry,
    pub standard: Standard<'a>,
}

impl<'a> ComparedCalls<'a> {
    pub fn verdict(self, call: &ComparedCall) -> CallVerdict {
        let Some(solution) = &call.solution else { return CallVerdict::Unknown };
        match (&call.trial, &call.alone) {
            _ if matches!(solution.limit, Some(Overrun::Steps | Overrun::Seconds)) => CallVerdict::Unknown,
            _ if solution.value.is_none() || (self.is_of_towers() && tower_of(call).is_none()) => {
                CallVerdict::Unanswerable
            }
            (None, _) => CallVerdict::Unfinished,
            // What it does depends on more than its arguments.
            (Some(own), Some(alone)) if !self.are_alike(call, own, alone) => CallVerdict::Unknown,
            (Some(own), _) if self.is_right(call, own, solution) => CallVerdict::Right,
            (Some(_), _) => CallVerdict::Wrong,
        }
    }

    fn is_right(self, call: &ComparedCall, own: &Trial, solution: &Trial) -> bool {
        own.value.is_some()
            && match tower_of(call).filter(|_| self.is_of_towers()) {
                Some((disks, pegs)) => tower_fault(disks, pegs, &own.moves, None, "").is_none(),
                None => self.comparison(call).disagreement(own, solution).is_none(),
            }
    }

    fn are_alike(self, call: &ComparedCall, own: &Trial, alone: &Trial) -> bool {
        match (&own.value, &alone.value) {
            (Some(_), Some(_)) => {
                own.moves == alone.moves && self.comparison(call).disagreement(own, alone).is_none()
            }
            (own, alone) => own == alone,
        }
    }

    pub fn is_of_towers(self) -> bool {
        matches!(self.standard.case.wanted, WantedResult::Tower { .. })
    }

    /// A helper may do its work by its result or in its arguments, whichever the task's own function does.
    pub fn comparison(self, call: &ComparedCall) -> CompareRules {
        let mut comparison = self.standard.comparison.clone();
        if let Some(solution) = call.solution.as_ref().filter(|_| self.is_of_helper(call)) {
            comparison.aspects.retain(|&aspect| aspect == Aspect::Printed);
            comparison.aspects.extend((!solution.changed.is_empty()).then_some(Aspect::Arguments));
            if solution.value.as_deref() != Some("None") || comparison.aspects.is_empty() {
                comparison.aspects.insert(0, Aspect::Result);
            }
        }
        comparison
    }

    fn is_of_helper(self, call: &ComparedCall) -> bool {
        self.inquiry.calls.first().is_some_and(|first| first.function != call.function)
    }

    /// Whether the solution's function can be taken as the measure of this call. For a helper that takes proof: the
    /// case passes with the solution's in its place, and the two agree wherever the student's code is right.
    pub fn is_comparable(self, call: &ComparedCall) -> bool {
        let differs_harmlessly = |other: &ComparedCall| {
            other.function == call.function && self.verdict(other) == CallVerdict::Wrong
        };
        call.has_counterpart
            && self.inquiry.mended.get(&call.function).is_none_or(|mended| {
                self.passes(mended) && !self.inquiry.in_right_cases.iter().any(differs_harmlessly)
            })
    }

    fn passes(self, mended: &Trial) -> bool {
        let solution = self.inquiry.calls.first().and_then(|first| first.solution.clone()).map(Box::new);
        self.standard.fault(&Trial { solution, ..mended.clone() }).is_none()
    }

    /// The calls that one makes, with their numbers. One that cannot be compared gives way to those that it makes.
    pub fn smaller(self, number: usize) -> Vec<(usize, &'a ComparedCall)> {
        let (mut inside, mut found) = (vec![number], Vec::new());
        for (number, call) in self.inquiry.calls.iter().enumerate().skip(number + 1) {
            match call.caller.is_some_and(|caller| inside.binary_search(&caller).is_ok()) {
                true if call.is_recursive && self.is_comparable(call) => found.push((number, call)),
                true => inside.push(number),
                false => {}
            }
        }
        found
    }

    pub fn made_by(self, number: usize) -> impl Iterator<Item = &'a ComparedCall> {
        self.inquiry.calls.iter().filter(move |call| call.caller == Some(number))
    }
}

/// The disks and pegs of a call that asks for a tower to be moved.
fn tower_of(call: &ComparedCall) -> Option<(usize, Move)> {
    let number = |index: usize| call.arguments.get(index)?.parse::<usize>().ok();
    let disks = number(0).filter(|&disks| disks <= limits::DISKS.max)?;
    let pegs = Move { from: Peg::new(number(1)?)?, to: Peg::new(number(2)?)? };
    (pegs.from != pegs.to || disks == 0).then_some((disks, pegs))
}
