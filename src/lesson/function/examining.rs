//! Runs a student's function on its task's cases, and makes the record of that.

use std::borrow::Cow;

use super::blame::Blame;
use super::case::{FunctionCase, WantedResult, stated_value};
use super::comparison::Aspect;
use super::failure::Failure;
use super::fault::cut_off;
use super::must::{self, LEEWAY, Must};
use super::record::cases_tried;
use super::spec::FunctionSpec;
use super::suites::EDITION;
use super::tracing::FailedCase;
use crate::base::random::derive_seed;
use crate::base::text::excerpt;
use crate::base::{Kind, Result, limits};
use crate::formats::evidence::Submission;
use crate::formats::python::{Draw, Limits, Source};
use crate::formats::trials::{
    CaseInput, CaseOrigin, Contestants, PlannedCase, Trial, TrialRun, Trials, TrialsJob,
};
use crate::syntax::python::has_unseen_parts;
use crate::topics::Shell;
use crate::topics::python::Interpreter;
use crate::topics::python::interpreter::{lessons_fault, unreadable};
use crate::topics::python::trials::{CASE_LIMITS, try_out};

const LARGEST_SIZE: usize = 12;
const DRAWS_OF_A_SIZE: usize = 3;
/// A longer text that is right is stored as its hash, so that progress stays small.
const LONGEST_KEPT: usize = 300;

/// The terms on which code is run.
#[derive(Clone)]
pub struct Sitting {
    /// The one for the lesson's own code, which may have no leave to run.
    pub lessons_python: Interpreter,
    pub purpose: SittingPurpose,
    pub edition: u32,
    pub seed: u32,
    /// Inputs on which earlier code failed. Luck in the next draw must not let it through.
    pub retried: Vec<Draw>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SittingPurpose {
    Submitting,
    /// The hidden cases are run too.
    Grading,
    /// And the solution must cope with every input.
    Checking,
}

impl Sitting {
    pub fn new(lessons_python: &Interpreter, purpose: SittingPurpose, seed: u32) -> Sitting {
        Sitting {
            lessons_python: lessons_python.clone(),
            purpose,
            edition: EDITION,
            seed,
            retried: Vec::new(),
        }
    }

    fn draws(&self) -> Vec<Draw> {
        let draw = |count: usize| Draw {
            size: count / DRAWS_OF_A_SIZE,
            seed: derive_seed(self.seed.into(), &[&count.to_string()]) as u32,
        };
        let retried = self.retried.iter().copied().filter(|draw| draw.size <= LARGEST_SIZE);
        retried.chain((0..DRAWS_OF_A_SIZE * (LARGEST_SIZE + 1)).map(draw)).collect()
    }
}

pub struct ExaminedCode {
    pub submission: Submission,
    /// The smallest call that fails.
    pub case: Option<String>,
    pub failure: Option<FailedCase>,
    pub blame: Option<Blame>,
}

impl FunctionSpec {
    pub fn examine(&self, shell: &Shell, sitting: &Sitting) -> Result<ExaminedCode> {
        shell.context.python.python()?;
        let has_leave = self.has_leave(&sitting.lessons_python)?;
        let source = shell.program.to_run(&shell.context.files)?;
        let own = self.cases_of(sitting.edition, sitting.seed)?;
        let hidden = if sitting.purpose == SittingPurpose::Submitting { &[][..] } else { &self.hidden };
        let draws = if self.code.has_inputs() { sitting.draws() } else { Vec::new() };
        let wants_solution = self.suite.is_none() || self.has(&Must::BeFast);
        let job = TrialsJob {
            code: self.contestants(&source, has_leave && wants_solution),
            cases: own.iter().map(FunctionCase::input).chain(hidden.iter().map(hidden_input)).collect(),
            draws: &draws,
            has_check: self.has_check,
            solutions_steps: limits::PYTHON_STEPS.max,
            leeway: LEEWAY,
        };
        let Trials { plan, mut runs, habits } = try_out(&shell.context, job)?;
        let plan = self.fit_cases(plan, sitting.purpose)?;
        self.complete_trials(&mut runs, &plan, own.len(), has_leave);

        let cases = cases_tried(&own, runs.iter().map(|run| &run.trial)).ok_or_else(unreadable)?;
        let failed =
            cases.iter().zip(&runs).position(|(case, run)| self.standard(case).fault(&run.trial).is_some());
        let failure = failed.map(|index| Failure {
            spec: self,
            cases: &cases,
            plan: &plan,
            runs: &runs,
            index,
            habits: &habits,
        });
        let failure = failure.filter(|_| sitting.purpose != SittingPurpose::Checking);
        let explanation = failure
            .map(|failure| failure.explain(&shell.context, &source, has_leave))
            .transpose()?
            .unwrap_or_default();
        Ok(ExaminedCode {
            case: failed.map(|index| cases[index].call.clone()),
            failure: failed.map(|index| FailedCase {
                index: runs[..index].iter().filter(|run| run.trial.origin.is_none()).count(),
                overrun: runs[index].trial.limit,
                seed: sitting.seed,
                other: runs[index].trial.origin.map(|_| plan[index].input.clone()),
                blamed: explanation.blame.as_ref().map(|blame| blame.number),
            }),
            blame: explanation.blame,
            submission: Submission {
                source,
                edition: sitting.edition,
                seed: sitting.seed,
                trials: self.records(runs, &cases, failed),
                habits,
                mistake: explanation.mistake,
                advice: explanation.advice,
            },
        })
    }

