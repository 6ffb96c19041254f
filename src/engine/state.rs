//! The stored form of an engine's state.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::work::PendingWork;
use crate::formats::Stored;
use crate::formats::progress::Progress;
use crate::formats::shell::{PackedGraph, ShellState};
use crate::lesson::function::FailedCase;
use crate::lesson::library::LessonSource;
use crate::render::stage::PaneKind;
use crate::session::cursor::{Practice, TextStart};
use crate::session::input::Input;
use crate::session::recorder::Recorder;
use crate::session::state::{Repeat, Trust};

#[derive(Serialize, Deserialize)]
pub struct EngineState {
    pub shell: ShellState,
    #[serde(default)]
    pub focus: Option<PaneKind>,
    pub graphs: Vec<PackedGraph>,
    /// The keys of the recordings of Python, which are kept with the graphs.
    #[serde(default)]
    pub runs: Vec<String>,
    /// What the first shell began with, which `record` writes down.
    pub seed: u64,
    pub lesson: Option<LessonState>,
    pub task: Option<TaskState>,
    /// Progress that the storage refused.
    pub unsaved: Option<Progress>,
    pub recorder: Recorder,
    pub repeat: Option<Repeat>,
    #[serde(default)]
    pub trust: Trust,
    pub input: Input,
    pub work: PendingWork,
}

impl Stored for EngineState {
    const KIND: &'static str = "hanoi-checkpoint";
    const FORMAT: u64 = 3;
    const CALLED: &'static str = "a checkpoint";
}

#[derive(Serialize, Deserialize)]
pub struct LessonState {
    /// With its text, since the cursor would mean nothing in a lesson that had changed.
    pub source: LessonSource,
    /// The key of each file that it carries, by name. They are kept with the graphs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub carried: Option<BTreeMap<String, String>>,
    /// The ids of the tasks that were set from its pools.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub from_pools: Vec<String>,
    pub style: String,
    pub cursor: CursorState,
    pub is_being_read: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub judged: Option<TaskState>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CursorState {
    Course(Box<CourseState>),
    Presentation { shells: Vec<ShellState> },
}

#[derive(Serialize, Deserialize)]
pub struct CourseState {
    pub next_block: usize,
    pub demo: ShellState,
    pub upcoming: Option<TaskState>,
    pub own: Option<ShellState>,
    pub due: Option<TextStart>,
    pub practice: Option<Practice>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub card: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub left_game: Option<TaskState>,
}

#[derive(Serialize, Deserialize)]
pub struct TaskState {
    pub id: String,
    /// What its setup left, so that the setup's files need not still be there.
    pub start: ShellState,
    pub resumed: Option<ShellState>,
    pub seed: u32,
    #[serde(default)]
    pub is_shuffled: bool,
    pub heading: Option<String>,
    pub hints_given: usize,
    pub is_unguarded: bool,
    pub failed_case: Option<FailedCase>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code_remark: Option<String>,
}
