//! Lessons: their format, their goals, and a student's progress.

mod document;
mod format;
pub mod goal;
mod goals;
pub mod home;
pub mod library;
pub mod listing;
mod options;
mod placed;
pub mod progress;
mod task;

pub use document::{Block, Demo, Lesson, Recorded};
pub use format::FORMAT;
pub use goal::{Key, Verdict};
pub use placed::{Problem, Script};
pub use task::Task;
