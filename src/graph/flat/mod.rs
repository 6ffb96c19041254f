//! A graph as a few flat arrays. `build.rs` compiles this module too, to lay out the word graph, so it must
//! import nothing from the rest of the crate.

mod adjacency;
mod draft;
mod names;

pub use adjacency::Adjacency;
pub use draft::GraphDraft;
pub use names::{FOUND_TOGETHER, Names};

/// A node's place in its graph, counting from 0.
pub type NodeId = u32;

#[derive(Debug)]
pub struct Tables {
    pub names: Names,
    pub outgoing: Adjacency,
    /// `None` if every arc has its reverse, when `outgoing` serves for both.
    pub incoming: Option<Adjacency>,
}
