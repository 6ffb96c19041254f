//! A function that a student must write: the cases that it is tried on, and what is said when it fails one.

mod case;
mod diagnosis;
mod must;
mod record;
mod search;
mod suites;
mod trying;

use serde::{Deserialize, Serialize};

use super::source_lines::{Problem, Script};
use super::verdict::Verdict;
use crate::base::text::counted;
use crate::base::{Kind, Result, limits};
use crate::formats::evidence::{Evidence, Submission};
use crate::formats::python::{Overrun, Trial, TrialRun, Trials};
use crate::formats::stored::damaged;
use crate::syntax::Args;
use crate::syntax::python::is_name;
use crate::topics::Shell;
use crate::topics::python::trials::try_out;
pub use case::CaseToTrace;
use case::{FunctionCase, WantedResult};
use must::Must;

pub struct ExaminedCode {
    pub evidence: Evidence,
    /// The smallest call that fails.
    pub case: Option<String>,
    pub failure: Option<FailedCase>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct FailedCase {
    pub index: usize,
    pub overrun: Option<Overrun>,
}

#[derive(Clone, Debug)]
pub struct FunctionSpec {
    pub name: String,
    /// The smallest come first.
    cases: Vec<FunctionCase>,
    musts: Vec<Must>,
}

impl FunctionSpec {
    /// From `NAME [PROPERTY]`.
    pub fn parse(args: &mut Args) -> Result<FunctionSpec> {
        let name = args.word("the function's name")?.text;
        let cases = match args.take_verbatim().to_lowercase().as_str() {
            _ if !is_name(name) => {
                return Err(Kind::Syntax.error("Give the function's name alone, with no brackets."));
            }
            "" => Vec::new(),
            "solves hanoi" => suites::towers(name),
            "finds paths" => suites::paths(name)?,
            "finds distances" => suites::distances(name)?,
            _ => {
                return Err(Kind::Syntax
                    .error("After the name may come `solves hanoi`, `finds paths` or `finds distances`."));
            }
        };
        Ok(FunctionSpec { name: name.into(), cases, musts: Vec::new() })
    }

    /// Fails unless there are cases, each with its result.
    pub fn check_cases(&self) -> Result<()> {
        if self.cases.is_empty() {
            let example = format!("Add lines such as `case: {}(3) -> 6`.", self.name);
            return Err(Kind::BadFile.error("This goal has nothing to try the function on.").hint(example));
        }
        if let Some(blank) = self.blank_cases().first() {
            return Err(Kind::BlankCase
                .error(format!("The case on line {} has no result.", blank.line))
                .hint("`hanoi check --update --allow-python` fills it in from the solution."));
        }
        Ok(())
    }

    /// The calls of those `case` lines that have no result yet.
    pub fn blank_cases(&self) -> Vec<Script> {
        let blank = |case: &FunctionCase| match case.wanted {
            WantedResult::Blank { line } => Some(Script { text: case.call.clone(), line }),
            _ => None,
        };
        self.cases.iter().filter_map(blank).collect()
    }

    /// With the task's `case` and `must` lines.
    pub fn with_conditions(mut self, cases: &[Script], musts: &[Script]) -> Result<FunctionSpec, Problem> {
        let mut stated = Vec::new();
        for Script { text, line } in cases {
            let case = limits::CASES
                .check(stated.len() + 1)
                .and_then(|_| FunctionCase::stated(&self.name, text, *line));
            stated.push(case.map_err(|error| Problem { line: *line, error })?);
        }
        stated.sort_by_cached_key(FunctionCase::size);
        self.cases.extend(stated);
        for Script { text, line } in musts {
            self.musts.extend(must::parse(text).map_err(|error| Problem { line: *line, error })?);
        }
        Ok(self)
    }

    /// Each with its index.
    fn cases_of(&self, edition: u32) -> impl Iterator<Item = (usize, &FunctionCase)> {
        self.cases.iter().enumerate().filter(move |(_, case)| case.since <= edition.max(1))
    }

    /// The index of the first case of this edition that fails, and what is wrong with it.
    fn first_failure<'a>(
        &self,
        edition: u32,
        trials: impl IntoIterator<Item = &'a Trial>,
    ) -> Option<(usize, String)> {
        let mut trials = trials.into_iter();
        self.cases_of(edition).find_map(|(index, case)| {
            let fault = trials
                .next()
                .map_or(Some("The record of this run lacks a case.".into()), |trial| case.fault(trial));
            Some((index, fault?))
        })
    }

