//! A lesson as a notebook. A cell's text is the student's whole answer, and each run judges it from the task's start.
//! So it means the same in any order, on any machine, and to `grade`.

mod cell_run;
#[cfg(feature = "terminal")]
pub mod checking;
mod layout;
mod markdown;
#[cfg(feature = "terminal")]
mod rewording;
pub mod saved;
mod wording;
pub mod work;
pub mod writing;
