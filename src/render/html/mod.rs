//! Blocks as pieces of a web page. All text is escaped, and no style, script or address is made from it.

mod blocks;
mod image;
mod inline;
pub mod prose;

pub use blocks::{Formatter, InView};
pub use image::Image;
pub use inline::{complaint, line};