    /// The record of what the code returned is judged afresh. No code is run.
    pub fn judge_record(&self, submission: &Submission) -> Result<Verdict> {
        let Submission { trials, habits, mistake, advice, edition, .. } = submission;
        let cases: Vec<&FunctionCase> = self.cases_of(*edition).map(|(_, case)| case).collect();
        if !record::is_of(submission, &self.name, &cases) {
            return Err(damaged("this record of a run is not of its task, or not of its code"));
        }
        if let Some((_, fault)) = self.first_failure(*edition, trials) {
            let feedback = format!("{fault} {advice}").trim_end().to_string();
            return Ok(Verdict { correct: false, feedback, mistake: mistake.clone() });
        }
        if mistake.is_some() || !advice.is_empty() {
            return Err(damaged("this record of a run names a mistake, and shows none"));
        }
        let broken = self.musts.iter().find_map(|must| must.broken_by(habits));
        Ok(broken
            .unwrap_or_else(|| Verdict::right(format!("It was tried on {}.", counted(trials.len(), "case")))))
    }

    /// Runs the student's code.
    pub fn examine(&self, shell: &Shell) -> Result<ExaminedCode> {
        let calls: Vec<&str> = self.cases.iter().map(|case| case.call.as_str()).collect();
        let is_search = self.cases.iter().all(|case| case.search().is_some());
        let (source, Trials { runs, habits }) = try_out(shell, &self.name, &calls, is_search)?;
        let failed =
            self.first_failure(suites::EDITION, runs.iter().map(|run| &run.trial)).map(|(index, _)| index);
        let failed_run = failed.and_then(|index| Some((index, runs.get(index)?)));
        let slip = failed_run.and_then(|(index, _)| diagnosis::diagnose(&self.cases, &runs, index, &habits));
        let failure = failed_run.map(|(index, run)| FailedCase { index, overrun: run.trial.limit });
        let kept = failed.map_or(runs.len(), |index| index + 1);
        let recorded =
            |(run, case): (TrialRun, &FunctionCase)| Trial { call: case.recorded_call(), ..run.trial };
        let submission = Submission {
            source,
            edition: suites::EDITION,
            trials: runs.into_iter().zip(&self.cases).take(kept).map(recorded).collect(),
            habits,
            mistake: slip.as_ref().map(|slip| slip.mistake.to_string()),
            advice: slip.map(|slip| slip.why).unwrap_or_default(),
        };
        let case = failed.map(|index| self.cases[index].call.clone());
        Ok(ExaminedCode { evidence: Evidence::Code(Box::new(submission)), case, failure })
    }

    /// Gives the shell the board or graph of a case that `examine` found to fail.
    pub fn set_up_case(&self, index: usize, shell: &mut Shell) -> Result<CaseToTrace> {
        self.cases
            .get(index)
            .ok_or_else(|| damaged("the case that failed is not one of this task's"))?
            .set_up(shell)
    }

    /// Gives the `live` shell the board or graph that a call needs, and says what that changed.
    pub fn set_up_call(&self, call: &str, start: &Shell, live: &mut Shell) -> Result<Option<String>> {
        let arguments = |live: &Shell| trying::arguments_of(call, &self.name, live);
        match self.cases.first().map(|case| &case.wanted).filter(|_| call.contains(&self.name)) {
            Some(WantedResult::Tower { .. }) => trying::tower_for(&arguments(live)?, live),
            Some(WantedResult::Path { .. } | WantedResult::Distances(_))
                if call.contains("graph") && !live.graphs().for_code().is(&start.graphs().for_code()) =>
            {
                Ok(trying::graph_for(&arguments(live)?, start, live))
            }
            _ => Ok(None),
        }
    }

    /// A call to try the student's function with: that of the case which `failed`, if one did. The first cases of a
    /// search or a solver are too small to be worth watching.
    pub fn example_call(&self, failed: Option<usize>) -> Option<String> {
        Some(match (failed.and_then(|index| self.cases.get(index)), &self.cases.first()?.wanted) {
            (Some(case), _) => case.short_call(),
            (None, WantedResult::Path { .. }) => format!("{}(graph, 'A', 'H')", self.name),
            (None, WantedResult::Distances(_)) => format!("{}(graph, 'A')", self.name),
            (None, WantedResult::Tower { .. }) => format!("{}(3, 0, 2)", self.name),
            (None, _) => self.cases[self.cases.len() / 2].call.clone(),
        })
    }
}
