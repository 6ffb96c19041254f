//! An author's tools: checking a lesson, playing it through, and recording a draft.

pub mod check;
pub mod check_function;
mod check_task;
pub mod fill_cases;
pub mod play;
pub mod record;
