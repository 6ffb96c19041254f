//! Bytes to values and back: the stored formats and the graph readers. Nothing here opens a file.

pub mod evidence;
pub mod exploration;
pub mod graph;
mod gzip;
pub mod hand_in;
pub mod harness;
pub mod lab;
pub mod notebook;
pub mod points;
pub mod programs;
pub mod progress;
pub mod python;
pub mod recall;
pub mod save;
pub mod sealed;
pub mod shell;
mod single_file;
pub mod spreadsheet;
pub mod stamp;
pub mod status;
pub mod stored;
pub mod time;
pub mod trials;
pub mod work;
pub mod zip;

pub use stored::Stored;
