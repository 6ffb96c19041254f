//! The library behind the `hanoi` binary.

mod base;
mod files;
mod graph;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod syntax;
