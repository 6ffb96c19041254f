//! Bytes to values and back: the stored formats and the graph readers. Nothing here opens a file.

pub mod graph;
pub mod save;
pub mod shell;
pub mod spreadsheet;
pub mod stored;
pub mod work;

pub use stored::Stored;
