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
    pub graph: Option<GraphState>,
    pub last_path: Option<PathState>,
    pub activity: Option<ActivityState>,
    pub scramble_seed: u64,
    pub graph_seed: u64,
    pub has_used_seed: bool,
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
    Solver { start: String, target: String },
    Bfs(QueryState),
    Dfs(QueryState),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct QuizState {
    pub answers: Vec<String>,
    pub mistakes: usize,
    pub asks_for_list: bool,
}
