//! A lesson as one web page, which runs no scripts and fetches nothing.

mod exercise;
mod html;

pub use exercise::{Exercise, Solution};
pub use html::{Handout, is_ours};
