//! Saving what is typed into the page's editor, while other work goes on.

use serde::Deserialize;

use crate::base::limits;
use crate::base::text::tidy;
use crate::course::taking::log::update_stamped;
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
        let Edit { place, base, text } = self;
        engine.act(output, |turn| {
            limits::PROGRAM_BYTES.check(text.len())?;
            turn.session.code_files.remove(place);
            let mut typed_at = turn.session.typed_at;
            update_stamped(turn, |progress, now| {
                progress.programs.go_on_typing(place, &tidy(base), &tidy(text), typed_at, now);
                typed_at = now;
            })?;
            turn.session.typed_at = typed_at;
            Ok(())
        })
    }
}
