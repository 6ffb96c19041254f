//! A shell's state, as an exported engine holds it. Numbers that may be huge are strings.

use serde::{Deserialize, Serialize};

use super::save::Save;

#[derive(Debug, Serialize, Deserialize)]
pub struct ShellState {
    pub style: String,
    /// The result that `expect` checks.
    pub last: Option<Vec<(String, ValueState)>>,
    /// With the undone actions made again.
    pub game: Save,
    pub undone: usize,
    pub aim: Option<String>,
    pub graph: Option<GraphState>,
    pub last_path: Option<PathState>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flooded_from: Option<QueryState>,
    pub activity: Option<ActivityState>,
    pub scramble_seed: u64,
    pub graph_seed: u64,
    pub has_used_seed: bool,
    /// Its Python. For a student's own shell, the copy in their progress comes first.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub code: String,
    /// Their definitions, oldest first.
    #[serde(default)]
    pub sequences: Vec<String>,
    #[serde(default)]
    pub proof: Option<ProofState>,
    #[serde(default)]
    pub just_proved: Option<ProofState>,
    #[serde(default)]
    pub proof_demands: DemandsState,
    /// What `undo` and `redo` can bring back, latest last.
    #[serde(default)]
    pub undoable: Vec<ReplacedState>,
    #[serde(default)]
    pub redoable: Vec<ReplacedState>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ReplacedState {
    pub piece: PieceState,
    /// How many the game and the proof had just afterwards.
    pub actions: usize,
    pub answers: usize,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PieceState {
    Game { game: Save, undone: usize },
    Graph(Option<GraphState>),
    Proof(Option<ProofState>),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ProofState {
    pub sequences: Vec<String>,
    pub claim: String,
    pub answers: Vec<String>,
    /// How many actions the game had when the proof last changed.
    pub actions: usize,
    #[serde(default)]
    pub is_closed: bool,
    #[serde(default)]
    pub hints_given: usize,
    #[serde(default)]
    pub demands: DemandsState,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct DemandsState {
    pub working: bool,
    pub hypothesis: bool,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ValueState {
    Null,
    Bool(bool),
    Number(String),
    Text(String),
    List(Vec<ValueState>),
    Object(Vec<(String, ValueState)>),
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GraphState {
    Words,
    Example,
    /// With its number of disks.
    Hanoi(usize),
    /// With its place among the export's [`PackedGraph`]s.
    Packed(usize),
}

/// A graph whose bytes are kept apart from the state, because they may be many and seldom change.
#[derive(Debug, Serialize, Deserialize)]
pub struct PackedGraph {
    pub name: String,
    /// What the bytes are kept under.
    pub key: String,
    /// The key of what its nodes stand for, if it is a puzzle's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct QueryState {
    pub graph: GraphState,
    pub names: Vec<String>,
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct PathState {
    pub query: QueryState,
    pub way: WayState,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WayState {
    Nodes(Vec<String>),
    Solver,
    Unreachable { reached: usize },
}

/// A trace or a quiz.
#[derive(Debug, Serialize, Deserialize)]
pub struct ActivityState {
    pub subject: SubjectState,
    pub at: String,
    pub leaps: Vec<(String, String)>,
    pub quiz: Option<QuizState>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SubjectState {
    Solver {
        start: String,
        target: String,
    },
    Bfs(QueryState),
    Dfs(QueryState),
    /// With its place among the export's recordings.
    Call(usize),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct QuizState {
    pub answers: Vec<String>,
    pub mistakes: usize,
    pub asks_for_list: bool,
    #[serde(default)]
    pub is_brisk: bool,
}
