//! One sequence of events, open for stepping through (`trace`) or for predicting (`quiz`).

pub mod activity;
mod moment;
mod question;
pub mod quiz;
mod search_quiz;
mod solver_quiz;
pub mod trace;

pub use activity::{Activity, Subject};
pub use moment::Paused;
pub use question::Question;
