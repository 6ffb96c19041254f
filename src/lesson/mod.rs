//! Lessons: their format, their goals, and a student's progress.

pub mod cards;
pub mod description;
mod document;
pub mod fields;
mod format;
pub mod function;
pub mod goal;
mod goals;
mod instance;
pub mod kept;
pub mod library;
pub mod listing;
pub mod mixed_lines;
mod options;
pub mod packed;
pub mod progress;
pub mod source_lines;
pub mod student_folder;
mod task;
mod variables;
mod verdict;
mod wording;

pub use document::{Demo, DemoKind, Lesson, LessonBlock, Recorded};
pub use format::{FORMAT, inert, to_do};
pub use instance::{Foreseen, Instance, Showing};
pub use options::Lettering;
pub use source_lines::Script;
pub use task::Task;
pub use verdict::Verdict;
