//! A lesson as one web page, which runs no scripts and fetches nothing.

mod exercise;
mod html;
mod image;
mod prose;

pub use exercise::{Exercise, Solution};
pub use html::{Handout, is_ours};
pub use image::Image;
