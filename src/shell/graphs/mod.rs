//! The graph commands, and the graphs that a shell knows.

pub mod built_in;
pub mod choose;
pub mod known;
pub mod lookup;
pub mod measure;
mod network;
pub mod path;
pub mod query;
pub mod route;
pub mod run;
pub mod search;
mod spelling;

pub use network::{Named, Network};
