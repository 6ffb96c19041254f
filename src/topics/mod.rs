//! What the shell teaches. Each topic has its own state, commands and views.
//!
//! A command checks all its arguments before it changes anything, and returns a reply instead of printing.

pub mod command;
pub mod expect;
pub mod measures;
pub mod pictures;
mod powers;
pub mod proofs;
pub mod puzzles;
pub mod python;
pub mod search;
pub mod shell;
pub mod stepping;
pub mod stored;
pub mod towers;
pub mod undo;
pub mod undo_stack;

pub use command::Verb;
pub use measures::{Quantity, Unit};
pub use powers::Powers;
pub use shell::Context;
pub use shell::Shell;
pub use stepping::question::Slip;
