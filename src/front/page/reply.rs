//! All that one piece of work says, gathered and then turned into HTML.

use super::card::CardReply;
use super::playback::Playback;
use super::protocol::{Attachment, PageOutcome, PageProblem, PageReply, Remedy};
use crate::base::{Kind, Result};
use crate::engine::{Engine, Outcome};
use crate::render::html::{Formatter, InView};
use crate::render::maths::typed::Formulas;
use crate::render::output::{Concern, Passage, PassageKind, Reading};
use crate::render::stage::PaneKind;
use crate::render::{Audience, Complaint, Output, Report, Shown};

/// A transcript with more than this in one reply would be slow, and nobody would read it.
const MOST_BLOCKS_AT_THE_PROMPT: usize = 1_000;
const MOST_BLOCKS_IN_A_PREVIEW: usize = 20_000;

enum ReplyPart {
    Reply(Shown),
    /// From a lesson's own text, whose boards are not the live one.
    Lesson(Shown),
    Complaint(Complaint),
}

pub struct GatheredReply {
    /// Whether the page keeps the board and the task in view beside this.
    is_staged: bool,
    items: Vec<ReplyPart>,
    data: String,
    pane: Option<PaneKind>,
}

impl GatheredReply {
    pub fn new(is_staged: bool) -> GatheredReply {
        GatheredReply { is_staged, items: Vec::new(), data: String::new(), pane: None }
    }

    fn add(&mut self, item: ReplyPart) {
        if !self.is_full() {
            self.items.push(item);
        }
    }

    fn on_card(&self, engine: &Engine) -> CardReply {
        let replied = self.items.iter().filter_map(|part| match part {
            ReplyPart::Reply(block) => Some(block),
            _ => None,
        });
        let mut on_card = CardReply::of(&Vec::from_iter(replied), engine);
        let formatter = Formatter { card: Some(Formulas::AsTyped), ..Formatter::default() };
        for item in &self.items {
            if let ReplyPart::Complaint(complaint) = item {
                on_card.html += &formatter.complaint(complaint).0;
            }
        }
        on_card
    }

    pub fn finish(
        self,
        outcome: Outcome,
        engine: &Engine,
        changed: Vec<(String, Option<Attachment>)>,
    ) -> PageReply {
        let (beside_lesson, beside_reply) =
            if self.is_staged { (InView::Task, InView::Stage) } else { Default::default() };

        let (mut html, mut lesson_html) = (String::new(), String::new());
        let (mut playback, mut problems) = (None, Vec::new());
        for item in &self.items {
            let piece = match item {
                ReplyPart::Reply(block) => {
                    playback = Playback::of(block, &engine.session).or(playback);

                    engine.html(block, beside_reply)
                }
                ReplyPart::Lesson(block) => engine.html(block, beside_lesson),
                ReplyPart::Complaint(complaint) => {
                    problems.extend(problem_in(complaint));
                    Formatter::default().complaint(complaint)
                }
            };
            let is_in_lesson = matches!(item, ReplyPart::Lesson(_)) || !lesson_html.is_empty();
            if is_in_lesson { lesson_html += &piece.0 } else { html += &piece.0 }
        }

        let (outcome, error) = match outcome {
            Outcome::Done => (PageOutcome::Done, None),
            Outcome::Failed(error) => (PageOutcome::Failed, Some(error.message().into())),
            Outcome::Quit => (PageOutcome::Quit, None),
            Outcome::Waiting(_) => (PageOutcome::Waiting, None),
        };
        let (is_cut, python) = (self.is_full(), engine.python_job());
        PageReply {
            outcome,
            error,
            html,
            lesson_html,
            on_card: (self.is_staged && engine.session.lesson.is_some()).then(|| self.on_card(engine)),
            is_cut,
            problems,
            data: self.data,
            playback,
            pane: self.pane,
            python,
            changed,
        }
    }
}

fn problem_in(complaint: &Complaint) -> Option<PageProblem> {
    let (is_error, text, cause) = match &complaint.0 {
        Concern::Error(fault) => (true, fault.error.to_string(), Some(&fault.error)),
        Concern::Flaw(flaw) => (false, flaw.to_string(), Some(flaw)),
        Concern::Warning(text) | Concern::Unsaved(text) => (false, text.clone(), None),
        Concern::Remarks(_) => return None,
    };
    let place = cause.and_then(|cause| cause.place.as_deref());
    let placed = place.and_then(|place| Some((place, text.strip_prefix(&place.prefix())?)));
    Some(PageProblem {
        is_error,
        place: placed.map(|(place, _)| place.name.clone()),
        line: placed.and_then(|(place, _)| place.line),
        message: placed.map_or(text.as_str(), |(_, message)| message).into(),
        html: Formatter::default().complaint(complaint).into_string(),
        remedy: cause.and_then(|cause| remedy_for(cause.kind)),
    })
}

fn remedy_for(kind: Kind) -> Option<Remedy> {
    match kind {
        Kind::BlankCase => Some(Remedy::FillCases),
        Kind::StaleOutput => Some(Remedy::RewriteOutputs),
        _ => None,
    }
}

impl Output for GatheredReply {
    fn audience(&self) -> Audience {
        if self.is_staged { Audience::Typist } else { Audience::Watcher }
    }

    fn show(&mut self, block: Shown) -> Result<()> {
        self.add(ReplyPart::Reply(block));
        Ok(())
    }

    fn write(&mut self, data: &str) -> Result<()> {
        self.data.push_str(data);
        Ok(())
    }

    fn complain(&mut self, complaint: Complaint) {
        self.add(ReplyPart::Complaint(complaint));
    }

    fn announce(&mut self, _: &dyn Report, _: bool, pane: Option<PaneKind>) {
        self.pane = pane.or(self.pane);
    }

    /// A page scrolls, so nothing is held back.
    fn offer(&mut self, passage: Passage) -> Result<Reading> {
        let item = if passage.kind == PassageKind::Reply { ReplyPart::Reply } else { ReplyPart::Lesson };
        self.items.extend(passage.parts.into_iter().flatten().map(item));
        Ok(Reading::Finished)
    }

    fn is_full(&self) -> bool {
        self.items.len() >= if self.is_staged { MOST_BLOCKS_AT_THE_PROMPT } else { MOST_BLOCKS_IN_A_PREVIEW }
    }
}
