//! The terminal front end: line editing, colours, signals, paging, pacing and real files.

pub mod disk;
mod editor;
mod history;
mod lock;
mod meter;
mod pager;
mod paint;
pub mod piped;
pub mod repl;
mod replace;
mod signal;
mod streams;
mod terminal;

pub use meter::meter;
pub use signal::Interrupts;
pub use streams::ColorChoice;
pub use terminal::Terminal;
