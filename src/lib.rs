//! A shell for learning recursion, induction and breadth-first search.
//!
//! `run` is the `hanoi` command, and needs the default feature `terminal`. Every front end, that one included, is
//! built on an [`Engine`].

// A few things in the engine, such as the frames of an animation as text, serve only the terminal.
#![cfg_attr(not(feature = "terminal"), allow(dead_code))]

mod app;
mod base;
#[cfg(feature = "terminal")]
mod cli;
mod engine;
mod formats;
mod graph;
mod hanoi;
mod induction;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod lesson;
mod shell;
mod syntax;
#[cfg(feature = "terminal")]
mod term;
mod view;

pub use app::completion::Completion;
pub use app::lessons::grade::{GradesBy, Grading};
pub use app::lessons::handin::Doubt;
pub use app::own_code::versions::Versions;
pub use app::prompt::Prompt;
pub use base::memory::MemoryStorage;
pub use base::storage::Found;
pub use base::{Cancel, Clock, Error, Headway, Meter, Request, Storage, Threads};
#[cfg(feature = "terminal")]
pub use cli::run;
pub use engine::{
    About, Answer, Checkpoint, Edit, Engine, FileKind, Host, Job, Options, Outcome, Playback, PythonJob,
    Scene, Snapshot, TextOutput, WordGraph,
};
pub use shell::Style;
pub use view::html::InView;
pub use view::output::{Passage, PassageKind, Reading};
pub use view::{Audience, Complaint, Output, Shown};
