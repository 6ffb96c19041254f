//! Spans of text, and the messages made only of them.

use maud::{Markup, html};

use super::text::Text;
use crate::base::markup::{Line, Piece, Role};
use crate::base::text::excerpt;
#[cfg(any(feature = "terminal", feature = "page"))]
use crate::render::Complaint;
use crate::render::block::Fault;
use crate::render::maths::Latex;
#[cfg(any(feature = "terminal", feature = "page"))]
use crate::render::output::Concern;

/// Of the line before an error's word.
const QUOTED_BYTES: usize = 40;

pub fn line(line: &Line) -> Markup {
    html! { @for each in line.pieces() { (piece(each)) } }
}

fn piece(Piece { role, text }: &Piece) -> Markup {
    let class = match role {
        Role::Plain | Role::Disk(_) => return html! { (Text(text)) },
        Role::Code | Role::Command => return html! { code { (Text(text)) } },
        Role::Maths => return Latex::inline(text).to_html(),
        Role::Heading => "heading",
        Role::Strong | Role::Number => "strong",
        Role::Faint => "faint",
        Role::Name => "name",
        Role::Good => "good",
        Role::Bad => "bad",
        Role::Warning => "warning",
        Role::Current => "current",
        Role::Hypothesis => "hypothesis",
    };
    html! { span class=(class) { (Text(text)) } }
}

fn prose(text: &str) -> Markup {
    line(&Line::prose(Role::Plain, text))
}

#[cfg(any(feature = "terminal", feature = "page"))]
pub fn complaint(complaint: &Complaint) -> Markup {
    match &complaint.0 {
        Concern::Error(error) => fault(error),
        Concern::Warning(text) | Concern::Unsaved(text) => html! { p.caution { (prose(text)) } },
        Concern::Flaw(flaw) => html! { p.caution { (prose(&flaw.to_string())) } },
        Concern::Remarks(remarks) => html! { @for remark in remarks { p { (line(remark)) } } },
    }
}

pub fn fault(Fault { error, source, place }: &Fault) -> Markup {
    let quoted = error.span.clone().and_then(|span| {
        let before = source.get(..span.start)?.rsplit('\n').next()?;
        let word = source.get(span)?.lines().next()?;
        Some((&before[before.ceil_char_boundary(before.len().saturating_sub(QUOTED_BYTES))..], excerpt(word)))
    });
    html! {
        div.error {
            p.strong { @if let Some(place) = place { (Text(place)) ": " } (prose(&error.message)) }
            @if let Some((before, word)) = quoted { p.source { (Text(before)) mark { (Text(&word)) } } }
            @for hint in error.hint.iter().flat_map(|hint| hint.lines()) { p { (prose(hint)) } }
        }
    }
}
