//! A shell for learning recursion, induction and breadth-first search.
//!
//! `run` is the `hanoi` command, and needs the default feature `terminal`. Every front end, that one included, is
//! built on an [`Engine`].

// A few things in the engine, such as the frames of an animation as text, serve only the terminal.
#![cfg_attr(not(feature = "terminal"), allow(dead_code))]

mod base;
mod course;
mod engine;
mod formats;
mod front;
mod grading;
mod graph;
mod hanoi;
mod induction;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod lesson;
mod render;
mod session;
mod syntax;
mod topics;

pub use base::memory::MemoryStorage;
pub use base::storage::Found;
pub use base::{Cancel, Clock, Error, Headway, Meter, Request, Storage, Threads};
pub use course::own_code::versions::Versions;
pub use course::taking::hand_in::RestoreDoubt;
pub use engine::completion::Completion;
pub use engine::prompt::Prompt;
pub use engine::{
    Answer, Checkpoint, Edit, Engine, FileKind, Host, Job, Options, Outcome, Playback, PythonJob, Snapshot,
    TextOutput, WordGraph,
};
#[cfg(feature = "terminal")]
pub use front::cli::run;
#[cfg(feature = "page")]
#[doc(hidden)]
pub use front::page::PageWorker;
pub use grading::command::{GradesBy, Grading};
pub use render::html::InView;
pub use render::output::{Passage, PassageKind, Reading};
pub use render::stage::{PaneKind, Stage};
pub use render::{Audience, Complaint, Output, Shown, Style};
