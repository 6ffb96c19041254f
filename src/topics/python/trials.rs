//! Trying a student's function on many cases, in one run of Python, and looking into one that fails.

use super::call::{FIRST_EVENTS, LIMITS};
use super::interpreter::{garbled, lessons_fault};
use super::overrun::{cause_of_silence, past_limit};
use super::program::syntax_error;
use crate::base::text::near;
use crate::base::{Error, Kind, Result, limits};
use crate::formats::harness::HarnessJob;
use crate::formats::python::{Limits, Raised};
use crate::formats::trials::{Inquiry, InquiryJob, Trial, TrialRun, Trials, TrialsJob, Tried};
use crate::syntax::parts::{Part, parts};
use crate::topics::Context;

pub const CASE_LIMITS: Limits = Limits {
    steps: limits::CASE_STEPS.max,
    events: FIRST_EVENTS,
    moves: limits::CASE_MOVES.max,
    seconds_in_all: limits::SUBMIT_SECONDS.max,
    ..LIMITS
};

pub fn try_out(context: &Context, job: TrialsJob) -> Result<Trials> {
    let (function, source) = (job.code.function, job.code.source.source);
    let output =
        context.python.output_of(&HarnessJob::Trials(job), limits::SUBMIT_SECONDS.max, &context.cancel)?;
    let mut trials = Trials::default();
    for line in output.text.lines().filter(|line| !line.is_empty()) {
        match serde_json::from_str(line).map_err(garbled)? {
            Tried::Working => {}
            Tried::Plan(plan) => trials.plan = plan,
            Tried::Run(run) => trials.runs.push(*run),
            Tried::Habits(habits) => trials.habits = habits,
            Tried::Unreadable(fault) => return Err(syntax_error(&fault, source)),
            Tried::Unloadable(raised) => return Err(unloadable(raised)),
            Tried::Undefined => return Err(undefined(function, source)),
        }
    }
    if !output.is_whole() {
        let overrun = cause_of_silence(&output);
        if trials.plan.is_empty() {
            return Err(lessons_fault("The task's own Python does not finish"));
        }
        // With every case run, there is none to blame.
        if trials.runs.len() == trials.plan.iter().filter(|case| case.is_fit).count() {
            return Err(past_limit(overrun, None));
        }
        let trial = Trial { limit: Some(overrun), ..Trial::default() };
        trials.runs.push(TrialRun { trial, ..TrialRun::default() });
    }
    Ok(trials)
}

pub fn inquire(context: &Context, job: InquiryJob) -> Result<Inquiry> {
    let output =
        context.python.output_of(&HarnessJob::Inquiry(job), limits::SUBMIT_SECONDS.max, &context.cancel)?;
    match output.text.trim_end().lines().next_back() {
        Some(report) if output.is_whole() => serde_json::from_str(report).map_err(garbled),
        _ => Err(past_limit(cause_of_silence(&output), None)),
    }
}

fn undefined(function: &str, source: &str) -> Error {
    let hint = match near(function, parts(source).into_iter().filter_map(Part::function), 1).pop() {
        Some(own) => format!("Yours is called `{own}`. The name must be just the same, capitals and all."),
        None => "Write it with `def` or `edit`, or load it with `python FILE`.".into(),
    };
    Kind::State.error(format!("The code of this task has no function called {function}.")).hint(hint)
}

/// It costs no try, as the function was never reached.
fn unloadable(raised: Option<Raised>) -> Error {
    let message = match raised {
        Some(Raised { kind, message, line, .. }) => {
            format!("{kind} on line {}: {message}.", line.unwrap_or(1))
        }
        None => "The lines outside your functions run first, and they do not finish.".into(),
    };
    Kind::State.error(message).hint("Your function needs what it makes. Mend it, and `submit` again.")
}
