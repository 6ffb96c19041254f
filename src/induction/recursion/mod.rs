//! Judges a student's own body for `helper(m, a, b)`: by induction, and by running it on scratch boards.

mod body;
mod level;
mod run;
#[cfg(test)]
mod tests;
mod trial;

pub use body::{BodyStep, FIRST_PAIR, PegName, Size};
pub use level::{OneLevel, Places};
pub use run::{BodyFailure, BodyFault, Helper};
pub use trial::BodyTrial;
