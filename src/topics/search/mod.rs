//! Graphs: choosing one, and searching and measuring it.

pub mod bfs_dfs;
pub mod built_in;
pub mod choose;
pub mod commands;
pub mod files;
pub mod lookup;
pub mod marks;
pub mod measure;
pub mod neighbors;
mod network;
pub mod paths;
pub mod pictures;
pub mod query;
pub mod race;
pub mod run;
mod spelling;
pub mod state;
pub mod stored;
pub mod word_screening;

pub use network::{NamedGraph, Network};
