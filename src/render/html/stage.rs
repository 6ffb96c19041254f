//! A stage reaches the page as JSON, in which its contents are HTML and its figures are SVG.

use maud::Markup;
use serde::{Serialize, Serializer};

use super::formatter::Formatter;
use super::prose::{self, Medium};
use crate::render::figure::Figure;
use crate::render::maths::typed::Formulas;
use crate::render::stage::Content;
use crate::render::svg;

impl Serialize for Content {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&to_html(self, Formulas::AsTyped).0)
    }
}

fn to_html(content: &Content, formulas: Formulas) -> Markup {
    let formatter = Formatter { card: Some(formulas), ..Formatter::default() };
    match content {
        Content::Line(text) => formatter.line(text),
        Content::Markdown(text) => prose::paragraph(text, Medium::Card(formulas)),
        Content::Blocks(blocks) => formatter.blocks(blocks),
        Content::Typeset(inner, formulas) => to_html(inner, *formulas),
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrawnFigure {
    svg: String,
    /// In pixels, at its full size.
    width: f64,
}

impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let drawn = svg::draw(self);
        DrawnFigure { svg: drawn.markup.into_string(), width: drawn.width }.serialize(serializer)
    }
}
