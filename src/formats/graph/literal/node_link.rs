//! A dict with `nodes` and `edges`, as networkx and D3 write it.

use std::collections::HashSet;

use super::list;
use super::located::LocatedValue;
use crate::base::Result;
use crate::base::text::excerpt;
use crate::formats::graph::format::{EDGE_KEYS, NODE_KEYS};
use crate::formats::graph::partial::PartialGraph;
use crate::formats::graph::{Format, GraphOptions, Loaded};
use crate::syntax::python::PyValue;

/// Whether `nodes` and `edges` head lists of those, and are not themselves the names of two nodes.
pub fn is_one(dict: &LocatedValue) -> bool {
    let Some(edges) = dict.field(&EDGE_KEYS) else { return false };
    let keys: HashSet<&PyValue> = dict.entries().map(|(key, _)| key.literal).collect();
    let lists_others = |nodes: LocatedValue| nodes.items().any(|node| !keys.contains(node.literal));
    edges.items().any(|edge| edge.literal.is_collection()) || dict.field(&NODE_KEYS).is_some_and(lists_others)
}

pub fn read(dict: &LocatedValue, options: GraphOptions) -> Result<Loaded> {
    if options.format != Some(Format::Edges) {
        options.refuse_format("a dict of nodes and edges").map_err(|error| dict.locate(error))?;
    }
    let mut reading = PartialGraph::default();
    let mut names = Vec::new();
    let nodes = dict.field(&NODE_KEYS);
    for node in nodes.iter().flat_map(LocatedValue::items) {
        let name = match node.literal {
            PyValue::Dict(_) => ["id", "name", "label"].iter().find_map(|key| node.field(&[key])),
            _ => Some(node),
        };
        let name = name.ok_or_else(|| node.fault("This node has no `id` and no `name`."))?;
        names.push(name.name()?.into_owned());
    }
    for (id, _) in nodes.iter().flat_map(LocatedValue::entries) {
        names.push(id.name()?.into_owned());
    }
    for name in &names {
        reading.declare(name).map_err(|error| dict.locate(error))?;
    }
    let edges = dict.field(&EDGE_KEYS).unwrap_or(*dict);
    let by_place = refers_by_place(&edges, &names)?;
    list::edges(&edges, by_place.then_some(&names), options.is_one_way(is_directed(dict)?), reading)
}

fn is_directed(dict: &LocatedValue) -> Result<bool> {
    match dict.field(&["directed"]) {
        None => Ok(false),
        Some(LocatedValue { literal: PyValue::Bool(directed), .. }) => Ok(*directed),
        Some(other) => Err(other.fault("`directed` must be true or false, with no quotes.")),
    }
}

/// Whether the ends of edges count along the list of nodes, as in D3, and are not their names.
fn refers_by_place(edges: &LocatedValue, names: &[String]) -> Result<bool> {
    let mut places = Vec::new();
    for edge in edges.items() {
        places.extend(list::ends(&edge)?.map(|end| end.literal.integer()));
    }
    let Some(places) = places.into_iter().collect::<Option<Vec<_>>>() else { return Ok(false) };
    let mut known = HashSet::new();
    let repeated = names.iter().filter(|name| !known.insert(name.as_str())).last();
    if names.is_empty() || places.iter().all(|place| known.contains(place.to_string().as_str())) {
        return Ok(false);
    }
    let are_numbers = names.iter().any(|name| name.parse::<i64>().is_ok());
    let are_in_list =
        places.iter().all(|&place| usize::try_from(place).is_ok_and(|place| place < names.len()));
    match (are_numbers, are_in_list, repeated) {
        (true, false, _) => Ok(false),
        (true, true, _) => Err(edges
            .fault("The numbers in these edges could be the names of nodes, or places in the list of nodes.")
            .hint("Use the nodes' names in the edges, and list every node.")),
        (false, false, _) => Err(edges.fault(format!(
            "The edges go by place in the list of nodes, which runs only from 0 to {}.",
            names.len() - 1
        ))),
        (false, true, Some(name)) => Err(edges
            .fault(format!("Two nodes are called `{}`.", excerpt(name)))
            .hint("Give each a name of its own.")),
        (false, true, None) => Ok(true),
    }
}
