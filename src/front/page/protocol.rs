//! What the page may ask, and what it is told. A test makes `web/src/engine/protocol.ts` from these types.
//!
//! A request is JSON with one key, such as `{"complete": "mo"}`, and its response has the same key.

use serde::{Deserialize, Serialize};

use super::card::{CardReply, LessonCard};
use super::editor::Edit;
use super::files::FileKind;
use super::playback::Playback;
use crate::base::PythonOutput;
use crate::course::own_code::versions::Versions;
use crate::course::taking::cards::CardTurn;
use crate::course::taking::hand_in::RestoreDoubt;
use crate::engine::prompt::Prompt;
use crate::engine::snapshot::Snapshot;
use crate::engine::{Job, PythonJob};
use crate::render::stage::{PaneKind, Stage};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum PageRequest {
    /// Makes a fresh shell. It comes before any other request.
    Open(ShellSetup),
    Work(PageWork),
    View(()),
    /// For a tab that has been pressed.
    ShowPane(PaneKind),
    /// Forgets an unfinished paste, and any work that is waiting.
    Abandon(()),
    /// With how many of its moves were shown.
    StopAnimation(usize),
    /// With the keys of the graphs that the page has already.
    Export(Vec<String>),
    /// With a line that ends at the cursor.
    Complete(String),
    /// With a paste.
    LinesOf(String),
    /// With a line from a link.
    SplitHarmless(String),
    /// With names that are to be typed in a command.
    Quote(Vec<String>),
    /// With a node of the graph in which a task asks for a path.
    Neighbours(String),
    Versions(()),
    /// Adds a file that the page has already, and so is not told of.
    PutFile((String, Attachment)),
    File(String),
    KindOf(String),
    LessonAmong(Vec<String>),
    /// With a built-in name or a file.
    LessonText(String),
    /// With a lesson's file.
    FilesBeside(String),
    /// With a hand-in's file.
    DoubtAbout(String),
    /// With a progress file that another tab has stored.
    MergeProgress(Attachment),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum PageResponse {
    /// The file in which the shell keeps its progress.
    Open(String),
    Work(Box<PageReply>),
    View(Box<PageView>),
    ShowPane(()),
    Abandon(()),
    StopAnimation(()),
    /// Nothing if the state is too large.
    Export(Option<ExportedState>),
    Complete(PageCompletion),
    LinesOf(Vec<String>),
    /// What may run unasked, and the rest.
    SplitHarmless([String; 2]),
    Quote(Vec<String>),
    Neighbours(Vec<String>),
    Versions(Versions),
    PutFile(()),
    File(Option<Attachment>),
    KindOf(FileKind),
    LessonAmong(Option<String>),
    LessonText(LessonText),
    /// The names that it looks for in its folder, as far as the files that are there tell.
    FilesBeside(Vec<String>),
    DoubtAbout(Option<RestoreDoubt>),
    /// Why it could not, if it could not.
    MergeProgress(Option<String>),
}

/// Bytes, which cross beside the JSON. In the JSON is only `{"attachment": N}`, their place among those that do.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Bytes", type = "Uint8Array<ArrayBuffer>"))]
pub struct Attachment {
    attachment: usize,
}

/// The bytes of one request and its response.
#[derive(Default)]
pub struct Attachments {
    pub received: Vec<Vec<u8>>,
    pub to_send: Vec<Vec<u8>>,
}

impl Attachments {
    pub fn take(&mut self, Attachment { attachment }: Attachment) -> Vec<u8> {
        self.received.get_mut(attachment).map(std::mem::take).unwrap_or_default()
    }

    pub fn add(&mut self, bytes: Vec<u8>) -> Attachment {
        self.to_send.push(bytes);
        Attachment { attachment: self.to_send.len() - 1 }
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShellSetup {
    pub files: Vec<(String, Attachment)>,
    pub student: Option<String>,
    pub entropy: u32,
    /// Whether a person works in it, with the board in view. Otherwise it checks, previews or grades.
    pub is_staged: bool,
    pub has_python: bool,
    /// If not, grading goes by the record of each student's own run.
    pub runs_handed_in_code: bool,
}

/// Whatever gets a reply. The last three answer an engine that is waiting.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum PageWork {
    Line(String),
    /// From a field or a button. It never waits for more lines, as a typed one with an open bracket does.
    WholeLine(String),
    Job(Box<Job>),
    Edit(Edit),
    Card(CardTurn),
    /// A state, and its graphs by their keys.
    Checkpoint((Attachment, Vec<(String, Attachment)>)),
    /// The word graph, packed.
    Words(Attachment),
    Python(PythonOutput),
    /// Why the word graph or Python cannot be had.
    Refusal(String),
}

/// All that one piece of work said and did.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageReply {
    pub outcome: PageOutcome,
    /// Why it failed.
    pub error: Option<String>,
    /// What answers the command, which comes before any text of a lesson.
    pub html: String,
    pub lesson_html: String,
    /// The same reply for a card, if a lesson is open.
    pub on_card: Option<CardReply>,
    pub is_cut: bool,
    /// Its errors and warnings, which are also in the HTML.
    pub problems: Vec<PageProblem>,
    /// What it wrote for a program, such as the body of a report.
    pub data: String,
    pub playback: Option<Playback>,
    /// The last that it brought into view.
    pub pane: Option<PaneKind>,
    /// If it is waiting for this, and not for the word graph.
    pub python: Option<PythonJob>,
    /// The files that it wrote, and with no bytes, those that it moved away.
    pub changed: Vec<(String, Option<Attachment>)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum PageOutcome {
    Done,
    Failed,
    Quit,
    Waiting,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageProblem {
    pub is_error: bool,
    /// Usually a file.
    pub place: Option<String>,
    pub line: Option<usize>,
    /// Plain text, without the place and line.
    pub message: String,
    pub html: String,
    pub remedy: Option<Remedy>,
}

/// What the page can offer to do about a problem in a lesson.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Remedy {
    FillCases,
    RewriteOutputs,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageView {
    pub snapshot: Snapshot,
    pub stage: Stage,
    pub prompt: Prompt,
    /// While a lesson is being taken.
    pub card: Option<LessonCard>,
    /// Whether the stage's task has closed, and is there only for its verdict.
    pub is_judged: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ExportedState {
    pub state: Attachment,
    /// By their keys. Those that the page has already come with no bytes.
    pub graphs: Vec<(String, Option<Attachment>)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PageCompletion {
    /// The line before the text that the words replace, since JavaScript does not count in bytes.
    pub kept: String,
    pub words: Vec<String>,
    /// Whether file names belong here too.
    pub with_files: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum LessonText {
    /// Markdown.
    Text(String),
    Problem(String),
}
