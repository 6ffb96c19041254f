//! Blocks as pieces of a web page. All text is escaped, and no style, script or address is made from it.

mod blocks;
pub mod document;
mod image;
mod inline;
pub mod prose;
pub mod stage;
pub mod text;

pub use blocks::{Formatter, InView, as_text, picture};
pub use image::Image;
pub use inline::complaint;
pub use text::Text;
