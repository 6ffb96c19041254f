//! What is in view, and what is being asked. The engine decides it, and front ends only draw it.
//!
//! It gives away nothing that the open task or quiz keeps back. Numbers that can be huge are strings, since
//! JavaScript would round them.

use serde::{Deserialize, Serialize, Serializer};

use super::block::{Block, Shown};
use super::figure::{Board, Figure};
use super::maths::typed::Formulas;
use super::style::Style;
use crate::base::markup::Line;
use crate::formats::programs::Place;
use crate::hanoi::Position;

/// Each peg's disks, from the top.
pub type Pegs = [Vec<usize>; 3];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Stage {
    pub task: Option<TaskCard>,
    /// The panes to choose from. There is no choice while the focus is on what a task, trace or quiz is about.
    pub tabs: Vec<PaneKind>,
    pub focus: PaneKind,
    /// The one that has the focus.
    pub pane: Pane,
    pub question: Option<OpenQuestion>,
    /// Changes with the task, with each fresh instance of it, and with each question of a quiz or a proof. Unsent
    /// typing is stored under it.
    pub question_key: String,
    /// For the open trace, while it is in view.
    pub stepper: Option<Stepper>,
    pub buttons: Vec<CommandButton>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TaskCard {
    /// Changes with the task, and with each fresh instance of it.
    pub key: String,
    pub ask: Content,
    /// The code that it is about, and remarks on the student's earlier work.
    pub notes: Content,
    /// The board, or the graph's lists, that the question is about, if the student's own is no longer that.
    pub asked_board: Option<Pegs>,
    pub asked_graph: Option<Content>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum PaneKind {
    /// Whichever pane the open task is about, which may be one of its own.
    Task,
    Board,
    Graph,
    Path,
    /// The student's own.
    Code,
    /// A run of that code.
    Call,
    Proof,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Pane {
    /// What a task shows only as a picture, or only as lists.
    Task {
        figure: Option<Figure>,
        lists: Option<Content>,
    },
    Board {
        board: LiveBoard,
        /// If that is not simply to solve the puzzle.
        #[serde(serialize_with = "as_pegs")]
        #[cfg_attr(test, ts(as = "Option<Pegs>"))]
        goal: Option<Position>,
        /// Whether no task is open, so that the game may be changed.
        is_free: bool,
    },
    /// A quiz has no code and no tree, which would show what comes next.
    Solver {
        board: LiveBoard,
        stack: Content,
        code: Option<Content>,
        tree: Option<Figure>,
    },
    Graph(GraphPane),
    /// The graph in which a task asks for a path. It has no figure if it is too large to draw.
    Route {
        figure: Option<Figure>,
        lists: Option<Content>,
        start: String,
        end: String,
    },
    Search(SearchPane),
    /// The last one found.
    Path {
        figure: Figure,
    },
    Code(CodePane),
    Call(CallPane),
    Proof {
        written: Content,
        is_finished: bool,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LiveBoard {
    #[serde(skip)]
    pub board: Board,
    pub position: String,
    pub pegs: Pegs,
    pub moves_made: String,
    pub solved: bool,
    /// The peg that the disks are going to.
    pub target: Option<usize>,
    pub history: UndoButtons,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct UndoButtons {
    pub can_undo: bool,
    pub can_redo: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GraphPane {
    /// `None` until one is chosen, when questions go to the word graph.
    pub name: Option<String>,
    /// `None` if it is too large to draw.
    pub figure: Option<Figure>,
    /// For a small graph, since a picture does not show the order that breaks ties.
    pub lists: Option<Content>,
    /// If the graph is that of its positions.
    pub board: Option<LiveBoard>,
    /// Whether it is a maze that may be drawn on.
    pub is_maze: bool,
    /// If a change of graph can be undone or redone.
    pub history: Option<UndoButtons>,
    /// Whether no task is open, so that the graph may be searched or changed.
    pub is_free: bool,
    /// Those of the game, whose graph is among the choices.
    pub disks: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SearchPane {
    /// The graph, or the tree of the search if that is too large to draw.
    pub figure: Figure,
    /// The other kind of search, on the same maze.
    pub rival: Option<Figure>,
    pub lists: Option<Content>,
    /// `None` in a quiz, where the lines that have run would hint at the answer.
    pub code: Option<Content>,
    /// The latest of BFS, unless the figure shows them.
    pub layers: Vec<SearchLayer>,
    /// The queue from its front, or the stack from its start. `None` where a quiz asks for a stack.
    pub waiting: Option<NodeRow>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SearchLayer {
    pub distance: usize,
    /// Each with its parent.
    pub nodes: Vec<(String, Option<String>)>,
    pub has_more: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NodeRow {
    pub label: String,
    pub names: Vec<String>,
    /// How many more there are than are named.
    pub hidden: usize,
    /// Whether its last nodes matter most, so that the hidden ones are its first.
    pub is_stack: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CodePane {
    /// Whose code it is, for an edit to give back.
    #[cfg_attr(test, ts(type = "unknown"))]
    pub place: Place,
    /// In practice, every task that is drawn starts afresh.
    pub practice_seed: Option<u32>,
    pub source: String,
    /// That of the task's function.
    pub line: Option<usize>,
    /// One to try.
    pub call: Option<String>,
    pub can_trace_case: bool,
    pub can_submit: bool,
    /// Where the task's code has left the disks, if it has moved any.
    pub board: Option<Pegs>,
    /// Once the student has asked for that much help.
    pub to_arrange: Option<LinesToArrange>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LinesToArrange {
    pub advice: String,
    /// Python, in the order of their letters.
    pub lines: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CallPane {
    pub code: Content,
    pub stack: Option<Content>,
    pub variables: Content,
    /// If the run moves disks.
    pub board: Option<LiveBoard>,
    /// The one that it reads.
    pub graph: Option<Figure>,
    /// `None` if there is only one call, or the graph needs the room.
    pub tree: Option<Figure>,
    /// Whether a call in the tree may be stepped to.
    pub can_step: bool,
}

/// What is being asked, by the controls that answer it.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "form", rename_all = "snake_case")]
pub enum OpenQuestion {
    /// Is made on the board.
    Move {
        advice: &'static str,
    },
    Typed {
        /// Goes before what is typed.
        command: &'static str,
        /// Unless the task's own wording says all.
        question: Option<Content>,
        advice: Option<Content>,
        keys: Vec<KeyRow>,
        /// What the field begins with.
        draft: Option<String>,
    },
    /// Is made on the board, where whole towers may be moved by the solutions that were kept.
    Towers {
        /// The heights of those towers.
        kept: Vec<usize>,
        /// Of the game.
        disks: usize,
        /// Of the task's own game.
        wanted: usize,
        can_keep: bool,
    },
    /// With the student's answer so far, as plain text.
    Words {
        written: String,
    },
    OneOption {
        options: Vec<Content>,
    },
    SeveralOptions {
        options: Vec<Content>,
    },
    OptionsInOrder {
        options: Vec<Content>,
    },
    /// One node of a search, or a list of them, is pressed.
    Nodes {
        advice: &'static str,
        list: Option<NodeListLabels>,
        /// If the graph is too large to draw, the question, so that the answer can be typed.
        typed: Option<Content>,
    },
    /// Is pressed node by node, in the pane of its graph.
    Path,
    ProofLine {
        question: Content,
        /// The form that the answer takes.
        example: String,
        keys: Vec<KeyRow>,
        /// All that the next line needs, for when there is no room for the whole proof.
        bearings: Content,
        /// How many answers have been taken.
        answers: usize,
        /// Whether the step has any line, after which `qed` may be enough.
        may_end: bool,
        /// Whether it is not the proof that the open task sets.
        can_stop: bool,
    },
}

/// What an answer may need that is slow to type on a phone.
pub type KeyRow = Vec<String>;

pub const DIGITS: &str = "1 2 3 4 5 6 7 8 9 0";

/// From rows with spaces between their keys.
pub fn key_rows(rows: &[&str]) -> Vec<KeyRow> {
    rows.iter().map(|row| row.split(' ').map(String::from).collect()).collect()
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NodeListLabels {
    pub list: String,
    /// On the button that gives an empty list.
    pub none: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Stepper {
    pub event: String,
    pub events: String,
    pub is_done: bool,
    /// What has just happened.
    pub caption: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CommandButton {
    pub label: &'static str,
    pub command: &'static str,
}

/// Something to read. The page gets it as HTML.
#[derive(Clone)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub enum Content {
    Line(Line),
    Markdown(String),
    Blocks(Vec<Shown>),
    /// With the formulas in it set as maths.
    Typeset(Box<Content>, Formulas),
}

impl Content {
    pub fn typeset(self, formulas: Formulas) -> Content {
        Content::Typeset(Box::new(self), formulas)
    }
}

impl From<Block> for Content {
    fn from(block: Block) -> Content {
        Content::from_iter([block])
    }
}

impl FromIterator<Block> for Content {
    fn from_iter<Blocks: IntoIterator<Item = Block>>(blocks: Blocks) -> Content {
        Content::Blocks(blocks.into_iter().map(|block| Shown { block, style: Style::Color }).collect())
    }
}

fn as_pegs<S: Serializer>(position: &Option<Position>, serializer: S) -> Result<S::Ok, S::Error> {
    position.as_ref().map(Position::stacks).serialize(serializer)
}
