//! How boards are drawn.

use super::summary::Notice;
use super::{Shell, Summary};
use crate::base::{Kind, Result};
use crate::syntax::Args;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Color,
    Classic,
    Words,
}

impl Style {
    pub const NAMES: [&str; 3] = ["color", "classic", "words"];

    pub fn named(name: &str) -> Option<Style> {
        match name.to_ascii_lowercase().as_str() {
            "color" | "colour" => Some(Style::Color),
            "classic" => Some(Style::Classic),
            "words" => Some(Style::Words),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        Style::NAMES[self as usize]
    }
}

pub fn style(shell: &mut Shell, args: &mut Args) -> Result<Notice> {
    if let Some(word) = args.next() {
        let unknown =
            || Kind::UnknownName.error("The styles are `color`, `classic` and `words`.").at(word.span);
        let style = Style::named(word.text).ok_or_else(unknown)?;
        args.end()?;
        shell.style = style;
    }
    let name = shell.style.name();
    Ok(Notice::new(format!("Boards are drawn in the {name} style."), Summary::of("style", name)))
}
