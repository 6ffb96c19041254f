//! The formats that `as FORMAT` chooses between.

use crate::base::text::listed;
use crate::base::{Error, Kind, Threads};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Adjacency,
    Edges,
    Counted,
    Matrix,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Whether a listed edge goes one way only. Neighbour lists and matrices are always taken as written.
    pub directed: bool,
    pub format: Option<Format>,
    pub threads: Threads,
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
    let (whole, fraction) = entry.split_once(['.', ',']).unwrap_or((entry, ""));
    match whole {
        "0" | "1" if fraction.bytes().all(|digit| digit == b'0') => Some(whole == "1"),
        _ => entry.to_ascii_lowercase().parse().ok(),
    }
}
