//! Reads graphs as instructors have them, and writes them for other tools.
//!
//! The content decides how a file is read, never its name: `unpack` finds the text, and then `json`, `literal`
//! or `table` reads it.

mod existing;
mod export;
mod format;
mod json;
mod labelled;
mod ladder;
mod literal;
mod packed;
mod reading;
mod source;
mod table;
#[cfg(test)]
mod tests;
mod unpack;

pub use export::{Export, write};
pub use format::{Format, Options};
pub use packed::{pack, unpack};
pub use reading::Loaded;

use crate::base::{Cancel, Kind, Result};
use source::Source;

/// `origin` names the file in messages.
pub fn read(bytes: &[u8], origin: &str, options: Options, cancel: &Cancel) -> Result<Loaded> {
    load(bytes, origin, cancel, |source| {
        if let Some(loaded) = json::read(source, options)? {
            Ok(loaded)
        } else if literal::is_literal(source) {
            literal::read(source, options)
        } else if labelled::is_labelled(source, options) {
            labelled::read(source)
        } else {
            table::read(source, options)
        }
    })
}

/// Joins the words of a word list wherever one letter differs.
pub fn read_ladder(bytes: &[u8], origin: &str, cancel: &Cancel) -> Result<Loaded> {
    load(bytes, origin, cancel, ladder::read)
}

fn load(
    bytes: &[u8],
    origin: &str,
    cancel: &Cancel,
    reader: impl Fn(Source) -> Result<Loaded>,
) -> Result<Loaded> {
    let loaded = unpack::with_text(bytes, origin, cancel, reader)?;
    if loaded.graph.node_count() == 0 {
        return Err(Kind::BadFile.error("There is no graph here: it names no nodes.").within(origin));
    }
    Ok(loaded)
}
