//! Spans of text.

use maud::{Markup, html};

use super::text::Text;
use crate::base::markup::{Line, Piece, Role};
use crate::render::maths::Latex;

pub fn line(line: &Line) -> Markup {
    html! { @for each in line.pieces() { (piece(each)) } }
}

pub fn piece(Piece { role, text }: &Piece) -> Markup {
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
