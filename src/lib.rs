//! The library behind the `hanoi` binary. Programs use `hanoi --json`, so [`run`] is all that it exports.

mod app;
mod base;
mod cli;
mod files;
mod graph;
mod hanoi;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod lesson;
mod shell;
mod syntax;
mod term;
mod view;

pub use cli::run;
