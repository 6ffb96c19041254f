//! Lessons: their format, their goals, and a student's progress.

pub mod description;
mod document;
mod fields;
mod format;
pub mod function;
pub mod goal;
mod goals;
pub mod home;
mod instance;
pub mod library;
pub mod listing;
mod options;
mod placed;
pub mod progress;
mod task;
mod variables;
mod verdict;
mod wording;

pub use document::{Demo, Lesson, LessonBlock, Recorded};
pub use format::FORMAT;
pub use instance::{Foreseen, Instance, Showing};
pub use options::Lettering;
pub use placed::{Problem, Script};
pub use task::Task;
pub use verdict::Verdict;
