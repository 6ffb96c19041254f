//! One sequence of events, open for stepping through (`trace`) or for predicting (`quiz`).

pub mod activity;
pub mod call_frames;
mod call_quiz;
pub mod call_tree;
mod caption;
pub mod commands;
mod moment;
pub mod pane;
pub mod question;
pub mod quiz;
pub mod search_frames;
mod search_quiz;
pub mod search_slips;
pub mod solver_frames;
mod solver_quiz;
pub mod stored;
pub mod trace;
pub mod tree;

pub use activity::{Activity, Subject};
