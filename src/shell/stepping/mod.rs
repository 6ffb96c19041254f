//! One sequence of events, open for stepping through (`trace`) or for predicting (`quiz`).

pub mod activity;
mod call_quiz;
mod moment;
mod question;
pub mod quiz;
mod search_quiz;
pub mod search_slips;
mod solver_quiz;
pub mod trace;

pub use activity::{Activity, Subject};
pub use moment::Paused;
pub use question::Question;
