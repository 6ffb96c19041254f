//! Blocks as pieces of a web page. All text is escaped, and no style, script or address is made from it.

mod blocks;
pub mod document;
mod image;
mod inline;
pub mod prose;
pub mod stage;
pub mod text;

#[cfg(any(feature = "terminal", feature = "page"))]
pub use blocks::InView;
#[cfg(feature = "terminal")]
pub use blocks::picture;
pub use blocks::{Formatter, as_text};
pub use image::Image;
#[cfg(any(feature = "terminal", feature = "page"))]
pub use inline::complaint;
pub use text::Text;
