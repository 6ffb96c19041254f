//! What is said to the harness when a task's function is judged, and what it answers.

use std::collections::BTreeMap;
use std::ops::Not;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::python::{Draw, Event, Limits, Overrun, Pitfall, Raised, Source, StuckLoop};
use super::stored::damaged;
use crate::base::Result;

/// What both jobs have.
#[derive(Serialize)]
pub struct Contestants<'a> {
    #[serde(flatten)]
    pub source: Source<'a>,
    pub function: &'a str,
    pub judge: &'a str,
    pub solution: Option<&'a str>,
    pub limits: Limits,
}

#[derive(Serialize)]
pub struct TrialsJob<'a> {
    #[serde(flatten)]
    pub code: Contestants<'a>,
    /// They keep their order, and those that are drawn go between them.
    pub cases: Vec<CaseInput>,
    pub draws: &'a [Draw],
    pub has_check: bool,
    /// It takes time to find out whether a recursion does anything.
    pub must_recurse: bool,
    pub solutions_steps: usize,
    /// A case may take this many times the solution's steps.
    pub leeway: usize,
}

#[derive(Serialize)]
pub struct InquiryJob<'a> {
    #[serde(flatten)]
    pub code: Contestants<'a>,
    pub cases: Vec<CaseInput>,
    /// Indices of `cases`.
    pub failed: usize,
    pub passed: Vec<usize>,
    /// Programs to try on all the cases.
    pub wrong: Vec<&'a str>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct CaseInput {
    /// As Python. If it was drawn, this only describes it.
    pub call: String,
    pub drawn: Option<Draw>,
    /// An expression that the author gave as its result. It comes back as a value.
    pub result: Option<String>,
}

#[derive(Deserialize)]
pub struct PlannedCase {
    #[serde(flatten)]
    pub input: CaseInput,
    pub solution: Option<Trial>,
    /// The first nodes whose lists the solution read.
    #[serde(default)]
    pub explored: Vec<String>,
    /// A drawn case on which the solution fails is not tried.
    pub is_fit: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tried {
    /// It only keeps the host's clock from running out.
    Working,
    Plan(Vec<PlannedCase>),
    Run(Box<TrialRun>),
    Habits(Habits),
    Unreadable(Raised),
    /// Its lines outside any function raised this, or else passed a limit.
    Unloadable(Option<Raised>),
    /// The code has no such function.
    Undefined,
}

#[derive(Default)]
pub struct Trials {
    pub plan: Vec<PlannedCase>,
    /// One for each fit case, up to any that passes a limit.
    pub runs: Vec<TrialRun>,
    pub habits: Habits,
}

/// A trial, with what is needed only to name a mistake.
#[derive(Default, Deserialize)]
pub struct TrialRun {
    pub trial: Trial,
    /// The first few hundred.
    pub events: Vec<Event>,
    /// Those of the student's that ran.
    pub lines: Vec<usize>,
    /// Whether it left one of the function's default arguments changed.
    pub changes_default: bool,
    /// The argument that it read as a graph: each node with its neighbours.
    pub graph: Option<Vec<(String, Vec<String>)>>,
    pub last_call: Option<String>,
    #[serde(default)]
    pub stuck_loop: Option<StuckLoop>,
}

/// What one call came to. It is stored with the attempt, without the parts that its task does not judge.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Trial {
    /// Format 2 has none, and nor has a built-in case, which its edition and seed settle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call: Option<String>,
    /// Unless it is one of the task's own cases.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<CaseOrigin>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// What the same call gave later, if that was different.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub second_value: Option<String>,
    /// And what it gave with its sets in another order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reordered_value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub raised: Option<Raised>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Overrun>,
    /// Such as `0,2;0,1;`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub moves: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub printed: String,
    /// As it left them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub arguments: Vec<String>,
    /// The indices of those that it changed.
    #[serde(skip_serializing)]
    pub changed: Vec<usize>,
    /// Whether it changed one that it should have left alone.
    #[serde(skip_serializing_if = "Not::not")]
    pub changes_input: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<usize>,
    /// What the task's `check` said, or the exception that it raised.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complaint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baffles_check: Option<String>,
    /// The result that the author gave, where only Python can work it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stated: Option<String>,
    /// The solution's own trial of the same call.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<Box<Trial>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CaseOrigin {
    Drawn(Draw),
    /// It was drawn too, and passed, so it need never be drawn again.
    Inputs,
    Hidden,
}

