//! Trying a student's function on many cases, in one run of Python.

use super::call::{FIRST_EVENTS, LIMITS};
use super::interpreter::garbled;
use super::overrun::{cause_of_silence, past_limit};
use super::program::syntax_error;
use crate::base::{Error, Kind, Result, limits};
use crate::formats::python::{HarnessJob, Limits, Raised, Source, Trial, TrialRun, Trials, TrialsJob, Tried};
use crate::topics::Shell;

/// Gives the code, and a run for each call up to any that passes a limit.
pub fn try_out(shell: &Shell, function: &str, calls: &[&str], is_search: bool) -> Result<(String, Trials)> {
    shell.context.python.python()?;
    let source = shell.program.to_run(&shell.context.files)?;
    let limits = Limits {
        steps: limits::CASE_STEPS.max,
        events: FIRST_EVENTS,
        moves: limits::CASE_MOVES.max,
        // One that copies an ever longer path would meet the clock before it ran out of steps.
        reads: is_search.then_some(limits::CASE_READS.max),
        seconds: limits::SUBMIT_SECONDS.max,
        ..LIMITS
    };
    let job = HarnessJob::Trials(TrialsJob { source: Source::new(&source), function, calls, limits });
    let output = shell.context.python.output_of(&job, limits::SUBMIT_SECONDS.max, &shell.context.cancel)?;
    let mut trials = Trials::default();
    for line in output.text.lines().filter(|line| !line.is_empty()) {
        match serde_json::from_str(line).map_err(garbled)? {
            Tried::Run(run) => trials.runs.push(*run),
            Tried::Habits(habits) => trials.habits = habits,
            Tried::Unreadable(fault) => return Err(syntax_error(&fault, &source)),
            Tried::Unloadable(raised) => return Err(unloadable(raised)),
            Tried::Undefined => {
                return Err(Kind::State
                    .error(format!("The code of this task has no function called {function}."))
                    .hint("Write it with `def` or `edit`, or load it with `python FILE`."));
            }
        }
    }
    if !output.is_whole() {
        let overrun = cause_of_silence(&output);
        // With every case run, there is none to blame.
        if trials.runs.len() == calls.len() {
            return Err(past_limit(overrun, None));
        }
        let trial = Trial { limit: Some(overrun), ..Trial::default() };
        trials.runs.push(TrialRun { trial, ..TrialRun::default() });
    }
    Ok((source, trials))
}

/// It costs no try, as the function was never reached.
fn unloadable(raised: Option<Raised>) -> Error {
    let message = match raised {
        Some(Raised { kind, message, line, .. }) => {
            format!("{kind} on line {}: {message}.", line.unwrap_or(1))
        }
        None => "The lines outside your functions run first, and they do not finish.".into(),
    };
    Kind::State.error(message).hint("Take out any that only try your code, and `submit` again.")
}
