//! An earlier edition of the word graph, kept as its difference from this one by `tools/word_graph/editions.py`.

use std::collections::HashMap;

use serde::Deserialize;

use super::unpack::inflate;
use crate::base::{Cancel, Result, limits};
use crate::formats::stored::damaged;
use crate::graph::{Builder, Graph};

/// Words, each with its place in the earlier list.
type Placed = Vec<(usize, String)>;

/// What was added since, and what was dropped.
#[derive(Deserialize)]
struct Difference {
    added_words: Vec<String>,
    dropped_words: Placed,
    added: HashMap<String, Vec<String>>,
    dropped: HashMap<String, Placed>,
}

/// Every list comes back in its order, on which the steps of a search depend.
pub fn earlier_edition(current: &Graph, difference: &[u8]) -> Result<Graph> {
    let json = inflate(difference, limits::GRAPH_BYTES, &Cancel::default())?;
    let Difference { added_words, dropped_words, added, dropped } =
        serde_json::from_slice(&json).map_err(damaged)?;

    let words = undo(current.nodes().map(|node| current.name(node)), &added_words, &dropped_words);
    let mut builder = Builder::default();
    for (node, word) in builder.nodes(&words)?.into_iter().zip(words) {
        let neighbors = current.find(word).map(|node| current.neighbors(node)).unwrap_or_default();
        let earlier = undo(
            neighbors.iter().map(|&neighbor| current.name(neighbor)),
            added.get(word).map(Vec::as_slice).unwrap_or_default(),
            dropped.get(word).map(Vec::as_slice).unwrap_or_default(),
        );
        let targets = builder.nodes(&earlier)?;
        builder.arcs(node, &targets)?;
    }
    Ok(builder.build())
}

fn undo<'a>(
    words: impl Iterator<Item = &'a str>,
    added: &[String],
    dropped: &'a [(usize, String)],
) -> Vec<&'a str> {
    let mut restored: Vec<&str> = words.filter(|word| !added.iter().any(|new| new == word)).collect();
    for (place, word) in dropped {
        restored.insert(restored.len().min(*place), word);
    }
    restored
}

#[cfg(test)]
mod tests {
    use xxhash_rust::xxh3::Xxh3;

    use super::*;
    use crate::graph::words;

    #[test]
    fn edition_1_comes_back_exactly() {
        let graph =
            earlier_edition(&words(), include_bytes!("../../../data/words_edition_1.json.gz")).unwrap();
        let mut hash = Xxh3::new();
        for node in graph.nodes() {
            let neighbors: Vec<&str> = graph.neighbors(node).iter().map(|&next| graph.name(next)).collect();
            hash.update(format!("{}:{}\n", graph.name(node), neighbors.join(" ")).as_bytes());
        }
        // Of the same lines made from the file that commit 4395d68 released.
        assert_eq!((graph.node_count(), hash.digest()), (49_886, 0x5adb_af18_20c5_204a));
    }
}
