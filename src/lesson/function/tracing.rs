//! Setting up a call of a task's function, so that it can be tried or stepped through.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::case::{CaseToTrace, FunctionCase, WantedResult};
use super::spec::FunctionSpec;
use super::suites::{EDITION, Suite};
use super::trying;
use crate::base::Result;
use crate::formats::python::{DrawnArguments, Overrun};
use crate::formats::stored::damaged;
use crate::formats::trials::CaseInput;
use crate::topics::Shell;

#[derive(Clone, Serialize, Deserialize)]
pub struct FailedCase {
    /// Among the cases that `seed` gives the task.
    pub index: usize,
    #[serde(default)]
    pub seed: u32,
    /// In its place, one that the task's `inputs` drew.
    #[serde(default)]
    pub other: Option<CaseInput>,
    pub overrun: Option<Overrun>,
    /// The number of the call at fault.
    #[serde(default)]
    pub blamed: Option<usize>,
}

impl FailedCase {
    /// These would leave a trace with nothing to show.
    pub fn can_be_traced(&self) -> bool {
        !matches!(self.overrun, Some(Overrun::Crash | Overrun::Memory))
    }
}

impl FunctionSpec {
    fn case_that(&self, failed: &FailedCase) -> Result<FunctionCase> {
        match &failed.other {
            Some(input) => Ok(FunctionCase::new(&input.call, WantedResult::Judged)),
            None => self
                .cases_of(EDITION, failed.seed)
                .nth(failed.index)
                .map(Cow::into_owned)
                .ok_or_else(|| damaged("the case that failed is not one of this task's")),
        }
    }

    /// Gives the shell the board or graph of a case that `examine` found to fail.
    pub fn set_up_case(&self, failed: &FailedCase, shell: &mut Shell) -> Result<CaseToTrace> {
        self.case_that(failed)?.set_up(shell)
    }

    pub fn drawn_arguments(&self, failed: &FailedCase) -> Option<DrawnArguments<'_>> {
        Some(DrawnArguments { judge: &self.code.judge, drawn: failed.other.as_ref()?.drawn? })
    }

    /// Gives the `live` shell the board or graph that a call needs, and says what that changed.
    pub fn set_up_call(&self, call: &str, start: &Shell, live: &mut Shell) -> Result<Option<String>> {
        let arguments = |live: &Shell| trying::arguments_of(call, &self.name, live);
        match self.suite.filter(|_| call.contains(&self.name)) {
            Some(Suite::Towers) => trying::tower_for(&arguments(live)?, live),
            Some(_) if call.contains("graph") && !live.graphs().for_code().is(&start.graphs().for_code()) => {
                Ok(trying::graph_for(&arguments(live)?, start, live))
            }
            _ => Ok(None),
        }
    }

    /// A call to try the student's function with: that of the case which `failed`, if one did. The first cases of a
    /// search or a solver are too small to be worth watching.
    pub fn example_call(&self, failed: Option<&FailedCase>) -> Option<String> {
        Some(match (failed.and_then(|failed| self.case_that(failed).ok()), self.suite) {
            (Some(case), _) => case.short_call(),
            (None, Some(Suite::Paths)) => format!("{}(graph, 'A', 'H')", self.name),
            (None, Some(Suite::Distances)) => format!("{}(graph, 'A')", self.name),
            (None, Some(Suite::Towers)) => format!("{}(3, 0, 2)", self.name),
            (None, None) => self.cases.get(self.cases.len() / 2)?.call.clone(),
        })
    }
}
