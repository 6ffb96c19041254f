//! Judges a student's own body for `helper(m, a, b)`: by induction, and by running it on scratch boards.

mod body;
mod level;
mod run;
#[cfg(test)]
mod tests;
mod trial;

pub use body::{FIRST_PAIR, PegName, Size, Step};
pub use level::{Level, Places};
pub use run::{Failure, Fault, Helper};
pub use trial::Trial;
