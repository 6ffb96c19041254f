//! Cuts a run down to what is stored of it, which is all that judging it again needs.

use std::borrow::Cow;

use super::case::{FunctionCase, WantedResult};
use super::comparison::Aspect;
use super::must::{self, Must};
use super::spec::FunctionSpec;
use crate::base::random::derive_seed;
use crate::base::text::excerpt;
use crate::formats::python::Scene;
use crate::formats::trials::{CaseOrigin, Trial, TrialRun};

/// A longer text that is right is stored as its hash, so that progress stays small.
const LONGEST_KEPT: usize = 300;

impl FunctionSpec {
    /// Up to the one that failed, each with only what judging needs.
    pub(super) fn records(
        &self,
        runs: Vec<TrialRun>,
        cases: &[Cow<FunctionCase>],
        failed: Option<usize>,
    ) -> Vec<Trial> {
        let mut trials: Vec<Trial> = runs.into_iter().map(|run| run.trial).collect();
        trials.truncate(failed.map_or(usize::MAX, |index| index + 1));
        let timed =
            must::heaviest(&trials).filter(|_| self.has(&Must::BeFast)).and_then(|trial| trial.call.clone());
        for (index, (trial, case)) in trials.iter_mut().zip(cases).enumerate() {
            let is_timed = trial.call == timed;
            let solution = trial.solution.take().filter(|_| is_timed || !case.is_built_in());
            trial.solution = solution.map(|solution| Box::new(self.judged_parts(*solution, is_timed)));
            *trial = self.judged_parts(std::mem::take(trial), is_timed);
            if case.is_built_in() {
                trial.call = None;
            } else if Some(index) != failed {
                shorten_right(trial, matches!(case.wanted, WantedResult::Judged));
            }
        }
        trials
    }

    fn judged_parts(&self, mut trial: Trial, is_timed: bool) -> Trial {
        if !self.comparison.has(Aspect::Printed) && !self.has_check {
            trial.printed.clear();
        }
        if !self.comparison.has(Aspect::Arguments) {
            trial.arguments.clear();
        }
        if let Some(raised) = &mut trial.raised {
            *raised.scene = Scene::default();
        }
        Trial { steps: trial.steps.filter(|_| is_timed), changed: Vec::new(), ..trial }
    }
}

/// In a trial that passes, a long text is right whatever it is, so the solution's hash stands for both.
fn shorten_right(trial: &mut Trial, is_result_open: bool) {
    let is_result_open = is_result_open && trial.stated.is_none();
    let shorten = |own: &mut String, right: Option<&mut String>| {
        if own.len().max(right.as_ref().map_or(0, |right| right.len())) > LONGEST_KEPT {
            *own = format!("<long_{:016x}>", derive_seed(0, &[right.as_deref().unwrap_or(own)]));
            if let Some(right) = right {
                right.clone_from(own);
            }
        }
    };
    let mut solution = trial.solution.as_deref_mut();
    match (&mut trial.value, is_result_open) {
        (Some(value), true) => shorten(value, solution.as_mut().and_then(|solution| solution.value.as_mut())),
        _ => solution.iter_mut().for_each(|solution| solution.value = None),
    }
    shorten(&mut trial.printed, solution.as_mut().map(|solution| &mut solution.printed));
    for (index, argument) in trial.arguments.iter_mut().enumerate() {
        shorten(argument, solution.as_mut().and_then(|solution| solution.arguments.get_mut(index)));
    }
    if let Some(call) =
        trial.call.as_mut().filter(|call| trial.origin.is_some() && call.len() > 4 * LONGEST_KEPT)
    {
        *call = excerpt(call).into_owned();
    }
    if trial.draw().is_some() {
        trial.origin = Some(CaseOrigin::Inputs);
    }
    (trial.second_value, trial.reordered_value) = (None, None);
}
