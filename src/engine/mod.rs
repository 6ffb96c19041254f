//! The one door through which every front end reaches the shell.

mod call_scene;
mod cell;
mod checkpoint;
mod code;
mod door;
mod drawings;
mod host;
mod job;
mod marks;
mod notebook;
mod proof_scene;
mod relay;
mod scene;
mod search_scene;
mod slider;
mod snapshot;
mod state;
#[cfg(test)]
mod tests;
mod text_output;
mod visual;
mod work;

#[cfg(feature = "terminal")]
pub use cell::{Cell, CellReply};
pub use checkpoint::Checkpoint;
pub use code::Edit;
pub use door::{Answer, Engine};
pub use host::{Host, Options, WordGraph};
pub use job::Job;
pub use relay::PythonJob;
pub use scene::{About, Scene};
pub use snapshot::Snapshot;
pub use text_output::TextOutput;
pub use visual::{FileKind, Playback};
pub use work::Outcome;
