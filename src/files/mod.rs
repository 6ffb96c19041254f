//! The stored formats, the graph readers, and the one door to the file system.

pub mod access;
pub mod graph;
pub mod history;
pub mod home;
pub mod progress;
pub mod save;
pub mod spreadsheet;
pub mod stored;
pub mod work;

pub use access::Files;
pub use home::Home;
pub use stored::Stored;