    /// Fails if the task cannot be judged without it.
    fn has_leave(&self, lessons_python: &Interpreter) -> Result<bool> {
        let has_use =
            self.needs_lessons_python() || self.code.solution.is_some() || !self.code.wrong.is_empty();
        match has_use.then(|| lessons_python.python()) {
            Some(Err(error)) if self.needs_lessons_python() || error.is_halt() => Err(error),
            leave => Ok(leave.is_some_and(|leave| leave.is_ok())),
        }
    }

    pub(super) fn contestants<'a>(&'a self, source: &'a str, with_solution: bool) -> Contestants<'a> {
        // A search that copies an ever longer path would meet the clock before it ran out of steps.
        let reads = self.cases.first().and_then(FunctionCase::search).map(|_| limits::CASE_READS.max);
        Contestants {
            source: Source::new(source, &self.code.given),
            function: &self.name,
            judge: &self.code.judge,
            solution: self.code.solution.as_deref().filter(|_| with_solution),
            limits: Limits { reads, ..CASE_LIMITS },
        }
    }

    /// Nobody is judged by a solution that has no answer.
    fn fit_cases(&self, mut plan: Vec<PlannedCase>, purpose: SittingPurpose) -> Result<Vec<PlannedCase>> {
        for PlannedCase { input, solution, is_fit, .. } in &plan {
            let Some(solution) = solution else { continue };
            let is_stated = input.result.is_some()
                || self
                    .cases
                    .iter()
                    .any(|case| case.call == input.call && !matches!(case.wanted, WantedResult::Judged));
            let is_needed =
                self.comparison.aspects.iter().any(|&aspect| aspect != Aspect::Result || !is_stated);
            let matters = if *is_fit { is_needed } else { purpose == SittingPurpose::Checking };
            let fault = cut_off(solution).or_else(|| self.unusable_result(solution).filter(|_| !is_stated));
            if let Some(fault) = fault.filter(|_| matters) {
                return Err(lessons_fault(&format!("The solution's `{}` {fault}", excerpt(&input.call))));
            }
        }
        plan.retain(|case| case.is_fit);
        match self.code.has_inputs()
            && plan.iter().all(|case| case.input.drawn.is_none())
            && self.cases.is_empty()
        {
            true => Err(lessons_fault("The solution fails on every input that the judge draws")),
            false => Ok(plan),
        }
    }

