//! What every other layer needs: errors, limits, randomness, text, and the traits for what a host provides.

pub mod cancel;
pub mod clock;
pub mod error;
pub mod files;
pub mod limits;
pub mod markup;
pub mod memory;
pub mod meter;
pub mod order;
pub mod python;
pub mod random;
pub mod request;
pub mod storage;
pub mod template;
pub mod text;
pub mod threads;

pub use cancel::Cancel;
pub use clock::Clock;
pub use error::{Error, Kind, Result};
pub use files::Files;
pub use meter::{Headway, Meter};
pub use python::{Heard, Python, Watch};
pub use request::Request;
pub use storage::Storage;
pub use threads::Threads;
