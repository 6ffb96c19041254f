//! Lays the word graph, its notes and its marks out as the arrays that `src/graph/` embeds, so that start-up parses nothing.
//! It also joins the files of the Python harness into one script.

#[path = "src/graph/flat/mod.rs"]
mod flat;

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fmt, fs, io};

use flate2::read::MultiGzDecoder;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use flat::{FOUND_TOGETHER, GraphDraft, Names, NodeId, Tables};

const GRAPH: &str = "data/word_neighbors.json.gz";
const NOTES: &str = "data/word_notes.json.gz";
const PEOPLE: &str = "data/word_marks/people.txt";
const INSULTS: &str = "data/word_marks/insults.txt";
const HARNESS: &str = "src/topics/python/harness";
/// Each comes after those that it imports.
const HARNESS_FILES: &[&str] = &[
    "__init__",
    "graphs",
    "values",
    "sets",
    "frames",
    "loading",
    "lessons",
    "habits",
    "scenes",
    "scopes",
    "recording",
    "running",
    "calling",
    "cases",
    "idleness",
    "trials",
    "dissection",
    "inquiry",
    "exploration",
    "serving",
];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    widen_stack()?;
    write_harness(&folder)?;
    let names = write_graph(&folder)?;
    let notes: Notes = serde_json::from_str(&read(NOTES)?)?;
    write_marks(&folder, &names, &notes.groups)?;
    Ok(write_notes(&folder, notes)?)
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

/// In one script the files have no need to import each other, and only the first may import from `__future__`.
fn write_harness(folder: &Path) -> io::Result<()> {
    let mut script = String::from("from __future__ import annotations\n");
    for name in HARNESS_FILES {
        let path = format!("{HARNESS}/{name}.py");
        println!("cargo::rerun-if-changed={path}");
        let text = fs::read_to_string(path)?;
        let mut lines = text.lines();
        while let Some(line) = lines.next() {
            if !line.starts_with("from .") && !line.starts_with("from __future__") {
                script.extend([line, "\n"]);
            } else if line.ends_with('(') {
                lines.find(|&line| line == ")");
            }
        }
    }
    fs::write(folder.join("harness.py"), script)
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
fn write_notes(folder: &Path, Notes { groups, removed, offensive }: Notes) -> io::Result<()> {
    fs::write(folder.join("group_words.rs"), format!("{:?}", Vec::from_iter(groups)))?;
    fs::write(folder.join("removed_words.rs"), format!("{:?}", Vec::from_iter(removed)))?;
    fs::write(folder.join("offensive_words.rs"), format!("{:?}", Vec::from_iter(offensive)))?;
    Ok(())
}

/// The bit of the group that every word for people is in.
const EVERYONE: u32 = 1;

/// For each node, the groups that it names and the groups that it insults.
fn write_marks(folder: &Path, names: &Names, group_words: &BTreeSet<String>) -> Result<(), Box<dyn Error>> {
    let find = |word: &str| names.find(word).ok_or_else(|| format!("{word} is not in the word graph"));
    let mut marks = vec![(0, 0); names.count()];
    let mut bits = BTreeMap::from([(String::new(), EVERYONE)]);
    let unheaded = group_words.iter().map(|word| (word.clone(), String::new()));
    for (word, group) in unheaded.chain(read_list(PEOPLE)?) {
        let new_bit = EVERYONE << bits.len();
        marks[find(&word)? as usize].0 |= EVERYONE | *bits.entry(group).or_insert(new_bit);
    }
    for (word, group) in read_list(INSULTS)? {
        marks[find(&word)? as usize].1 |=
            bits.get(&group).ok_or_else(|| format!("{PEOPLE} lacks [{group}]"))?;
    }

    let kinds = Vec::from_iter(BTreeSet::from_iter(&marks));
    let kind_of = marks.iter().map(|mark| u8::try_from(kinds.partition_point(|&kind| kind < mark)));
    fs::write(folder.join("mark_kind_of"), kind_of.collect::<Result<Vec<u8>, _>>()?)?;
    Ok(fs::write(folder.join("mark_kinds.rs"), format!("{kinds:?}"))?)
}

/// Each word, once with each group of the heading `[one] [other]` above it. Under no heading, its group is "".
fn read_list(path: &str) -> io::Result<Vec<(String, String)>> {
    println!("cargo::rerun-if-changed={path}");
    let text = fs::read_to_string(path)?;
    let (mut listed, mut groups) = (Vec::new(), vec![""]);
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        if line.starts_with('[') {
            groups = line.trim_matches(['[', ']']).split("] [").collect();
            continue;
        }
        for word in line.split_whitespace() {
            listed.extend(groups.iter().map(|group| (word.to_string(), group.to_string())));
        }
    }
    Ok(listed)
}

fn write_graph(folder: &Path) -> Result<Names, Box<dyn Error>> {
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
    Ok(names)
}

fn write_numbers(path: &Path, numbers: &[u32]) -> io::Result<()> {
    fs::write(path, numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<u8>>())
}

/// Reads the lists in the file's order, which a map type would lose.
struct NeighborLists;

impl<'de> Visitor<'de> for NeighborLists {
    type Value = GraphDraft;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of neighbour lists")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut lists: A) -> Result<GraphDraft, A::Error> {
        let mut draft = GraphDraft::default();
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

fn node(draft: &mut GraphDraft, name: &str) -> NodeId {
    draft.names.find(name).unwrap_or_else(|| draft.names.push(name))
}
