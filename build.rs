//! Lays the word graph and its notes out as the arrays that `src/graph/` embeds, so that start-up parses nothing.

#[path = "src/graph/flat/mod.rs"]
mod flat;

use std::collections::BTreeSet;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fmt, fs, io};

use flate2::read::MultiGzDecoder;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use flat::{Draft, FOUND_TOGETHER, NodeId, Tables};

const GRAPH: &str = "data/word_neighbors.json.gz";
const NOTES: &str = "data/word_notes.json.gz";

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    widen_stack()?;
    write_graph(&folder)?;
    write_notes(&folder)
}

/// The limits on nesting are made for the stack of Linux and macOS. Windows would give an eighth of that.
fn widen_stack() -> Result<(), env::VarError> {
    const BYTES: usize = 8 << 20;
    match (env::var("CARGO_CFG_TARGET_OS")?.as_str(), env::var("CARGO_CFG_TARGET_ENV")?.as_str()) {
        ("windows", "msvc") => println!("cargo::rustc-link-arg-bins=/STACK:{BYTES}"),
        ("windows", _) => println!("cargo::rustc-link-arg-bins=-Wl,--stack,{BYTES}"),
        _ => {}
    }
    Ok(())
}

fn read(path: &str) -> io::Result<String> {
    println!("cargo::rerun-if-changed={path}");
    io::read_to_string(MultiGzDecoder::new(fs::File::open(path)?))
}

#[derive(Deserialize)]
struct Notes {
    groups: BTreeSet<String>,
    removed: BTreeSet<u64>,
    offensive: BTreeSet<u64>,
}

/// Each list is a Rust array, in order for a binary search.
fn write_notes(folder: &Path) -> Result<(), Box<dyn Error>> {
    let Notes { groups, removed, offensive } = serde_json::from_str(&read(NOTES)?)?;
    fs::write(folder.join("group_words.rs"), format!("{:?}", Vec::from_iter(groups)))?;
    fs::write(folder.join("removed_words.rs"), format!("{:?}", Vec::from_iter(removed)))?;
    fs::write(folder.join("offensive_words.rs"), format!("{:?}", Vec::from_iter(offensive)))?;
    Ok(())
}

fn write_graph(folder: &Path) -> Result<(), Box<dyn Error>> {
    let json = read(GRAPH)?;
    let Tables { names, outgoing, incoming } =
        serde_json::Deserializer::from_str(&json).deserialize_map(NeighborLists)?.finish();
    if incoming.is_some() {
        return Err(format!("{GRAPH} has an arc without its reverse").into());
    }

    fs::write(folder.join("name_text"), names.text.as_bytes())?;
    write_numbers(&folder.join("name_starts"), &names.starts)?;
    write_numbers(&folder.join("name_slots"), names.slots.as_flattened())?;
    write_numbers(&folder.join("arc_starts"), &outgoing.starts)?;
    write_numbers(&folder.join("arc_targets"), &outgoing.targets)?;
    Ok(())
}

fn write_numbers(path: &Path, numbers: &[u32]) -> io::Result<()> {
    fs::write(path, numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<u8>>())
}

/// Reads the lists in the file's order, which a map type would lose.
struct NeighborLists;

impl<'de> Visitor<'de> for NeighborLists {
    type Value = Draft;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of neighbour lists")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut lists: A) -> Result<Draft, A::Error> {
        let mut draft = Draft::default();
        while let Some((word, neighbors)) = lists.next_entry::<String, Vec<String>>()? {
            let source = node(&mut draft, &word);
            draft.declare(source);
            for names in neighbors.chunks(FOUND_TOGETHER) {
                for (name, found) in names.iter().zip(draft.names.find_together(names)) {
                    let target = found.unwrap_or_else(|| node(&mut draft, name));
                    draft.arcs(source, &[target]);
                }
            }
        }
        Ok(draft)
    }
}

fn node(draft: &mut Draft, name: &str) -> NodeId {
    draft.names.find(name).unwrap_or_else(|| draft.names.push(name))
}
