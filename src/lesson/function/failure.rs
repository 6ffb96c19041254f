//! A case that has failed, and all that can be said of why.

use std::borrow::Cow;

use super::blame::{self, Blame};
use super::case::FunctionCase;
use super::comparison::{Aspect, CompareRules};
use super::diagnosis::diagnose;
use super::helpers;
use super::spec::FunctionSpec;
use super::symptoms::Symptoms;
use super::task_code::WrongProgram;
use crate::base::Result;
use crate::base::error::forgiving;
use crate::base::text::first_sentence;
use crate::formats::python::Overrun;
use crate::formats::trials::{Habits, Inquiry, InquiryJob, LookalikeRun, PlannedCase, Trial, TrialRun};
use crate::topics::Context;
use crate::topics::python::explaining;
use crate::topics::python::trials::inquire;

/// The largest few that passed show whether a helper means what the solution's does.
const RIGHT_CASES: usize = 3;
/// A wrong program that takes this many more steps than the student's code does not behave the same.
const SPARE_STEPS: usize = 50_000;

#[derive(Clone, Copy)]
pub struct Failure<'a> {
    pub spec: &'a FunctionSpec,
    /// These three are in step.
    pub cases: &'a [Cow<'a, FunctionCase>],
    pub plan: &'a [PlannedCase],
    pub runs: &'a [TrialRun],
    pub index: usize,
    pub habits: &'a Habits,
}

#[derive(Default)]
pub struct Explanation {
    pub mistake: Option<String>,
    pub advice: String,
    pub blame: Option<Blame>,
}

impl Failure<'_> {
    /// What the author foresaw comes before what any task can tell.
    pub fn explain(self, context: &Context, source: &str, has_leave: bool) -> Result<Explanation> {
        let (run, spec) = (&self.runs[self.index], self.spec);
        let standard = spec.standard(&self.cases[self.index]);
        let inquiry = if has_leave { self.inquiry(context, source)? } else { Inquiry::default() };
        let symptoms = Symptoms { standard, run, habits: self.habits, planned: &self.plan[self.index] };
        let standards: Vec<_> = self.cases.iter().map(|case| spec.standard(case)).collect();
        let slip =
            diagnose(symptoms, &standards, self.runs).or_else(|| helpers::wrong_move(&inquiry, standard));

        let (mistake, why) = match (self.lookalike(&inquiry), slip) {
            (Some(WrongProgram { why, .. }), _) => (Some(first_sentence(why).to_string()), Some(why.clone())),
            (None, Some(slip)) => (Some(slip.mistake.into()), Some(slip.why)),
            (None, None) => (
                None,
                run.stuck_loop
                    .as_ref()
                    .map(explaining::of_loop)
                    .or_else(|| helpers::wrong_helper(&inquiry, standard)),
            ),
        };
        let values = run.trial.raised.as_ref().and_then(explaining::values_at_hand);
        let blame = blame::find(&inquiry, standard, run.trial.limit);
        let is_bottomless = run.trial.limit == Some(Overrun::Depth) && blame.is_none();
        let why = why.or(is_bottomless.then(|| {
            "Its calls go deeper and deeper. Does each get nearer to one that makes no more?".into()
        }));
        Ok(Explanation {
            mistake,
            advice: values.into_iter().chain(why).collect::<Vec<_>>().join(" "),
            blame,
        })
    }

    /// The verdict is settled, so an inquiry that fails only leaves less to say.
    fn inquiry(self, context: &Context, source: &str) -> Result<Inquiry> {
        let (spec, overrun) = (self.spec, self.runs[self.index].trial.limit);
        let has_parts = self.habits.recurses || self.habits.spans.len() > 1 || overrun.is_none();
        let can_compare = has_parts && !spec.has_check && self.cases[self.index].search().is_none();
        let mut code = spec.contestants(source, can_compare);
        let is_beyond_counting = matches!(overrun, Some(Overrun::Seconds | Overrun::Crash | Overrun::Memory));
        if is_beyond_counting || (code.solution.is_none() && spec.code.wrong.is_empty()) {
            return Ok(Inquiry::default());
        }
        let most_steps = self.runs.iter().filter_map(|run| run.trial.steps).max().unwrap_or_default();
        code.limits.steps = code.limits.steps.min(most_steps + SPARE_STEPS);
        let is_passed =
            |&index: &usize| spec.standard(&self.cases[index]).fault(&self.runs[index].trial).is_none();
        let job = InquiryJob {
            code,
            cases: self.plan.iter().take(self.runs.len()).map(|case| case.input.clone()).collect(),
            failed: self.index,
            passed: (0..self.runs.len()).rev().filter(is_passed).take(RIGHT_CASES).collect(),
            wrong: spec.code.wrong.iter().map(|program| program.code.text.as_str()).collect(),
        };
        Ok(forgiving(inquire(context, job))?.unwrap_or_default())
    }

    /// The wrong program that does just as the student's code does, in every case.
    fn lookalike(&self, inquiry: &Inquiry) -> Option<&WrongProgram> {
        let mut comparison: CompareRules = self.spec.comparison.clone();
        comparison.include(Aspect::Result);
        if self.spec.has_check {
            comparison.include(Aspect::Printed);
        }
        let is_alike = |(own, other): (&TrialRun, &LookalikeRun)| {
            let kind = |trial: &Trial| trial.raised.as_ref().map(|raised| raised.kind.clone());
            match (own.trial.limit, other.trial.limit) {
                (None, None) => {
                    kind(&own.trial) == kind(&other.trial)
                        && own.trial.moves == other.trial.moves
                        && own.trial.changed == other.trial.changed
                        && comparison.disagreement(&own.trial, &other.trial).is_none()
                }
                (Some(Overrun::Depth), other_limit) => {
                    other_limit == own.trial.limit && own.last_call == other.last_call
                }
                (own_limit, other_limit) => own_limit == other_limit,
            }
        };
        // A wrong program is called only once, which shows nothing of a fault that comes later.
        let failed = &self.runs[self.index].trial;
        let is_wrong_at_once = failed.second_value.is_none() && failed.reordered_value.is_none();
        let behaves_the_same = |runs: &&Vec<LookalikeRun>| {
            runs.len() == self.runs.len() && self.runs.iter().zip(*runs).all(is_alike)
        };
        let mut programs = self.spec.code.wrong.iter().zip(&inquiry.lookalikes);
        programs.find(|(_, runs)| is_wrong_at_once && behaves_the_same(runs)).map(|(program, _)| program)
    }
}
