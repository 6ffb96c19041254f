//! What the shell teaches. Each topic has its own state, commands and views.
//!
//! A command checks all its arguments before it changes anything, and returns a reply instead of printing.

pub mod context;
pub mod expect;
pub mod export;
pub mod import;
pub mod listed;
pub mod notice;
pub mod pictures;
pub mod powers;
pub mod proofs;
pub mod puzzles;
pub mod python;
pub mod quantity;
pub mod replaced;
pub mod restyle;
pub mod search;
pub mod shell;
pub mod slip;
pub mod stepping;
pub mod towers;
pub mod undoing;
pub mod verb;

pub use context::Context;
pub use powers::Powers;
pub use quantity::{Quantity, Unit};
pub use shell::Shell;
pub use slip::Slip;
pub use verb::Verb;
