//! The stored formats and graph readers.

pub mod graph;
pub mod spreadsheet;
