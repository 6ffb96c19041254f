//! A class's grades, as CSV, as JSON and as a report.

mod book;
pub mod csv;
mod json;
mod pieces;
pub mod report;
mod tables;
#[cfg(test)]
mod tests;

pub use book::{
    CodeGroup, CodeOutcome, File, Gradebook, Mark, Receipt, Sample, Student, Tally, TaskResults, Written,
};
