//! A shell for learning recursion, induction and breadth-first search.
//!
//! Only the names in these docs are promised: `run`, which is the `hanoi` command and needs the default feature
//! `terminal`, and [`Engine`], [`Host`] and [`Output`], with the types in their signatures. Every front end is built on
//! those three. The features `page` and `internals`, and the form in which anything is serialised, may change in any release.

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
pub use engine::completion::Completion;
pub use engine::prompt::Prompt;
pub use engine::{Answer, Checkpoint, Engine, Host, Job, Options, Outcome, PythonJob, TextOutput, WordGraph};
#[cfg(feature = "terminal")]
pub use front::cli::run;
#[cfg(feature = "page")]
#[doc(hidden)]
pub use front::page::PageWorker;
pub use grading::{GradesBy, Grading};
pub use render::output::{Passage, PassageKind, Reading};
pub use render::stage::{PaneKind, Stage};
pub use render::{Audience, Complaint, Output, Shown, Style};
