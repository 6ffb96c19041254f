//! What every other layer needs: errors, limits, randomness, text, and the traits for what a host provides.

pub mod carried;
pub mod error;
pub mod files;
pub mod host;
pub mod limits;
pub mod markup;
pub mod memory;
pub mod order;
pub mod random;
pub mod storage;
pub mod template;
pub mod text;

pub use error::{Error, Kind, Request, Result};
pub use files::Files;
pub use host::{Cancel, Clock, Headway, Meter, Python, PythonOutput, Threads, Watch};
pub use storage::Storage;
