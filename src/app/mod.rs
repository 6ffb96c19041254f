//! The command table and dispatch, and everything that is done with lessons. None of it needs a terminal.

pub mod completion;
pub mod console;
mod draw;
mod help;
pub mod input;
pub mod lessons;
mod pager;
mod prompt;
mod scripting;
pub mod session;
mod table;
#[cfg(test)]
mod tests;

pub use console::Console;
pub use session::{Flow, OnError, Session, Settings, Stop, Voice};

use crate::shell::Report;
use crate::view::View;

/// What a command returns: keys for programs, and a body for people.
trait Reply: Report + View {}

impl<T: Report + View> Reply for T {}
