//! The one door through which every front end reaches the shell.

mod call_scene;
mod checkpoint;
mod code;
pub mod completion;
mod door;
mod drawings;
mod host;
mod job;
pub mod link;
mod marks;
pub mod prompt;
mod proof_scene;
mod relay;
mod scene;
mod search_scene;
mod snapshot;
mod state;
pub mod table;
#[cfg(test)]
mod tests;
mod text_output;
mod visual;
mod work;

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
