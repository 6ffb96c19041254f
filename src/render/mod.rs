//! Replies as blocks, and the formatters that turn blocks into text, HTML and SVG.

pub mod block;
pub mod block_writer;
pub mod figure;
pub mod html;
pub mod markdown;
pub mod maths;
pub mod names;
pub mod numbers;
pub mod output;
pub mod printed_pane;
pub mod stage;
pub mod style;
pub mod summary;
pub mod svg;
pub mod text;
pub mod transcript;

pub use block::{Block, Shown};
pub use block_writer::{BlockWriter, View};
pub use output::{Audience, Complaint, Output};
pub use style::Style;
pub use summary::{Report, Summary, Value};
pub use transcript::Transcript;