impl Trial {
    pub fn draw(&self) -> Option<Draw> {
        if let Some(CaseOrigin::Drawn(draw)) = self.origin { Some(draw) } else { None }
    }

    /// About how many bytes it takes in a file.
    pub fn size(&self) -> usize {
        let texts = [&self.call, &self.value, &self.stated, &self.second_value, &self.reordered_value];
        let texts = texts.into_iter().flatten().chain([&self.moves, &self.printed]).chain(&self.arguments);
        20 + texts.map(String::len).sum::<usize>() + self.solution.as_deref().map_or(0, Trial::size)
    }
}

/// Trials as they are stored. They are most of a hand-in, and ten times the size once they are read, so they are read
/// only while they are judged.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredTrials(Arc<RawValue>);

impl StoredTrials {
    pub fn of(trials: &[Trial]) -> Result<StoredTrials> {
        Ok(StoredTrials(to_raw_value(trials).map_err(damaged)?.into()))
    }

    pub fn read(&self) -> Result<Vec<Trial>> {
        serde_json::from_str(self.0.get()).map_err(damaged)
    }

    /// The one that failed, if any did.
    pub fn last(&self) -> Option<Trial> {
        self.read().ok()?.pop()
    }

    pub fn bytes(&self) -> usize {
        self.0.get().len()
    }
}

/// Another release, or an editor, may have laid the same trials out in another way.
impl PartialEq for StoredTrials {
    fn eq(&self, other: &StoredTrials) -> bool {
        self.0.get() == other.0.get() || self.read().is_ok_and(|own| other.read() == Ok(own))
    }
}

impl Eq for StoredTrials {}

/// How the functions that ran are written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Habits {
    /// Whether one was called while it was running.
    pub recurses: bool,
    /// Whether every such call had its value dropped, and printed, moved and changed nothing.
    #[serde(skip_serializing_if = "Not::not")]
    pub recurses_idly: bool,
    pub has_loop: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub has_slice: bool,
    /// The first and last line of each.
    pub spans: Vec<(usize, usize)>,
    /// The functions, methods and modules that they name, other than their own.
    pub names: Vec<String>,
    /// The functions and methods that were called, their own included.
    pub called: Vec<String>,
    /// Whether there is a call such as `.pop()`, which can make a stack of a list.
    #[serde(skip_serializing)]
    pub pops_newest: bool,
    /// Those with no `if`, loop or other way to choose.
    #[serde(skip_serializing)]
    pub without_choices: Vec<String>,
    /// Each test such as `n == 0`: its function, the name and the number.
    #[serde(skip_serializing)]
    pub equalities: Vec<(String, String, i64)>,
    /// The lines that still have `...` in place of code.
    #[serde(skip_serializing)]
    pub blanks: Vec<usize>,
    /// The lines that work out a value and do nothing with it.
    #[serde(skip_serializing)]
    pub unused_results: Vec<usize>,
    #[serde(skip_serializing)]
    pub pitfalls: Vec<Pitfall>,
}

/// The answer to an [`InquiryJob`].
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Inquiry {
    /// For each wrong program, its runs up to any that passes a limit.
    pub lookalikes: Vec<Vec<LookalikeRun>>,
    /// The student's, in the case that failed, in the order that they began.
    pub calls: Vec<ComparedCall>,
    /// Whether all of those were noted.
    pub is_whole: bool,
    /// By one of the student's helpers, the case that failed with the solution's helper in its place.
    pub mended: BTreeMap<String, Trial>,
    /// Calls of those helpers that are not just as the solution's, in cases that passed.
    pub in_right_cases: Vec<ComparedCall>,
}

#[derive(Deserialize)]
pub struct LookalikeRun {
    pub trial: Trial,
    pub last_call: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ComparedCall {
    pub function: String,
    pub arguments: Vec<String>,
    pub caller: Option<usize>,
    /// The caller's line.
    pub line: Option<usize>,
    /// That of its `return`, or of its exception.
    pub last_line: Option<usize>,
    /// Whether its function is written so that it can reach itself.
    pub is_recursive: bool,
    /// `None` if it had not ended when the run was stopped.
    pub trial: Option<Trial>,
    /// Whether the solution has a function that does the same job.
    pub has_counterpart: bool,
    /// What that does with these arguments, if it was asked.
    pub solution: Option<Trial>,
    pub solution_recurses: bool,
    /// What the student's does with them when no other call has come before.
    pub alone: Option<Trial>,
    pub recurses_alone: bool,
}

impl ComparedCall {
    pub fn text(&self) -> String {
        format!("{}({})", self.function, self.arguments.join(", "))
    }
}
