//! The library behind the `hanoi` binary.

mod base;
mod files;
mod graph;
mod syntax;
