//! The jobs that the harness takes, and the ways in which any of them may end.

use serde::{Deserialize, Serialize};

use super::python::{CallJob, ExploreJob, Raised};
use super::trials::{InquiryJob, TrialsJob};

/// The first line of every answer. From here on, the time is the student's.
pub const READY: &str = "ready\n";

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum HarnessJob<'a> {
    /// Is answered with `Outlines`.
    Outline(&'a [&'a str]),
    /// Is answered with a `CallOutcome`.
    Call(CallJob<'a>),
    /// Is answered with lines of `Tried`.
    Trials(TrialsJob<'a>),
    /// Is answered with an `Inquiry`, as the last line.
    Inquiry(InquiryJob<'a>),
    /// Is answered as [`super::exploration`] has it.
    Explore(ExploreJob<'a>),
}

/// The last line of an answer that failed through no fault of the student's.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Breakdown {
    /// The harness itself raised this.
    Broken(Raised),
    /// What is wrong with the task's own Python.
    Faulty(String),
}

impl Breakdown {
    pub fn at_end_of(answer: &str) -> Option<Breakdown> {
        let last_line = answer.trim_end().lines().next_back()?;
        // Any other may be megabytes long.
        let is_one = [r#"{"broken""#, r#"{"faulty""#].iter().any(|start| last_line.starts_with(start));
        is_one.then(|| serde_json::from_str(last_line).ok())?
    }
}
