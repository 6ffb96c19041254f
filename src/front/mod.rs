//! The front ends that are part of this crate.

#[cfg(feature = "terminal")]
pub mod cli;
#[cfg(feature = "terminal")]
pub mod notebook;
#[cfg(feature = "page")]
pub mod page;
#[cfg(feature = "terminal")]
pub mod terminal;
