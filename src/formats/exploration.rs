//! What the harness says as it explores a student's puzzle: lines of headway, and then one of any other kind.

use serde::Deserialize;

use super::python::CallOutcome;
use crate::graph::puzzles::Explored;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Exploring {
    Headway {
        done: usize,
        total: usize,
        findings: String,
    },
    Found(FoundGraph),
    /// The code has no such function.
    Undefined,
    /// Each is a `repr`.
    NoList {
        state: String,
        returned: String,
    },
    Passed(Bound),
    /// The code raised an exception, or passed a limit that every run has.
    Failed {
        /// The `repr` of the one that the function was given, if it got that far.
        state: Option<String>,
        outcome: Box<CallOutcome>,
    },
}

impl Exploring {
    /// Passes quickly over any other line, which may hold a whole graph.
    pub fn headway_in(line: &str) -> Option<Exploring> {
        line.starts_with(r#"{"headway""#).then(|| serde_json::from_str(line).ok())?
    }
}

/// The graph, in the form in which the harness is sent one. Its nodes are in the order that they were found.
#[derive(Deserialize)]
pub struct FoundGraph {
    pub nodes: Vec<String>,
    pub lengths: Vec<usize>,
    pub neighbours: String,
    pub words: Explored,
}

/// A limit on exploring.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bound {
    States,
    Moves,
    Name,
    Seconds,
}
