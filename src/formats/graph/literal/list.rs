//! A list of lists, which may be neighbour lists, edges or a matrix.

use std::borrow::Cow;
use std::collections::HashSet;

use super::located::LocatedValue;
use crate::base::Result;
use crate::base::text::{counted, excerpt};
use crate::formats::graph::format::{self, ambiguous};
use crate::formats::graph::partial::PartialGraph;
use crate::formats::graph::{Format, GraphOptions, Loaded};
use crate::syntax::python::{Numeral, PyValue};

pub fn read(list: &LocatedValue, options: GraphOptions, reading: PartialGraph) -> Result<Loaded> {
    if let Some(stray) = list.items().find(|item| !item.literal.is_collection()) {
        let error = stray.fault("Each item of this list must be an edge or a list of neighbours.");
        return Err(error.hint("Write edges as [('A', 'B'), ('B', 'C')]."));
    }
    match options.format.map_or_else(|| detect(list), Ok)? {
        Format::Adjacency => neighbor_lists(list, reading),
        Format::Edges => edges(list, None, options.is_one_way(false), reading),
        Format::Matrix => matrix(list, reading),
        Format::Counted => {
            Err(list.fault("A list in brackets has no leading counts.").hint("Try `as edges`."))
        }
    }
}

/// Whether this is a list of edges, which cannot itself say which way they go.
pub fn may_be_edges(list: &LocatedValue) -> bool {
    list.literal.as_slice().is_some() && detect(list).ok().is_none_or(|format| format == Format::Edges)
}

fn detect(list: &LocatedValue) -> Result<Format> {
    let Some(rows) = list.items().map(|row| row.literal.as_slice()).collect::<Option<Vec<_>>>() else {
        return Ok(Format::Edges);
    };
    let size = rows.len();
    let entries = || rows.iter().copied().flatten();
    let is_square = rows.iter().all(|row| row.len() == size);
    let are_bits = entries().all(|entry| bit(entry).is_some());
    let are_tuples = list.items().all(|row| matches!(row.literal, PyValue::Tuple(_)));
    let are_pairs = rows.iter().all(|row| row.len() == 2);
    let could_be_edges = rows.iter().all(|row| row.len() >= 2);

    // A matrix with a short row or with weights is still a matrix, and is refused as one.
    let has_zero_diagonal =
        is_square && rows.iter().enumerate().all(|(at, row)| bit(&row[at]) == Some(false));
    if size > 2 && rows[0].len() > 2 && (are_bits || has_zero_diagonal) && (is_square || !are_tuples) {
        return Ok(Format::Matrix);
    }
    if are_tuples && could_be_edges {
        return Ok(Format::Edges);
    }
    let lists_nodes = |row: &&[PyValue]| {
        let mut seen = HashSet::new();
        row.iter().all(|entry| index(entry).is_some_and(|node| node < size && seen.insert(node)))
    };
    let readings = [
        (Format::Adjacency, rows.iter().all(lists_nodes)),
        (Format::Edges, are_pairs && size > 0),
        (Format::Matrix, is_square && are_bits && size > 0),
    ];
    let fitting: Vec<Format> =
        readings.into_iter().filter_map(|(format, fits)| fits.then_some(format)).collect();
    let are_numbers = entries().all(|entry| index(entry).is_some());
    match fitting[..] {
        [format] => Ok(format),
        [] if !are_numbers || (could_be_edges && rows.iter().all(|row| row.len() == 3)) => Ok(Format::Edges),
        [] => Ok(Format::Adjacency),
        _ => Err(list.locate(ambiguous(&fitting))),
    }
}

fn index(entry: &PyValue) -> Option<usize> {
    if let PyValue::Number(Numeral(digits)) = entry { digits.parse().ok() } else { None }
}

fn bit(entry: &PyValue) -> Option<bool> {
    match entry {
        PyValue::Number(Numeral(digits)) => format::bit(digits),
        PyValue::Bool(bit) => Some(*bit),
        _ => None,
    }
}

