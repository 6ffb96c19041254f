//! `hanoi grade`: from a class's hand-ins to marks, as CSV, as JSON and as a report.

mod book;
mod class;
pub mod command;
mod csv;
mod inbox;
mod json;
mod marker;
pub mod name_matching;
mod notes;
mod report;
pub mod roster;
mod tables;
#[cfg(test)]
mod tests;
mod totals;
