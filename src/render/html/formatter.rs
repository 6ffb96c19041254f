//! How HTML is to be worded and what it may leave out, with the messages that are made only of lines.

use maud::{Markup, html};

use super::card;
use super::inline::line;
use super::text::Text;
use crate::base::Files;
use crate::base::markup::{Line, Role};
use crate::base::text::excerpt;
#[cfg(any(feature = "terminal", feature = "page"))]
use crate::render::Complaint;
use crate::render::block::Fault;
use crate::render::maths::typed::Formulas;
#[cfg(any(feature = "terminal", feature = "page"))]
use crate::render::output::Concern;

/// Of the line before an error's word.
const QUOTED_BYTES: usize = 40;

/// What a front end has on screen anyway, and so need not be drawn again in a reply.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum InView {
    #[default]
    Nothing,
    /// A picture of the graph.
    Graph,
    /// The open task. The boards and graphs of a lesson's own text are not the live ones, so they are drawn.
    Task,
    /// The whole stage, with the task.
    Stage,
}

#[derive(Clone, Copy, Default)]
pub struct Formatter<'a> {
    pub in_view: InView,
    /// Where the images in prose are.
    pub files: Option<&'a Files>,
    /// Set if it is for a card, which is worded for someone who is tapping.
    pub card: Option<Formulas>,
}

impl Formatter<'_> {
    pub fn line(&self, text: &Line) -> Markup {
        match self.card {
            Some(formulas) => card::line(text, formulas),
            None => line(text),
        }
    }

    /// On a card, advice that is all about typing comes to nothing.
    pub(super) fn paragraph(&self, text: &Line) -> Markup {
        if self.card.is_none() {
            return html! { p { (line(text)) } };
        }
        let kept = card::without_typing(text);
        html! { @if !kept.is_empty() { p { (self.line(&kept)) } } }
    }

    fn prose(&self, text: &str) -> Markup {
        self.line(&Line::prose(Role::Plain, text))
    }

    #[cfg(any(feature = "terminal", feature = "page"))]
    pub fn complaint(&self, complaint: &Complaint) -> Markup {
        match &complaint.0 {
            Concern::Error(error) => self.fault(error),
            Concern::Warning(text) | Concern::Unsaved(text) => html! { p.caution { (self.prose(text)) } },
            Concern::Flaw(flaw) => html! { p.caution { (self.prose(&flaw.to_string())) } },
            Concern::Remarks(remarks) => html! { @for remark in remarks { p { (line(remark)) } } },
        }
    }

    /// A card quotes only what was typed in its field.
    pub(super) fn fault(&self, Fault { error, source, place }: &Fault) -> Markup {
        let own_text = if self.card.is_some() { card::value_in(source) } else { Some(&**source) };
        let quoted = error.span.clone().and_then(|span| {
            let before = source.get(source.len() - own_text?.len()..span.start)?.rsplit('\n').next()?;
            let word = source.get(span)?.lines().next()?;
            Some((
                &before[before.ceil_char_boundary(before.len().saturating_sub(QUOTED_BYTES))..],
                excerpt(word),
            ))
        });
        let (place, message) =
            if self.card.is_some() { (&None, error.unplaced()) } else { (place, error.message()) };
        html! {
            div.error {
                p.strong { @if let Some(place) = place { (Text(place)) ": " } (self.prose(message)) }
                @if let Some((before, word)) = quoted { p.source { (Text(before)) mark { (Text(&word)) } } }
                @for hint in error.hint.iter().flat_map(|hint| hint.lines()) {
                    (self.paragraph(&Line::prose(if self.card.is_some() { Role::Faint } else { Role::Plain }, hint)))
                }
            }
        }
    }
}
