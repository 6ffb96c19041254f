//! `draw`: pictures as text, or as SVG files.

use crate::base::{Kind, Result};
use crate::shell::Shell;
use crate::shell::summary::Notice;
use crate::syntax::Args;

pub fn board(_: &mut Shell, _: &mut Args) -> Result<Notice> {
    Err(Kind::State.error("Pictures are not built yet."))
}
pub use {board as graph, board as path, board as tree};
