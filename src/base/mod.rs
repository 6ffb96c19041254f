//! What every other layer needs: errors, limits, cancellation, randomness and text.

pub mod cancel;
pub mod error;
pub mod limits;
pub mod markup;
pub mod random;
pub mod text;

pub use cancel::Cancel;
pub use error::{Error, Kind, Result};
