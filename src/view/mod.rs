//! Replies as blocks, and the formatters that turn blocks into text, HTML and SVG.

pub mod block;
mod escape;
pub mod exhibit;
pub mod gradebook;
pub mod handout;
pub mod html;
mod markdown;
mod maths;
pub mod names;
mod numbers;
pub mod output;
mod page;
pub mod picture;
pub mod replies;
pub mod svg;
pub mod text;
mod transcript;

pub use block::{Block, Shown};
pub use output::{Audience, Complaint, Output};
pub use page::{Page, View};
pub use transcript::Transcript;
