//! The command table and dispatch, and everything that is done with lessons.

pub mod command;
pub mod completion;
mod discretion;
mod dispatch;
mod draw;
pub mod failure;
mod help;
pub mod input;
pub mod lessons;
pub mod link;
mod lookup;
mod meaning;
pub mod own_code;
pub mod prompt;
pub mod recorder;
pub mod runner;
mod scripting;
pub mod session;
pub mod settings;
pub mod table;
mod undo;

pub use command::{Table, Turn};
pub use session::Session;
pub use settings::{Flow, OnError, Settings, Stop, Voice};
