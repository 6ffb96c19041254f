//! One person's session: reading a typed line, finding its command, and running it under the open task's rules.

pub mod commands;
pub mod cursor;
pub mod dispatch;
pub mod exhibit;
pub mod expect;
pub mod failure;
pub mod help;
pub mod input;
pub mod line_reading;
mod lookup;
pub mod open_task;
pub mod panes;
pub mod recorder;
pub mod rules;
pub mod runner;
pub mod scripting;
pub mod settings;
pub mod state;
pub mod table;
pub mod task_view;

pub use settings::{Flow, OnError, Settings, Stop, Voice};
pub use state::Session;
pub use table::{CommandTable, Turn};
