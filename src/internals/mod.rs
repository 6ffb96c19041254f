//! Private items that the tests, benchmarks and fuzz targets need. Nothing here is a promise.

pub mod probes;

pub use crate::base::random::Random;
pub use crate::base::{Cancel, Threads};
pub use crate::formats::graph::{Export, Options, read as read_graph, write as write_graph};
#[cfg(feature = "page")]
pub use crate::front::page::editor::Edit;
pub use crate::graph::{Bfs, Builder, Graph, NodeId, PathFinder, Route, components, diameter, words};
