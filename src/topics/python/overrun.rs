//! What is said of a run that goes past a limit.

use super::explaining;
use crate::base::{Error, Kind, PythonOutput, limits};
use crate::formats::python::{CallOutcome, Overrun};

/// For an answer that is not whole.
pub fn cause_of_silence(output: &PythonOutput) -> Overrun {
    if output.is_out_of_time { Overrun::Seconds } else { Overrun::Crash }
}

/// `outcome` is there if the run could say where it was.
pub fn past_limit(overrun: Overrun, outcome: Option<&CallOutcome>) -> Error {
    let (error, advice) = match overrun {
        Overrun::Steps => (
            limits::PYTHON_STEPS.exceeded(),
            "Look for a loop that never ends, or the same work done many times.",
        ),
        Overrun::Depth => (limits::PYTHON_DEPTH.exceeded(), "Does every call get nearer to a base case?"),
        Overrun::Printed => {
            (limits::PYTHON_PRINTED.exceeded(), "Look for a `print` in a loop that never ends.")
        }
        Overrun::Moves => (limits::PYTHON_MOVES.exceeded(), "Try fewer disks."),
        Overrun::Reads => (limits::CASE_READS.exceeded(), "Does it note which nodes it has seen?"),
        Overrun::Events => (limits::PYTHON_EVENTS.exceeded(), "Try a smaller input."),
        Overrun::Memory => (limits::PYTHON_MEMORY.exceeded(), "Look for something that grows without end."),
        Overrun::Seconds => (
            limits::PYTHON_SECONDS.exceeded(),
            "Look for a huge number, or a list that is searched or copied again and again.",
        ),
        Overrun::Crash => (
            Kind::Limit.error("Python ended before the code had finished, and gave no reason."),
            "Calls that go very deep can do that.",
        ),
    };
    let last_call = outcome.and_then(|outcome| outcome.last_call.as_ref());
    let place = last_call.map(|call| format!("It was stopped in {call}. ")).unwrap_or_default();
    let stuck = outcome.and_then(|outcome| outcome.stuck_loop.as_ref());
    let advice = stuck.map_or(advice.into(), explaining::of_loop);
    error.hint(format!("{place}{advice}"))
}

/// One case of `submit` has less room than a call.
pub fn past_limit_of_case(overrun: Overrun) -> String {
    match overrun {
        Overrun::Steps => limits::CASE_STEPS.exceeded().message,
        Overrun::Moves => limits::CASE_MOVES.exceeded().message,
        Overrun::Seconds | Overrun::Crash => past_limit(overrun, None).to_string(),
        _ => past_limit(overrun, None).message,
    }
}
