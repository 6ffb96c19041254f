//! Spans of text, and the messages made only of them.

use crate::base::markup::{Line, Piece, Role};
use crate::base::text::excerpt;
use crate::render::Complaint;
use crate::render::block::Fault;
use crate::render::escape::escaped;
use crate::render::maths::Latex;
use crate::render::output::Concern;

pub fn line(line: &Line) -> String {
    line.pieces().iter().map(piece).collect()
}

fn piece(Piece { role, text: source }: &Piece) -> String {
    let text = escaped(source);
    let class = match role {
        Role::Plain | Role::Disk(_) => return text,
        Role::Code | Role::Command => return format!("<code>{text}</code>"),
        Role::Maths => return Latex::inline(source).to_html().into_string(),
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
    format!(r#"<span class="{class}">{text}</span>"#)
}

fn prose(text: &str) -> String {
    line(&Line::prose(Role::Plain, text))
}

pub fn complaint(complaint: &Complaint) -> String {
    match &complaint.0 {
        Concern::Error(error) => fault(error),
        Concern::Warning(text) | Concern::Unsaved(text) => {
            format!(r#"<p class="caution">{}</p>"#, prose(text))
        }
        Concern::Remarks(lines) => lines.iter().map(|remark| format!("<p>{}</p>", line(remark))).collect(),
    }
}

pub fn fault(Fault { error, source, place }: &Fault) -> String {
    let place = place.as_ref().map(|place| format!("{}: ", escaped(place))).unwrap_or_default();
    let quoted = error.span.clone().and_then(|span| {
        let before = source.get(..span.start)?.rsplit('\n').next()?;
        let word = source.get(span)?.lines().next()?;
        let before = &before[before.ceil_char_boundary(before.len().saturating_sub(40))..];
        Some(format!(r#"<p class="source">{}<mark>{}</mark></p>"#, escaped(before), escaped(&excerpt(word))))
    });
    let hint = error.hint.iter().flat_map(|hint| hint.lines()).map(|line| format!("<p>{}</p>", prose(line)));
    format!(
        r#"<div class="error"><p class="strong">{place}{}</p>{}{}</div>"#,
        prose(&error.message),
        quoted.unwrap_or_default(),
        hint.collect::<String>()
    )
}
