//! Pictures as SVG, one file for each kind.
//!
//! A picture has no ids, style sheets or scripts, so any number of them can be put straight into one web page.
//! Nothing is told by colour alone, so it survives a black and white printer.

mod board;
mod canvas;
mod graph;
mod label;
mod palette;
mod trail;
mod tree;
mod triangle;

pub use board::{board, boards};
pub use canvas::is_ours;
pub use graph::graph;
pub use trail::trail;
pub use tree::tree;
pub use triangle::triangle;
