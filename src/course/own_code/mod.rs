//! The student's code. Each task has its own, and so has free play.

mod changes;
pub mod editing;
pub mod editor_files;
pub mod offers;
pub mod versions;

pub use changes::go_back_to_starter;
#[cfg(feature = "terminal")]
pub use changes::take_whole;
