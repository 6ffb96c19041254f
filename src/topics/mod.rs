//! What the shell teaches. Each topic has its own state, commands and views.
//!
//! A command checks all its arguments before it changes anything, and returns a reply instead of printing. A new
//! one is a file with its function, its reply and the reply's `Report` and `View`, and an entry in its topic's
//! `commands.rs`.

pub mod asking;
pub mod command;
pub mod draw;
mod powers;
pub mod proofs;
pub mod puzzles;
pub mod python;
pub mod quantity;
pub mod questioner;
pub mod search;
pub mod shell;
pub mod stepping;
pub mod stored;
pub mod towers;
pub mod undo;
pub mod undo_stack;

pub use command::Verb;
pub use powers::Powers;
pub use quantity::{Quantity, Unit};
pub use shell::Context;
pub use shell::Shell;
pub use stepping::question::Slip;
