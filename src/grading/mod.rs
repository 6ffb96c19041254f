//! `hanoi grade`: from a class's hand-ins to marks, as CSV, as JSON, as a report and as a page for each student.
//!
//! `command` has the steps in order. The `inbox` finds the hand-ins, and `companions` the lessons and roster beside
//! them. The `marker` judges each, `class` sorts them by student, the teacher's own `marks` are laid over that, and
//! `totals` adds up the `book`, which `publishing` writes out.

mod arguments;
mod book;
mod class;
mod code_groups;
pub mod command;
mod companions;
mod csv;
mod feedback;
mod inbox;
mod json;
mod marker;
pub mod marks;
pub mod name_matching;
mod notes;
pub mod page_view;
mod publishing;
mod question;
mod report;
pub mod roster;
mod tables;
#[cfg(test)]
mod tests;
mod totals;

pub use arguments::{GradesBy, Grading};
