//! A student's own Python. The harness only runs it and reports what it did; all judging is done here.

pub mod borrowing;
pub mod call;
pub mod commands;
pub mod explaining;
pub mod interpreter;
mod modules;
pub mod overrun;
pub mod program;
pub mod run;
pub mod state;
pub mod trials;

pub use interpreter::{HARNESS, Interpreter};
pub use run::CallRun;
pub use state::Program;
