//! The student's code, for a front end that has an editor of its own.

use serde::Deserialize;

use super::Engine;
use super::table::TABLE;
use super::work::Outcome;
use crate::course::own_code;
use crate::course::own_code::versions::Versions;
use crate::formats::programs::Place;
use crate::render::Output;
use crate::syntax::code;

/// What has been typed into an editor. It is made by deserialising it.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Edit {
    /// As the scene gave it, since another task may be open by now.
    #[cfg_attr(test, ts(type = "unknown"))]
    place: Place,
    /// What the editor had before the typing. Changes that were made elsewhere since then are kept.
    base: String,
    text: String,
}

impl Engine {
    /// Saves the code in the scene as it has been edited, whether or not Python could read it.
    pub fn save_code(&mut self, source: &str, output: &mut dyn Output) -> Outcome {
        let (place, base) = (self.session.code_place(), self.session.code_to_edit().to_string());
        self.save_edit(&Edit { place, base, text: source.into() }, output)
    }

    /// The same, for an editor that is typed in while other work goes on.
    pub fn save_edit(&mut self, Edit { place, base, text }: &Edit, output: &mut dyn Output) -> Outcome {
        self.act(output, |turn| own_code::save_typed(turn, place, base, text))
    }

    /// What the command `versions` lists.
    pub fn versions(&self) -> Versions {
        Versions::of(&self.session)
    }

    /// The lines of a paste, each to be entered in turn. Python code stays whole, empty lines and all.
    pub fn lines_of<'a>(&self, paste: &'a str) -> Vec<&'a str> {
        let paste = paste.strip_suffix('\n').unwrap_or(paste);
        match code::split_paste(paste, &|word| TABLE.has(word)) {
            (source, commands) if self.prompt().awaits.is_none() && code::is_pasted_code(source) => {
                std::iter::once(source).chain(commands.lines()).collect()
            }
            _ => paste.split('\n').collect(),
        }
    }
}
