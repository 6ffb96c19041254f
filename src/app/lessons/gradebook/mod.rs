//! The steps of `grade` around the marking: finding hand-ins, sorting them by student, and adding up.

pub mod class;
pub mod inbox;
mod names;
pub mod notes;
pub mod totals;
