//! The one door through which every front end reaches the shell.

mod checkpoint;
mod door;
mod drawings;
mod host;
mod job;
mod marks;
mod scene;
mod search_scene;
mod snapshot;
mod state;
#[cfg(test)]
mod tests;
mod text_output;
mod visual;
mod work;

pub use checkpoint::Checkpoint;
pub use door::{Answer, Engine};
pub use host::{Host, Options, WordGraph};
pub use job::Job;
pub use scene::{About, Scene};
pub use snapshot::Snapshot;
pub use text_output::TextOutput;
pub use visual::{FileKind, Playback};
pub use work::Outcome;
