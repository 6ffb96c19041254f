//! The terminal front end: line editing, colours, signals, paging, pacing and real files.

mod clock;
mod code_editor;
pub mod disk;
mod edit_in_place;
mod editor;
pub mod grade_flags;
mod history;
mod keyboard;
mod lock;
mod meter;
mod output;
mod pager;
mod paint;
pub mod piped;
mod python;
mod python_process;
pub mod question;
pub mod repl;
mod replace;
mod signal;
mod streams;
mod subcommand;
mod text_editor;

pub use clock::SystemClock;
pub use meter::meter;
pub use output::Terminal;
pub use python::ChildPython;
pub use signal::Interrupts;
pub use streams::ColorChoice;
pub use subcommand::{StudentCommand, WorkCommand};
