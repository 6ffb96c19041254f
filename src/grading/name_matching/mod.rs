//! Whose each hand-in is, and who that is on the roster.

pub mod account;
pub mod names;
pub mod namesakes;
pub mod near;
pub mod same;
