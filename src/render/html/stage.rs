//! A stage reaches the page as JSON, in which its contents are HTML and its figures are SVG.

use maud::Markup;
use serde::{Serialize, Serializer};

use super::formatter::Formatter;
use super::prose::{self, Medium};
use crate::render::figure::Figure;
use crate::render::maths::typed::Formulas;
use crate::render::stage::Content;
use crate::render::svg::{self, Fittable, Svg};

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
    /// The same picture with less and less detail, for less and less room.
    forms: Vec<FigureForm>,
    caption: String,
    /// Whether it can be of any length, and is better scrolled than shrunk.
    is_list: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FigureForm {
    svg: String,
    /// In pixels, at its full size.
    width: f64,
    height: f64,
}

impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Fittable { forms, caption, is_list } = svg::fittable(self);
        let form = |Svg { markup, size, .. }| FigureForm {
            svg: markup.into_string(),
            width: size.x,
            height: size.y,
        };
        DrawnFigure { forms: forms.into_iter().map(form).collect(), caption, is_list }.serialize(serializer)
    }
}