fn neighbor_lists(list: &LocatedValue, mut reading: PartialGraph) -> Result<Loaded> {
    let size = list.items().count();
    let mut unlisted = None;
    for (number, row) in list.items().enumerate() {
        list.source.cancel.check()?;
        if row.literal.as_slice().is_none() {
            return Err(row.fault("This is a dict, where a list of neighbours belongs."));
        }
        let node = reading.declare(&number.to_string()).map_err(|error| row.locate(error))?;
        for entry in row.items() {
            let unnumbered =
                || entry.fault("These lists are numbered from 0, so a neighbour must be a number.");
            let neighbor = index(entry.literal).ok_or_else(unnumbered)?;
            unlisted = unlisted.or((neighbor >= size).then_some(neighbor));
            reading.neighbor(node, &neighbor.to_string()).map_err(|error| entry.locate(error))?;
        }
    }
    if let Some(node) = unlisted {
        reading
            .notes
            .push(format!("Node {node} has no list of its own: the last list is node {}'s.", size - 1));
    }
    Ok(reading.finish_as_written(Format::Adjacency, "in a list, for nodes numbered from 0"))
}

/// An edge's source and target.
pub fn ends<'a>(edge: &'a LocatedValue) -> Result<[LocatedValue<'a>; 2]> {
    let mut items = edge.items();
    let source = items.next().or_else(|| edge.field(&["source", "from"]));
    let target = items.next().or_else(|| edge.field(&["target", "to"]));
    let (Some(source), Some(target)) = (source, target) else {
        return Err(edge.fault("An edge needs two names: a source and a target."));
    };
    if matches!(edge.literal, PyValue::List(_) | PyValue::Set(_))
        && [source, target].iter().any(|end| end.literal.is_collection())
    {
        let error =
            edge.fault("This could be an edge between two tuples, or a list of neighbours with weights.");
        return Err(
            error.hint("Write an edge in round brackets, or list the neighbours without their weights.")
        );
    }
    Ok([source, target])
}

/// With `names`, each end is a place in that list.
pub fn edges(
    list: &LocatedValue,
    names: Option<&[String]>,
    directed: bool,
    mut reading: PartialGraph,
) -> Result<Loaded> {
    let mut has_extras = false;
    for edge in list.items() {
        list.source.cancel.check()?;
        let [source, target] =
            ends(&edge)?.map(|end| match names.and_then(|names| names.get(index(end.literal)?)) {
                Some(name) => Ok(Cow::from(name)),
                None => end.name(),
            });
        has_extras |= edge.items().count() > 2 || edge.entries().count() > 2;
        reading.edge(&source?, &target?, directed).map_err(|error| edge.locate(error))?;
    }
    if has_extras {
        reading.notes.push("Values after an edge's two names were ignored: every edge is one step.".into());
    }
    Ok(reading.finish_edges(Format::Edges, "in brackets", directed))
}

fn matrix(list: &LocatedValue, mut reading: PartialGraph) -> Result<Loaded> {
    let size = list.items().count();
    for (number, row) in list.items().enumerate() {
        list.source.cancel.check()?;
        let width = row.items().count();
        if width != size {
            let (rows, values) = (counted(size, "row"), counted(width, "value"));
            return Err(
                row.fault(format!("A matrix must be square, but this has {rows} and a row of {values}."))
            );
        }
        let node = reading.declare(&number.to_string())?;
        for (column, entry) in row.items().enumerate() {
            let Some(is_edge) = bit(entry.literal) else {
                let error =
                    entry.fault(format!("A matrix holds only 0 and 1, not `{}`.", excerpt(&entry.name()?)));
                return Err(error.hint("If this is no matrix, add `as edges` or `as adjacency`."));
            };
            if is_edge {
                reading.neighbor(node, &column.to_string())?;
            }
        }
    }
    Ok(reading.finish_as_written(Format::Matrix, "in brackets, for nodes numbered from 0"))
}
