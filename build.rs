//! Lays the word graph out as the flat arrays that `src/graph/words.rs` embeds, so that start-up parses nothing.

#[path = "src/graph/flat/mod.rs"]
mod flat;

use std::error::Error;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, fmt, fs, io};

use flate2::read::MultiGzDecoder;
use serde::Deserializer;
use serde::de::{MapAccess, Visitor};

use flat::{Draft, FOUND_TOGETHER, NodeId, Tables};

const SOURCE: &str = "data/word_neighbors.json.gz";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={SOURCE}");
    let mut json = String::new();
    MultiGzDecoder::new(fs::File::open(SOURCE)?).read_to_string(&mut json)?;
    let Tables { names, outgoing, incoming } =
        serde_json::Deserializer::from_str(&json).deserialize_map(NeighborLists)?.finish();
    if incoming.is_some() {
        return Err(format!("{SOURCE} has an arc without its reverse").into());
    }

    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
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
