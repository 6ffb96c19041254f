//! What the engine asks of its host, where it would otherwise have to block.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Request {
    /// The built-in word graph, packed.
    WordGraph,
    /// A run of the job that `Engine::python_job` gives.
    Python,
}
