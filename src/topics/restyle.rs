//! The command that chooses how boards are drawn.

use super::shell::Shell;
use crate::base::{Kind, Result};
use crate::render::summary::Notice;
use crate::render::{Style, Summary};
use crate::syntax::Args;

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
