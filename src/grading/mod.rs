//! `hanoi grade`: from a class's hand-ins to marks, as CSV, as JSON and as a report.

pub mod account;
mod book;
pub mod class;
pub mod command;
pub mod csv;
pub mod inbox;
mod json;
pub mod marker;
pub mod names;
pub mod namesakes;
pub mod notes;
mod pieces;
pub mod report;
pub mod roster;
mod tables;
#[cfg(test)]
mod tests;
pub mod totals;
