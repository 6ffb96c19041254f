//! The front ends that are part of this crate.

pub mod cli;
pub mod notebook;
pub mod terminal;