    fn unusable_result(&self, solution: &Trial) -> Option<String> {
        let value = solution.value.as_deref().filter(|_| self.comparison.has(Aspect::Result))?;
        if value.chars().count() >= limits::PYTHON_PRINTED.max {
            return Some("returns too much to compare. Make the inputs smaller.".into());
        }
        has_unseen_parts(value).then(|| {
            format!(
                "returns `{}`, which cannot be compared. Give the task's judge a `check`.",
                excerpt(value)
            )
        })
    }

    /// Adds to each trial what only the plan knows.
    fn complete_trials(
        &self,
        runs: &mut [TrialRun],
        plan: &[PlannedCase],
        own_cases: usize,
        has_leave: bool,
    ) {
        let may_change = |argument: &usize| match self.suite {
            Some(_) => false,
            None if !has_leave => self.code.could_solution_change_its_input(),
            None => plan
                .iter()
                .flat_map(|case| &case.solution)
                .any(|solution| solution.changed.contains(argument)),
        };
        let mut written = 0..;
        for (TrialRun { trial, .. }, case) in runs.iter_mut().zip(plan) {
            trial.origin = match case.input.drawn {
                Some(draw) => Some(CaseOrigin::Drawn(draw)),
                None => (written.next() >= Some(own_cases)).then_some(CaseOrigin::Hidden),
            };
            trial.call = Some(case.input.call.clone());
            trial.stated.clone_from(&case.input.result);
            trial.solution = case.solution.clone().map(Box::new);
            trial.changes_input = !trial.changed.iter().all(may_change);
        }
    }

    /// Up to the one that failed, each with only what judging needs.
    fn records(&self, runs: Vec<TrialRun>, cases: &[Cow<FunctionCase>], failed: Option<usize>) -> Vec<Trial> {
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
            raised.scene = Box::default();
        }
        Trial { steps: trial.steps.filter(|_| is_timed), changed: Vec::new(), ..trial }
    }

    /// What the solution returns for a call, as a case would state it.
    pub fn solutions_result(&self, shell: &Shell, call: &str) -> Result<String> {
        let refusal =
            |reason: &str| Kind::BadFile.error(format!("This case cannot be filled in, as {reason}."));
        let solution = self.code.solution.as_deref();
        let job = TrialsJob {
            code: self.contestants(
                solution.ok_or_else(|| refusal("its task has no block marked `python solution`"))?,
                false,
            ),
            cases: vec![CaseInput { call: call.into(), ..CaseInput::default() }],
            draws: &[],
            has_check: false,
            solutions_steps: 0,
            leeway: 0,
        };
        let value = try_out(&shell.context, job)?.runs.into_iter().next().and_then(|run| run.trial.value);
        value
            .filter(|value| stated_value(value).is_some())
            .ok_or_else(|| refusal("the solution gives no plain value for it"))
    }
}

/// Its trial is all that is kept of it, so that must have its result too.
fn hidden_input(case: &FunctionCase) -> CaseInput {
    let result = if let WantedResult::Value(value) = &case.wanted { Some(value.to_string()) } else { None };
    CaseInput { result: result.or(case.input().result), ..case.input() }
}

/// In a trial that passes, a long text is right whatever it is, so the solution's hash stands for both.
fn shorten_right(trial: &mut Trial, is_result_open: bool) {
    let is_result_open = is_result_open && trial.stated.is_none();
    let shorten = |own: &mut String, right: Option<&mut String>| {
        if own.len().max(right.as_ref().map_or(0, |right| right.len())) > LONGEST_KEPT {
            *own = format!("<long_{:016x}>", derive_seed(0, &[right.as_deref().unwrap_or(own)]));
            right.into_iter().for_each(|right| right.clone_from(own));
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
    (trial.second_value, trial.reordered_value) = (None, None);
}
