//! The word-ladder graph of a word list.

use std::collections::{HashMap, HashSet};

use super::Loaded;
use super::partial::PartialGraph;
use super::source::GraphText;
use crate::base::text::counted;
use crate::base::{Cancel, Kind, Result, limits};
use crate::graph::NodeId;

struct LadderWord {
    node: NodeId,
    lower_case: String,
}

pub fn read(source: GraphText) -> Result<Loaded> {
    let mut reading = PartialGraph::default();
    let words = words(source, &mut reading)?;
    if words.is_empty() {
        return Err(Kind::BadFile.error("No line starts with a word.").within(source.origin));
    }
    for (one, other) in rungs(&words, source.cancel)? {
        reading.arc(one, other)?;
        reading.arc(other, one)?;
    }
    Ok(reading.finish(format!("a list of {}, joined where one letter differs", counted(words.len(), "word"))))
}

fn words(source: GraphText, reading: &mut PartialGraph) -> Result<Vec<LadderWord>> {
    let (mut words, mut seen) = (Vec::new(), HashSet::new());
    let (mut wordless, mut repeats) = (0, 0);
    for (offset, line) in source.lines() {
        source.cancel.check()?;
        let word = line.trim_start().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let lower_case = word.to_lowercase();
        if word.is_empty() {
            wordless += 1;
        } else if seen.insert(lower_case.clone()) {
            let node = reading.node(word).map_err(|error| source.locate(offset, error))?;
            words.push(LadderWord { node, lower_case });
        } else {
            repeats += 1;
        }
    }
    if wordless > 0 {
        reading.notes.push(format!("Skipped {} with no word at the start.", counted(wordless, "line")));
    }
    if repeats > 0 {
        reading.notes.push(format!("Skipped {}.", counted(repeats, "repeated word")));
    }
    Ok(words)
}

/// The pairs that differ in one letter, sorted so that neighbours come in the file's order.
///
/// Such words fall in one bucket when that letter is blanked out (`c_ld`), so no other pairs are ever compared.
fn rungs(words: &[LadderWord], cancel: &Cancel) -> Result<Vec<(NodeId, NodeId)>> {
    let mut rungs = Vec::new();
    let mut unfinished: Vec<_> = words.iter().map(|word| (word, word.lower_case.char_indices())).collect();
    while !unfinished.is_empty() {
        let mut buckets: HashMap<(&str, &str), Vec<NodeId>> = HashMap::new();
        for (word, letters) in &mut unfinished {
            cancel.check()?;
            let Some((blank, _)) = letters.next() else { continue };
            let bucket = buckets.entry((&word.lower_case[..blank], letters.as_str())).or_default();
            limits::GRAPH_ARCS.check(2 * (rungs.len() + bucket.len()))?;
            rungs.extend(bucket.iter().map(|&earlier| (earlier, word.node)));
            bucket.push(word.node);
        }
        unfinished.retain(|(_, letters)| !letters.as_str().is_empty());
    }
    rungs.sort_unstable();
    Ok(rungs)
}
