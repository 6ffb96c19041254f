//! The only code that knows the real terminal: line editing, colours, signals and the screen.

mod editor;
mod meter;
mod paint;
pub mod piped;
pub mod repl;
mod signal;
mod terminal;

pub use meter::meter;
pub use signal::Interrupts;
pub use terminal::{ColorChoice, Terminal};
