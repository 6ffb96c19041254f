//! Properties of whole sessions, run in memory, and the pages that are generated from the code.

mod reference;
mod sequences;
mod table;

use std::path::Path;
use std::rc::Rc;

use super::console::Transcript;
use super::{OnError, Session, Settings, Voice};
use crate::base::Cancel;
use crate::files::progress::ProgressStore;
use crate::files::{Files, Home};
use crate::shell::{Context, Shell};
use crate::view::Screen;

/// Gives `work` a fresh session whose files are in `folder`, and returns what it printed.
fn in_session(folder: &Path, voice: Voice, work: impl FnOnce(&mut Session)) -> String {
    let context =
        Context { files: Files::within(folder, true), cancel: Cancel::default(), meter: Rc::new(|_, _| ()) };
    let mut transcript = Transcript::new(Screen::PLAIN);
    let settings = Settings { voice, on_error: OnError::KeepGoing, ..Settings::default() };
    let progress = Some(ProgressStore::new(Home::default()));
    work(&mut Session::new(Shell::new(context, 0), &mut transcript, settings, progress));
    transcript.into_text()
}

/// One result for each command.
fn results(folder: &Path, script: &str) -> Vec<serde_json::Value> {
    let printed = in_session(folder, Voice::Json, |session| _ = session.run_script(script, "test", 1));
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
