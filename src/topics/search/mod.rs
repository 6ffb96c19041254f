//! The graph commands, and the graphs that a shell knows.

pub mod built_in;
pub mod choose;
pub mod fitness;
pub mod listing;
pub mod lookup;
pub mod measure;
pub mod measure_view;
mod network;
pub mod path;
pub mod query;
pub mod race;
pub mod race_view;
pub mod route;
pub mod route_view;
pub mod run;
pub mod search_view;
mod spelling;
pub mod standing;
pub mod state;
pub mod whole_search;

pub use network::{Named, Network};
