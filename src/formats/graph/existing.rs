//! Tells an earlier export, which may be replaced, from a file of another kind, which may not.

use super::{Export, Options, announced, json, table, unpack};
use crate::base::{Cancel, Threads};

impl Export {
    /// Whether `bytes` hold a graph of this kind, and nothing more that saving over them would lose.
    pub fn recognises(self, bytes: &[u8]) -> bool {
        let options = Options { threads: Threads::One, ..Options::default() };
        let holds_graph = || {
            unpack::with_text(bytes, "", &Cancel::default(), |source| match self {
                Export::Json | Export::GzippedJson => Ok(json::read(source, options)?.is_some()),
                Export::Csv => table::is_plain_edge_list(source),
                Export::Dot => Ok(announced::is_dot(source)),
            })
        };
        unpack::is_gzip(bytes) == (self == Export::GzippedJson) && holds_graph().unwrap_or(false)
    }
}
