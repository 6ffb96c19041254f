//! The student's code. Each task has its own, and so has free play.

mod changes;
pub mod editing;
pub mod editor_files;
pub mod offers;
pub mod versions;

#[cfg(feature = "terminal")]
pub use changes::take_whole;
pub use changes::{go_back_to_starter, replace};
