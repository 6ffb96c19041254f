//! All that one cell of a notebook says: a result for a program, and text and HTML for a person.

use maud::{Markup, html};
use serde::Serialize;

use super::{html, slider};
use crate::base::text::commas;
use crate::base::{Result, limits};
use crate::engine::{Engine, Outcome};
use crate::render::html::{Formatter, InView};
use crate::render::output::{Concern, Passage, Reading};
use crate::render::stage::PaneKind;
use crate::render::{Audience, Block, Complaint, Output, Report, Shown, Style, Summary, Value};
use crate::session::Session;

/// A notebook is saved with its outputs, and a page with more than this in one cell is slow.
const MOST_HTML_BYTES: usize = 8_000_000;

enum CellItem {
    Block(Shown),
    Complaint(Complaint),
    /// Between the replies of two commands.
    Divider,
}

#[derive(Default)]
pub struct CellOutput {
    items: Vec<CellItem>,
    text: String,
    lines: usize,
    last_result: Summary,
    /// Where among the items the last reply begins, if that is a frame of a trace.
    frame_start: Option<usize>,
    /// What is saved with the notebook, and not shown.
    records: Markup,
    /// That in which a lab's cell ran, from which a slider goes on.
    own_session: Option<Session>,
}

#[derive(Serialize)]
pub struct CellReply {
    /// What `--json` would have printed last.
    data: Value,
    text: String,
    html: String,
}

impl CellOutput {
    fn add(&mut self, text: &str, item: CellItem) {
        self.lines += text.lines().count();
        self.text += text;
        self.items.push(item);
    }

    pub fn conclude(&mut self, result: Summary, own_session: Option<Session>, records: Markup) {
        (self.last_result, self.own_session, self.records) = (result, own_session, records);
    }

    pub fn into_reply(mut self, outcome: &Outcome, engine: &Engine) -> CellReply {
        if self.is_full() {
            let most = commas(limits::SCREEN_LINES.max);
            let note = Complaint::warning(format!("Output past {most} lines is hidden."));
            self.add(&note.to_text(), CellItem::Complaint(note));
            self.frame_start = None;
        }
        let html = html::output(&self.html(engine)).into_string() + &self.records.0;
        let data = match outcome {
            Outcome::Failed(error) => Summary::of_error(error),
            _ => Summary::ok().and(self.last_result),
        };
        CellReply { data: Value::Object(data), text: self.text, html }
    }

    fn html(&self, engine: &Engine) -> Markup {
        let (earlier, frame) = self.items.split_at(self.frame_start.unwrap_or(self.items.len()));
        let (mut pieces, mut bytes) = (Vec::new(), 0);
        for item in earlier {
            if bytes > MOST_HTML_BYTES {
                let note = Complaint::warning("The rest is hidden, as it has too many pictures.");
                return html! { @for piece in pieces { (piece) } (Formatter::default().complaint(&note)) };
            }
            let piece = match item {
                CellItem::Block(shown) => {
                    slider::of_animation(shown).unwrap_or_else(|| engine.html(shown, InView::Nothing))
                }
                CellItem::Complaint(said) => Formatter::default().complaint(said),
                CellItem::Divider => html! { hr; },
            };
            bytes += piece.0.len();
            pieces.push(piece);
        }
        let frame = frame
            .iter()
            .filter_map(|item| if let CellItem::Block(shown) = item { Some(shown.clone()) } else { None });
        let frame: Vec<Shown> = frame.collect();
        let session = self.own_session.as_ref().unwrap_or(&engine.session);
        html! { @for piece in pieces { (piece) } @if !frame.is_empty() { (slider::of_trace(&frame, session)) } }
    }
}

impl Output for CellOutput {
    fn audience(&self) -> Audience {
        Audience::Watcher
    }

    fn show(&mut self, block: Shown) -> Result<()> {
        self.add(&block.to_text(), CellItem::Block(block));
        Ok(())
    }

    fn write(&mut self, data: &str) -> Result<()> {
        self.show(Shown { block: Block::Rows(data.into()), style: Style::default() })
    }

    fn complain(&mut self, complaint: Complaint) {
        self.frame_start = None;
        if !self.is_full() || matches!(complaint.0, Concern::Error(_)) {
            self.add(&complaint.to_text(), CellItem::Complaint(complaint));
        }
    }

    fn announce(&mut self, result: &dyn Report, is_frame: bool, _: Option<PaneKind>) {
        self.last_result = result.summary();
        if !self.is_full() && matches!(self.items.last(), Some(CellItem::Block(_))) {
            self.items.push(CellItem::Divider);
        }
        self.frame_start = is_frame.then_some(self.items.len());
    }

    /// A notebook scrolls, so nothing is held back.
    fn offer(&mut self, passage: Passage) -> Result<Reading> {
        self.frame_start = None;
        for block in passage.parts.into_iter().flatten() {
            if !self.is_full() {
                self.show(block)?;
            }
        }
        Ok(Reading::Finished)
    }

    fn is_full(&self) -> bool {
        self.lines > limits::SCREEN_LINES.max
    }
}
