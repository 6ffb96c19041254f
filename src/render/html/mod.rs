//! Blocks as pieces of a web page. All text is escaped, and no style, script or address is made from it.

mod blocks;
pub mod card;
pub mod document;
mod formatter;
mod image;
mod inline;
pub mod prose;
pub mod stage;
pub mod text;

pub use blocks::as_text;
#[cfg(feature = "terminal")]
pub use blocks::picture;
pub use formatter::Formatter;
#[cfg(any(feature = "terminal", feature = "page"))]
pub use formatter::InView;
pub use image::{Image, ImageFile};
pub use text::Text;
