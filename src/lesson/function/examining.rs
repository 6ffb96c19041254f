//! Runs a student's function on its task's cases, and makes the record of that.

use super::blame::Blame;
use super::case::{FunctionCase, WantedResult, stated_value};
use super::comparison::Aspect;
use super::failure::Failure;
use super::fault::cut_off;
use super::must::{LEEWAY, Must};
use super::record::cases_tried;
use super::spec::FunctionSpec;
use super::suites::EDITION;
use super::tracing::FailedCase;
use crate::base::random::Random;
use crate::base::text::excerpt;
use crate::base::{Kind, Result, limits};
use crate::formats::evidence::Submission;
use crate::formats::python::{Draw, Limits, Source};
use crate::formats::trials::{
    CaseInput, CaseOrigin, Contestants, PlannedCase, StoredTrials, Trial, TrialRun, Trials, TrialsJob,
};
use crate::syntax::python::has_unseen_parts;
use crate::topics::Shell;
use crate::topics::python::Interpreter;
use crate::topics::python::interpreter::{lessons_fault, unreadable};
use crate::topics::python::trials::{CASE_LIMITS, try_out};

/// For each size from 0. A slip at an edge shows most often in a small input, which is also quick to try.
const DRAWS_OF_EACH_SIZE: [usize; 13] = [3, 8, 8, 8, 6, 4, 3, 3, 3, 2, 2, 2, 2];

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
        let retried = self.retried.iter().copied().filter(|draw| draw.size < DRAWS_OF_EACH_SIZE.len());
        retried.chain(draws_from(self.seed)).collect()
    }

    /// Adds a draw that is the same for every student, so that one's luck is not simply repeated.
    pub fn add_common_draw(&mut self) {
        self.retried.extend(draws_from(0));
    }
}

fn draws_from(seed: u32) -> impl Iterator<Item = Draw> {
    let sizes =
        DRAWS_OF_EACH_SIZE.into_iter().enumerate().flat_map(|(size, count)| std::iter::repeat_n(size, count));
    let mut random = Random::new(seed.into());
    sizes.map(move |size| Draw { size, seed: random.next_u64() as u32 })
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
        let own: Vec<_> = self.cases_of(sitting.edition, sitting.seed).collect();
        let hidden = if sitting.purpose == SittingPurpose::Submitting { &[][..] } else { &self.hidden };
        let draws = if self.code.has_inputs() { sitting.draws() } else { Vec::new() };
        let wants_solution = self.suite.is_none() || self.has(&Must::BeFast);
        let job = TrialsJob {
            code: self.contestants(&source, has_leave && wants_solution),
            cases: own.iter().map(|case| case.input()).chain(hidden.iter().map(hidden_input)).collect(),
            draws: &draws,
            has_check: self.has_check,
            must_recurse: self.has(&Must::Recurse),
            solutions_steps: limits::PYTHON_STEPS.max,
            leeway: LEEWAY,
        };
        let Trials { plan, mut runs, habits } = try_out(&shell.context, job)?;
        let plan = self.fit_cases(plan, sitting.purpose)?;
        self.complete_trials(&mut runs, &plan, own.len(), has_leave);

        let cases =
            cases_tried(&mut own.into_iter(), runs.iter().map(|run| &run.trial)).ok_or_else(unreadable)?;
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
            submission: Submission {
                source,
                edition: sitting.edition,
                seed: sitting.seed,
                trials: StoredTrials::of(&self.records(runs, &cases, failed))?,
                habits,
                mistake: explanation.mistake,
                advice: explanation.advice,
                blame: explanation.blame.as_ref().map(Blame::stored),
            },
            blame: explanation.blame,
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
            must_recurse: false,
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
