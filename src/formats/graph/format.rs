//! The formats that `as FORMAT` chooses between.

use crate::base::text::listed;
use crate::base::{Error, Kind, Result, Threads};

/// Where networkx, D3 and others put the nodes and the edges in a dict.
pub(super) const NODE_KEYS: [&str; 2] = ["nodes", "vertices"];
pub(super) const EDGE_KEYS: [&str; 2] = ["edges", "links"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Adjacency,
    Edges,
    Counted,
    Matrix,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct GraphOptions<'a> {
    /// Whether the user asked for edges that go one way, or both ways. That outranks what the file says.
    pub directed: Option<bool>,
    pub format: Option<Format>,
    /// `as maze`, which is no way of listing edges.
    pub is_maze: bool,
    /// The name or the number of one graph among several.
    pub pick: Option<&'a str>,
    /// Whether it was typed or pasted, and so may leave out what an answer may.
    pub is_typed: bool,
    pub threads: Threads,
}

impl GraphOptions<'_> {
    /// Whether a listed edge goes one way only.
    pub(super) fn is_one_way(self, file_says_so: bool) -> bool {
        self.directed.unwrap_or(file_says_so)
    }

    /// Refuses `as FORMAT` for something that can be read in only one way. `what` follows "This is".
    pub(super) fn refuse_format(self, what: &str) -> Result<()> {
        let Some(format) = self.format else { return Ok(()) };
        let error = Kind::BadFile.error(format!("This is {what}, not {}.", format.description()));
        Err(error.hint(format!("Leave out `as {}`.", format.name())))
    }
}

impl Format {
    pub const ALL: [Format; 4] = [Format::Adjacency, Format::Edges, Format::Counted, Format::Matrix];

    pub fn name(self) -> &'static str {
        match self {
            Format::Adjacency => "adjacency",
            Format::Edges => "edges",
            Format::Counted => "counted",
            Format::Matrix => "matrix",
        }
    }

    pub(super) fn description(self) -> &'static str {
        match self {
            Format::Adjacency => "neighbour lists",
            Format::Edges => "an edge list",
            Format::Counted => "an edge list with leading counts",
            Format::Matrix => "a 0/1 matrix",
        }
    }
}

/// The refusal to guess between `formats`.
pub(super) fn ambiguous(formats: &[Format]) -> Error {
    let readings = listed(formats.iter().map(|format| format!("as {}", format.description())), "or");
    let choices = listed(formats.iter().map(|format| format!("`as {}`", format.name())), "or");
    Kind::BadFile
        .error(format!("This could be read {readings}."))
        .hint(format!("Add {choices} to say which."))
}

/// Whether an entry of a matrix stands for an edge, if it is 0 or 1 at all.
pub(super) fn bit(entry: &str) -> Option<bool> {
    // numpy saves 1 as `1.000000000000000000e+00`.
    let entry = entry.strip_suffix("e+00").unwrap_or(entry);
    let (whole, fraction) = entry.split_once(['.', ',']).unwrap_or((entry, ""));
    match whole {
        "0" | "1" if fraction.bytes().all(|digit| digit == b'0') => Some(whole == "1"),
        _ => entry.to_ascii_lowercase().parse().ok(),
    }
}

/// Allows a sign, either mark for decimals or thousands, and an exponent as numpy writes it.
pub fn is_number(cell: &str) -> bool {
    let (digits, exponent) = cell.split_once('e').unwrap_or((cell, "+0"));
    let digits = digits.trim_start_matches(['-', '+']);
    digits.contains(|c: char| c.is_ascii_digit())
        && digits.chars().all(|c| matches!(c, '0'..='9' | '.' | ','))
        && exponent.starts_with(['-', '+'])
        && exponent.parse::<i32>().is_ok()
}
