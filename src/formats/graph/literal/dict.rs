//! A dict from each node to its neighbours.

use std::collections::HashSet;

use super::located::LocatedValue;
use crate::base::text::excerpt;
use crate::base::{Error, Result};
use crate::formats::graph::partial::PartialGraph;
use crate::formats::graph::{Format, GraphOptions, Loaded};
use crate::syntax::python::{DictEntries, PyValue};

pub fn read(dict: &LocatedValue, options: GraphOptions) -> Result<Loaded> {
    if options.format != Some(Format::Adjacency) {
        options.refuse_format("a dict of neighbour lists").map_err(|error| dict.locate(error))?;
        if holds_positions(dict.literal) {
            let error = dict.fault("These pairs of numbers look like the places of nodes in a drawing.");
            return Err(error.hint("If they are neighbours, add `as adjacency`."));
        }
    }
    let mut reading = PartialGraph::default();
    neighbor_lists(dict, true, &mut reading)?;
    Ok(reading.finish_as_written(Format::Adjacency, "in a dict"))
}

/// Whether each value is a pair of numbers, and those are plainly not nodes.
pub fn holds_positions(literal: &PyValue) -> bool {
    let PyValue::Dict(entries) = literal else { return false };
    let is_pair =
        |value: &PyValue| matches!(value.as_slice(), Some([PyValue::Number(_), PyValue::Number(_)]));
    let could_be_node = |number: &PyValue| number.integer().is_some_and(|number| number >= 0);
    let is_place = |(key, value): &(PyValue, PyValue)| {
        let is_by_name = !matches!(key, PyValue::Number(_)) && matches!(value, PyValue::Tuple(_));
        is_by_name || !value.as_slice().unwrap_or_default().iter().all(could_be_node)
    };
    entries.iter().all(|(_, value)| is_pair(value)) && entries.iter().any(is_place)
}

pub fn neighbor_lists(dict: &LocatedValue, directed: bool, reading: &mut PartialGraph) -> Result<()> {
    let pairs_are_weighted = pairs_are_weighted(dict)?;
    let mut has_weights = false;
    for (key, list) in dict.entries() {
        dict.source.cancel.check()?;
        let name = key.name()?;
        if !list.literal.is_collection() && *list.literal != PyValue::None {
            return Err(not_a_list(dict, &name, &list));
        }
        let node = reading.declare(&name).map_err(|error| key.locate(error))?;
        let mut add = |next: LocatedValue| {
            let target = reading.node(&next.name()?).map_err(|error| next.locate(error))?;
            reading.join(node, target, directed).map_err(|error| next.locate(error))
        };
        for (neighbor, details) in list.entries() {
            if details.items().any(|item| item.literal.is_collection()) {
                let error =
                    details.fault(format!("The dict under `{}` holds more than neighbours.", excerpt(&name)));
                return Err(error.hint("Keep only the part with the nodes and the edges."));
            }
            has_weights |= *details.literal != PyValue::Dict(DictEntries::default());
            add(neighbor)?;
        }
        for neighbor in list.items() {
            let is_weighted = pairs_are_weighted && weighted(neighbor.literal).is_some();
            has_weights |= is_weighted;
            add(neighbor.items().next().filter(|_| is_weighted).unwrap_or(neighbor))?;
        }
    }
    if has_weights {
        reading.notes.push("The values beside the neighbours were ignored: every edge is one step.".into());
    }
    Ok(())
}

/// The two halves of what could be a neighbour and a weight.
fn weighted(neighbor: &PyValue) -> Option<(&PyValue, &PyValue)> {
    match neighbor.as_slice()? {
        [node, weight @ PyValue::Number(_)] => Some((node, weight)),
        _ => None,
    }
}

/// Whether a neighbour such as `(1, 5)` is node 1 with a weight, and not a node of that name. The keys decide.
fn pairs_are_weighted(dict: &LocatedValue) -> Result<bool> {
    let PyValue::Dict(entries) = dict.literal else { return Ok(false) };
    let neighbors = || entries.iter().flat_map(|(_, list)| list.as_slice().unwrap_or_default());
    let pairs = || neighbors().filter_map(weighted);
    if entries.iter().any(|(key, _)| matches!(key, PyValue::Tuple(_))) {
        let keys: HashSet<&PyValue> = entries.iter().map(|(key, _)| key).collect();
        return Ok(
            pairs().all(|(node, _)| node.is_collection()) && !neighbors().any(|next| keys.contains(next))
        );
    }
    let stray = neighbors().any(|next| next.is_collection() && weighted(next).is_none());
    if !stray && pairs().all(|(node, _)| matches!(node, PyValue::Text(_))) {
        return Ok(true);
    }
    let keys: HashSet<&PyValue> = entries.iter().map(|(key, _)| key).collect();
    if !stray
        && pairs().all(|(node, _)| keys.contains(node))
        && !pairs().all(|(_, other)| keys.contains(other))
    {
        return Ok(true);
    }
    let error = dict.fault("It is not clear which value in each of these pairs is the neighbour.");
    Err(error.hint("List the neighbours alone, or as in `{0: {1: 5}}`, where node 1 has the weight 5."))
}

fn not_a_list(dict: &LocatedValue, name: &str, value: &LocatedValue) -> Error {
    if dict.field(&["kind"]).is_some() && dict.field(&["format"]).is_some() {
        dict.fault("This is a saved game or a student's work, not a graph.").hint("`load FILE` opens a game.")
    } else if dict.field(&["nbformat"]).is_some() {
        dict.fault("This notebook is damaged, or of an old kind.")
            .hint("Open it in Jupyter, and save it again.")
    } else if dict.field(&["multigraph"]).is_some() {
        let error = dict.fault("This is a kind of networkx JSON that is not read.");
        error.hint("Write it with `nx.node_link_data`.")
    } else {
        let message = format!("The neighbours of `{}` are not in a list.", excerpt(name));
        value.fault(message).hint("Put square brackets around them, even if there is only one.")
    }
}
