//! Lists of nodes, cut to a length that can be read.

use num_bigint::BigUint;

use super::numbers::number;
use crate::base::markup::{Line, Role};
use crate::graph::{Graph, NodeId};
use crate::syntax::position;
use crate::syntax::word::quote;

/// A graph of up to this many nodes is listed whole.
pub const SMALL_GRAPH: usize = 27;
pub const PATH_NAMES: usize = 40;
/// A list of long names, such as positions of 1,000 disks, stops after this many characters.
const LIST_CHARACTERS: usize = 1_200;

pub fn joined(names: impl Iterator<Item = String>, total: &BigUint, most: usize, separator: &str) -> Line {
    let (mut line, mut shown, mut used) = (Line::default(), 0usize, 0);
    for name in names.take(most) {
        if used > LIST_CHARACTERS {
            break;
        }
        line = line.with(Role::Faint, if shown == 0 { "" } else { separator }).with(Role::Name, &name);
        (shown, used) = (shown + 1, used + name.len());
    }
    match total - shown {
        left if left == BigUint::ZERO => line,
        left => line.with(Role::Faint, format!("{separator}... ({} more)", number(&left))),
    }
}

/// Names as they would be typed, or `-` for none.
pub fn names_line<'a>(names: impl ExactSizeIterator<Item = &'a str>, most: usize) -> Line {
    match names.len() {
        0 => Line::plain("-"),
        total => joined(names.map(quote), &total.into(), most, " "),
    }
}

/// Such as `B: A C D`.
pub fn neighbour_list(graph: &Graph, node: NodeId) -> Line {
    let neighbours = graph.neighbors(node).iter().map(|&next| graph.name(next));
    Line::of(Role::Strong, format!("{}: ", quote(graph.name(node)))).then(names_line(neighbours, SMALL_GRAPH))
}

/// A position in its slashed form, since its dashes and spaces would be lost in a diagram. Other names stay.
pub fn slashed(name: String) -> String {
    match position::parse(&name) {
        Some(Ok(_)) => name.replace(' ', "/"),
        _ => name,
    }
}

pub fn arrows(names: impl Iterator<Item = impl Into<String>>, total: &BigUint, arrow: &str) -> Line {
    joined(names.map(Into::into).map(slashed), total, PATH_NAMES, arrow)
}

pub fn from_to(from: &str, to: &str) -> Line {
    Line::of(Role::Name, from).with(Role::Plain, " to ").with(Role::Name, to)
}
