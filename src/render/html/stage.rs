//! A stage reaches the page as JSON, in which its contents are HTML and its figures are SVG.

use serde::{Serialize, Serializer};

use super::blocks::Formatter;
use super::inline::line;
use super::prose::{self, Medium};
use crate::render::figure::Figure;
use crate::render::stage::Content;
use crate::render::svg;

impl Serialize for Content {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let html = match self {
            Content::Line(text) => line(text),
            Content::Markdown(text) => prose::paragraph(text, Medium::Screen),
            Content::Blocks(blocks) => Formatter::default().blocks(blocks),
        };
        serializer.serialize_str(&html.0)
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
