//! A dict from each node to its neighbours, or one with `nodes` and `edges` as networkx and D3 write it.

use super::list;
use super::value::{Value, is_collection, items_of};
use crate::base::text::excerpt;
use crate::base::{Error, Result};
use crate::formats::graph::reading::Reading;
use crate::formats::graph::{Format, Loaded, Options};
use crate::syntax::python::Literal;

pub fn read(dict: &Value, options: Options, reading: Reading) -> Result<Loaded> {
    let holds_edges = |edges: &Value| edges.items().any(|edge| is_collection(edge.literal));
    match (dict.field(&["edges", "links"]).filter(holds_edges), options.format) {
        (Some(edges), None | Some(Format::Edges)) => nodes_and_edges(dict, &edges, options, reading),
        (_, None | Some(Format::Adjacency)) => neighbor_lists(dict, reading),
        (_, Some(format)) => Err(dict
            .fault(format!("This is a dict of neighbour lists, not {}.", format.description()))
            .hint(format!("Leave out `as {}`.", format.name()))),
    }
}

fn neighbor_lists(dict: &Value, mut reading: Reading) -> Result<Loaded> {
    let mut has_weights = false;
    for (key, list) in dict.entries() {
        dict.source.cancel.check()?;
        let name = key.name()?;
        if !is_collection(list.literal) && *list.literal != Literal::None {
            return Err(not_a_list(dict, &name, &list));
        }
        let node = reading.declare(&name).map_err(|error| key.locate(error))?;
        let mut add = |next: Value| reading.neighbor(node, &next.name()?).map_err(|error| next.locate(error));
        for (neighbor, details) in list.entries() {
            has_weights |= *details.literal != Literal::Dict(Vec::new());
            add(neighbor)?;
        }
        for neighbor in list.items() {
            let is_weighted =
                matches!(items_of(neighbor.literal), Some([Literal::Text(_), Literal::Number(_)]));
            has_weights |= is_weighted;
            add(neighbor.items().next().filter(|_| is_weighted).unwrap_or(neighbor))?;
        }
    }
    if has_weights {
        reading.notes.push("The values beside the neighbours were ignored: every edge is one step.".into());
    }
    Ok(reading.finish_as_written(Format::Adjacency, "in a dict"))
}

fn not_a_list(dict: &Value, name: &str, value: &Value) -> Error {
    if dict.field(&["kind"]).is_some() && dict.field(&["format"]).is_some() {
        dict.fault("This is a saved game or a student's work, not a graph.").hint("`load FILE` opens a game.")
    } else if dict.field(&["nbformat"]).is_some() {
        dict.fault("This is a whole notebook.").hint("Copy the cell with the graph into a file of its own.")
    } else {
        let message = format!("The neighbours of `{}` are not in a list.", excerpt(name));
        value.fault(message).hint("Put square brackets around them, even if there is only one.")
    }
}

fn nodes_and_edges(dict: &Value, edges: &Value, options: Options, mut reading: Reading) -> Result<Loaded> {
    if let Some(nodes) = dict.field(&["nodes", "vertices"]) {
        for node in nodes.items() {
            let Some(id) = node.field(&["id"]).or(Some(node).filter(|node| !is_collection(node.literal)))
            else {
                return Err(node.fault("This node has no `id`."));
            };
            reading.declare(&id.name()?).map_err(|error| id.locate(error))?;
        }
    }
    let is_marked = dict.field(&["directed"]).is_some_and(|mark| *mark.literal == Literal::Bool(true));
    list::edges(edges, options.directed || is_marked, reading)
}
