//! Saving what is typed into the page's editor, while other work goes on.

use serde::Deserialize;

use crate::course::own_code;
use crate::engine::{Engine, Outcome};
use crate::formats::programs::Place;
use crate::render::Output;

/// What has been typed into an editor.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Edit {
    /// As the stage gave it, since another task may be open by now.
    #[cfg_attr(test, ts(type = "unknown"))]
    place: Place,
    /// What the editor had before the typing. Changes that were made elsewhere since then are kept.
    base: String,
    text: String,
}

impl Edit {
    /// Whether or not Python could read it.
    pub fn save(&self, engine: &mut Engine, output: &mut dyn Output) -> Outcome {
        engine.act(output, |turn| own_code::save_typed(turn, &self.place, &self.base, &self.text))
    }
}
