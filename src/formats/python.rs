//! What is said to the harness about one call of a student's Python, and what it answers.

use serde::{Deserialize, Serialize, Serializer};

use crate::syntax::borrowed::{BorrowedSection, sections};

#[derive(Serialize)]
pub struct Source<'a> {
    pub source: &'a str,
    /// They are loaded before it.
    borrowed: Vec<BorrowedSection<'a>>,
    /// The task's code, which is loaded first of all.
    given: &'a str,
}

impl<'a> Source<'a> {
    pub fn new(source: &'a str, given: &'a str) -> Source<'a> {
        Source { source, borrowed: sections(source), given }
    }
}

/// What a task's `inputs` is called with. In one Python, the same always gives the same arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Draw {
    pub size: usize,
    pub seed: u32,
}

/// Gives a call its arguments, which may be objects that cannot be typed.
#[derive(Clone, Copy, Serialize)]
pub struct DrawnArguments<'a> {
    pub judge: &'a str,
    pub drawn: Draw,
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
pub struct CallJob<'a> {
    #[serde(flatten)]
    pub source: Source<'a>,
    pub expression: &'a str,
    #[serde(flatten)]
    pub arguments: Option<DrawnArguments<'a>>,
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
    /// Or only the first few, if it passes a limit.
    All,
    /// Only the first few, and then it is stopped.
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
    /// How many are kept of a run that passes a limit.
    pub first_events: usize,
    pub memory: usize,
    /// For one call, and for the whole job.
    pub seconds: usize,
    pub seconds_in_all: usize,
    /// The most nodes of a graph that is reported, to be drawn.
    pub drawn: usize,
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
    /// That call's.
    pub last_variables: Vec<(String, String)>,
    pub printed: String,
    pub calls: usize,
    pub depth: usize,
    pub moves: Vec<MoveAsked>,
    pub events: Vec<Event>,
    /// The first that a recorded run read, if it is small: each node with its neighbours.
    pub graph: Option<Vec<(String, Vec<String>)>>,
    #[serde(default)]
    pub stuck_loop: Option<StuckLoop>,
    /// In the functions that ran.
    #[serde(default)]
    pub pitfalls: Vec<Pitfall>,
}

/// The loop that a run was going round when it passed a limit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StuckLoop {
    pub line: usize,
    /// The variables on that line.
    pub values: Vec<(String, String)>,
    /// Whether it has no way out, and nothing in it touches what it tests.
    pub is_unchanging: bool,
}

/// A line that does not do what a beginner takes it to.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pitfall {
    pub line: usize,
    #[serde(flatten)]
    pub kind: PitfallKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum PitfallKind {
    /// The value of a call such as `xs.sort()` is used.
    GivesNone { text: String },
    /// A `return` that no round of a loop gets past.
    EndsLoop { loop_line: usize },
    /// A `return` with more after it in its block.
    CutsOff { lost_line: usize },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Raised {
    #[serde(rename = "type")]
    pub kind: String,
    pub message: String,
    /// `None` if the fault is in the call, and not in the code.
    pub line: Option<usize>,
    pub is_of_syntax: bool,
    #[serde(default, skip_serializing_if = "Scene::is_empty")]
    pub scene: Box<Scene>,
}

/// What was at hand on the line that raised.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Scene {
    /// The variables that it names.
    pub values: Vec<(String, String)>,
    pub lookup: Option<FailedLookup>,
    /// Where a name was missing, those that were there.
    pub known_names: Vec<String>,
}

impl Scene {
    fn is_empty(&self) -> bool {
        *self == Scene::default()
    }
}

/// An expression such as `xs[i + 1]`, which found nothing.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FailedLookup {
    /// It and its first part, as they are written.
    pub text: String,
    pub holder: String,
    /// The value between its brackets.
    pub key: String,
    pub length: usize,
    /// As by `+=`.
    pub is_updated: bool,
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
    /// For a read, such as `graph['A'] is ['B']`. For a call, `generator` if it is of one.
    #[serde(default)]
    pub found: String,
    /// For a call, which of the functions made by one `def` it is of. For a resumption, the number of its call.
    #[serde(default)]
    pub of: usize,
    /// For a read, the queue that was last taken from: its name, and what it held before and after.
    #[serde(default)]
    pub taken: Option<Box<[String; 3]>>,
}

impl Event {
    /// Whether its variables' values are all there, and are all literals.
    pub fn is_whole(&self) -> bool {
        self.variables.iter().all(|(_, value)| !value.contains("...") && !value.starts_with('<'))
    }
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Event { kind, text, variables, line, start, found, of, taken } = self;
        (kind, text, variables, line, start, found, of, taken).serialize(serializer)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EventKind {
    Call,
    Return,
    /// An exception leaves the call.
    Raise,
    /// A generator gives an item, and waits.
    Yield,
    Resume,
    Move,
    /// Of a node's neighbours.
    Read,
}

impl EventKind {
    pub fn enters_call(self) -> bool {
        matches!(self, EventKind::Call | EventKind::Resume)
    }

    pub fn leaves_call(self) -> bool {
        matches!(self, EventKind::Return | EventKind::Raise | EventKind::Yield)
    }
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
