//! The one door through which every front end reaches the shell.

mod checkpoint;
mod door;
mod host;
mod job;
mod marks;
mod snapshot;
mod state;
#[cfg(test)]
mod tests;
mod text_output;
mod work;

pub use checkpoint::Checkpoint;
pub use door::{Answer, Engine};
pub use host::{Host, Options, WordGraph};
pub use job::Job;
pub use snapshot::Snapshot;
pub use text_output::TextOutput;
pub use work::Outcome;
