//! The graph commands, and the graphs that a shell knows.

pub mod built_in;
pub mod choose;
pub mod commands;
pub mod fitness;
pub mod listing;
pub mod lookup;
pub mod marks;
pub mod measure;
mod network;
pub mod pictures;
pub mod query;
pub mod race;
pub mod route;
pub mod run;
mod spelling;
pub mod state;
pub mod stored;
pub mod whole_search;

pub use network::{NamedGraph, Network};
