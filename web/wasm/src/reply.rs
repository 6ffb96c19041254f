//! All that one piece of work says, gathered and then turned into HTML.

use hanoi_shell::{
    About, Audience, Complaint, Engine, Error, InView, Outcome, Output, Passage, PassageKind, Playback,
    PythonJob, Reading, Shown,
};
use serde::Serialize;

/// A transcript with more than this in one reply would be slow, and nobody would read it.
const MOST_BLOCKS_AT_THE_PROMPT: usize = 1_000;
const MOST_BLOCKS_IN_A_PREVIEW: usize = 20_000;

enum Item {
    Reply(Shown),
    /// From a lesson's own text, whose boards are not the live one.
    Lesson(Shown),
    Complaint(Complaint),
}

pub struct Gathered {
    /// Whether the page keeps the board and the task in view beside this.
    is_staged: bool,
    items: Vec<Item>,
    data: String,
}

#[derive(Serialize)]
pub struct Reply {
    outcome: &'static str,
    error: Option<Failure>,
    /// What answers the command, which comes before any text of a lesson.
    html: String,
    lesson_html: String,
    is_cut: bool,
    /// JSON or CSV.
    data: String,
    playback: Option<Playback>,
    /// The last picture that it left to the stage.
    about: Option<About>,
    /// If it is waiting for this, and not for the word graph.
    python: Option<PythonJob>,
}

#[derive(Serialize)]
struct Failure {
    kind: &'static str,
    message: String,
}

impl Gathered {
    pub fn new(is_staged: bool) -> Gathered {
        Gathered { is_staged, items: Vec::new(), data: String::new() }
    }

    fn add(&mut self, item: Item) {
        if !self.is_full() {
            self.items.push(item);
        }
    }

    pub fn into_reply(self, outcome: Outcome, engine: &Engine) -> Reply {
        let mut beside_lesson = InView::default();
        beside_lesson.task = self.is_staged;
        let mut beside_reply = beside_lesson;
        beside_reply.board = self.is_staged;

        let (mut html, mut lesson_html) = (String::new(), String::new());
        let (mut playback, mut about) = (None, None);
        for item in &self.items {
            let piece = match item {
                Item::Reply(block) => {
                    playback = engine.playback(block).or(playback);
                    about = block.about().or(about);
                    engine.html(block, beside_reply)
                }
                Item::Lesson(block) => engine.html(block, beside_lesson),
                Item::Complaint(complaint) => complaint.to_html(),
            };
            let is_in_lesson = matches!(item, Item::Lesson(_)) || !lesson_html.is_empty();
            if is_in_lesson { lesson_html += &piece } else { html += &piece }
        }

        let (outcome, error) = match outcome {
            Outcome::Failed(error) => {
                ("failed", Some(Failure { kind: error.kind_name(), message: error.message().into() }))
            }
            Outcome::Quit => ("quit", None),
            Outcome::Waiting(_) => ("waiting", None),
            _ => ("done", None),
        };
        let (is_cut, python) = (self.is_full(), engine.python_job());
        Reply { outcome, error, html, lesson_html, is_cut, data: self.data, playback, about, python }
    }
}

impl Output for Gathered {
    fn audience(&self) -> Audience {
        if self.is_staged { Audience::Typist } else { Audience::Watcher }
    }

    fn show(&mut self, block: Shown) -> Result<(), Error> {
        self.add(Item::Reply(block));
        Ok(())
    }

    fn write(&mut self, data: &str) -> Result<(), Error> {
        self.data.push_str(data);
        Ok(())
    }

    fn complain(&mut self, complaint: Complaint) {
        self.add(Item::Complaint(complaint));
    }

    /// A page scrolls, so nothing is held back.
    fn offer(&mut self, passage: Passage) -> Result<Reading, Error> {
        let item = if passage.kind == PassageKind::Reply { Item::Reply } else { Item::Lesson };
        self.items.extend(passage.parts.into_iter().flatten().map(item));
        Ok(Reading::Finished)
    }

    fn is_full(&self) -> bool {
        self.items.len() >= if self.is_staged { MOST_BLOCKS_AT_THE_PROMPT } else { MOST_BLOCKS_IN_A_PREVIEW }
    }
}
