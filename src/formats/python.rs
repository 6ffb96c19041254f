//! What is said to the harness that runs a student's Python, and what it answers.

use serde::{Deserialize, Serialize, Serializer};

use crate::syntax::borrowed::{BorrowedSection, sections};

/// The first line of every answer. From here on, the time is the student's.
pub const READY: &str = "ready\n";

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum HarnessJob<'a> {
    /// Is answered with [`Outlines`].
    Outline(&'a [&'a str]),
    /// Is answered with a [`CallOutcome`].
    Call(CallJob<'a>),
    /// Is answered with a line of [`Tried`] for each call, and one to end with.
    Trials(TrialsJob<'a>),
    /// Is answered as [`super::exploration`] has it.
    Explore(ExploreJob<'a>),
}

#[derive(Serialize)]
pub struct Source<'a> {
    source: &'a str,
    /// They are loaded first.
    borrowed: Vec<BorrowedSection<'a>>,
}

impl<'a> Source<'a> {
    pub fn new(source: &'a str) -> Source<'a> {
        Source { source, borrowed: sections(source) }
    }
}

#[derive(Serialize)]
pub struct ExploreJob<'a> {
    /// Its expression is the first state.
    #[serde(flatten)]
    pub call: CallJob<'a>,
    pub function: &'a str,
    pub most_states: usize,
    pub most_moves: usize,
    pub longest_name: usize,
}

#[derive(Serialize)]
pub struct TrialsJob<'a> {
    #[serde(flatten)]
    pub source: Source<'a>,
    pub function: &'a str,
    /// Each has only literals for arguments.
    pub calls: &'a [&'a str],
    pub limits: Limits,
}

#[derive(Serialize)]
pub struct CallJob<'a> {
    #[serde(flatten)]
    pub source: Source<'a>,
    pub expression: &'a str,
    pub disks: usize,
    pub graph: Option<Lists<'a>>,
    pub record: Record,
    pub limits: Limits,
}

/// Which of a run's events are wanted, for stepping.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Record {
    Nothing,
    All,
    /// Those before it passes a limit.
    Start,
}

#[derive(Serialize)]
pub struct Lists<'a> {
    pub nodes: Vec<&'a str>,
    /// Of each node's list.
    pub lengths: Vec<usize>,
    /// All the lists, as indices into `nodes` of four bytes each, low byte first, in base64. JSON's numbers are slow.
    pub neighbours: String,
}

#[derive(Serialize)]
pub struct Limits {
    pub steps: usize,
    pub depth: usize,
    pub printed: usize,
    pub moves: usize,
    /// Of a node's list.
    pub reads: Option<usize>,
    pub events: usize,
    pub memory: usize,
    pub seconds: usize,
    /// The most nodes of a graph that is reported, to be drawn.
    pub drawn: usize,
}

/// The last line of any answer in which the harness itself failed.
#[derive(Deserialize)]
pub struct Broken {
    pub broken: Raised,
}

impl Broken {
    pub fn at_end_of(answer: &str) -> Option<Broken> {
        let last_line = answer.trim_end().lines().next_back()?;
        // Any other may be megabytes long.
        last_line.starts_with(r#"{"broken""#).then(|| serde_json::from_str(last_line).ok())?
    }
}

#[derive(Deserialize)]
pub struct Outlines {
    pub outlines: Vec<Outline>,
}

#[derive(Deserialize)]
pub struct Outline {
    /// Global names.
    pub sets: Vec<String>,
    pub reads: Vec<String>,
    /// Those of `reads` that are not Python's own.
    pub lacks: Vec<String>,
    pub fault: Option<Raised>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CallOutcome {
    /// Its `repr`.
    pub value: Option<String>,
    pub raised: Option<Raised>,
    pub limit: Option<Overrun>,
    /// The innermost, if the run was cut off.
    pub last_call: Option<String>,
    /// That call's, if only the start of the run was recorded.
    pub last_variables: Vec<(String, String)>,
    pub printed: String,
    pub calls: usize,
    pub depth: usize,
    pub moves: Vec<MoveAsked>,
    pub events: Vec<Event>,
    /// The first that a recorded run read, if it is small: each node with its neighbours.
    pub graph: Option<Vec<(String, Vec<String>)>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Raised {
    #[serde(rename = "type")]
    pub kind: String,
    pub message: String,
    /// `None` if the fault is in the call, and not in the code.
    pub line: Option<usize>,
    pub is_of_syntax: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Overrun {
    Steps,
    Depth,
    Printed,
    Moves,
    Reads,
    Events,
    Memory,
    /// The harness cannot report these two, as it is stopped from outside.
    Seconds,
    Crash,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MoveAsked {
    /// As `repr` gives them, since they may be anything.
    pub pegs: [String; 2],
    pub line: Option<usize>,
    pub so_far: SoFar,
}

/// Where the run had got to, so that it can be cut off at a move that breaks the rules.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SoFar {
    pub calls: usize,
    pub depth: usize,
    /// In characters.
    pub printed: usize,
    pub events: usize,
}

/// It is written as a list, since there may be hundreds of thousands.
#[derive(Clone, Debug, Deserialize)]
pub struct Event {
    pub kind: EventKind,
    /// The function that is called, the value that is returned, or the node whose list is read.
    pub text: String,
    /// Each name with its value: a call's arguments, or else all the function's variables.
    pub variables: Vec<(String, String)>,
    /// For a call, the caller's.
    pub line: Option<usize>,
    /// For a call, the function's first line.
    #[serde(default)]
    pub start: usize,
    /// For a read, such as `graph['A'] is ['B']`.
    #[serde(default)]
    pub found: String,
}

impl Event {
    /// Whether its variables' values are all there, and are all literals.
    pub fn is_whole(&self) -> bool {
        self.variables.iter().all(|(_, value)| !value.contains("...") && !value.starts_with('<'))
    }
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.kind, &self.text, &self.variables, self.line, self.start, &self.found).serialize(serializer)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EventKind {
    Call,
    Return,
    /// An exception leaves the call.
    Raise,
    Move,
    /// Of a node's neighbours.
    Read,
}

/// All that a trace of a call is made from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recording {
    pub source: String,
    pub expression: String,
    /// The position on the board before it.
    pub start: String,
    pub outcome: CallOutcome,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tried {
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
    pub runs: Vec<TrialRun>,
    pub habits: Habits,
}

/// A trial, with what is needed only to name a mistake.
#[derive(Default, Deserialize)]
pub struct TrialRun {
    pub trial: Trial,
    pub printed: String,
    /// The first few hundred.
    pub events: Vec<Event>,
    /// Whether it left one of the function's default arguments changed.
    pub changes_default: bool,
}

/// What one case came to. It is stored with the attempt.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Trial {
    /// Format 2 has none, and nor has a built-in case, which its edition settles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// What the same call gave later, if that was different.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub second_value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub raised: Option<Raised>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Overrun>,
    /// Such as `0,2;0,1;`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub moves: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub changes_input: bool,
}

/// How the functions that ran are written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Habits {
    /// Whether one was called while it was running.
    pub recurses: bool,
    pub has_loop: bool,
    /// The first and last line of each.
    pub spans: Vec<(usize, usize)>,
    /// The functions, methods and modules that they name, other than their own.
    pub names: Vec<String>,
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
}
